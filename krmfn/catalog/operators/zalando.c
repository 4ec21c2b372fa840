#include "catalog/operators/descriptor.h"

#define DEFAULTS "the Zalando operator has its default settings"

const struct operator_info operator_zalando = {
    "zalando",
    "Zalando Postgres Operator",
    "zalando/postgres-operator",
    "2.0.1 (a7aaad0a)",
    KEYS("pkg/cluster/k8sres.go", "pkg/cluster/resources.go", "pkg/cluster/volumes.go",
         "pkg/util/config/config.go"),
    KINDS({"acid.zalan.do", "postgresql", "cluster-name",
           PARTS({.series = "data",
                  .name = "pgdata-{name}-{n}",
                  .count = "spec.numberOfInstances",
                  .size = "spec.volume.size",
                  .class = "spec.volume.storageClass?spec.volume.storageClass",
                  .selector = "spec.volume.selector",
                  .pod_annotations = "spec.podAnnotations",
                  .with_resource = {DELETED_ALWAYS,
                                    "turn off the operator's enable_persistent_volume_claim_deletion",
                                    DEFAULTS, .by_operator = true},
                  .on_scale_down = {.assumption = DEFAULTS}})}),
    KEYS("The operator's own settings can keep the claims, delete them on a scale-down, or limit the number "
         "of instances. The resource does not show those settings, so claimpin assumes the defaults."),
};
