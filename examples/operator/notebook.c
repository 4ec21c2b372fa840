#include "catalog/operators/descriptor.h"

const struct operator_info operator_notebook = {
    .id = "notebook",
    .title = "Notebook Operator",
    .repository = "example/notebook-operator",
    .version = "1.0.0",
    .files = KEYS("controllers/storage.go"),
    .kinds = KINDS({
        .group = "example.org",
        .kind = "Notebook",
        .parts = PARTS({
            .when = "spec.storage",
            .series = "data",
            .name = "data-{name}-{n}",
            .count = "spec.replicas",
            .size = "spec.storage.size",
            .class = "spec.storage.className",
            .with_resource = {"!spec.keepData", "set spec.keepData to true"},
        }),
    }),
};
