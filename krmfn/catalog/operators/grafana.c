#include "catalog/operators/descriptor.h"

#define CLAIM "spec.persistentVolumeClaim"

const struct operator_info operator_grafana = {
    "grafana",
    "Grafana Operator",
    "grafana/grafana-operator",
    "5.24.0 (60d3ebd2)",
    KEYS("controllers/resources/resources.go", "controllers/reconcilers/grafana/pvc_reconciler.go"),
    KINDS({"grafana.integreatly.org", "Grafana", NULL,
           PARTS({.when = CLAIM " and !spec.external",
                  .series = "data",
                  .name = "{name}-pvc",
                  .spec = CLAIM ".spec",
                  .labels = CLAIM ".metadata.labels,metadata.labels",
                  .annotations = CLAIM ".metadata.annotations",
                  POD_METADATA("spec.deployment.spec.template.metadata"),
                  .pod_volume = "grafana-data",
                  .with_resource = {DELETED_ALWAYS},
                  .smaller = REACTION_STUCK,
                  .other_class = REACTION_STUCK})}),
};
