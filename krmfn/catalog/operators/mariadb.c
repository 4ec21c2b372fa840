#include "catalog/operators/descriptor.h"

#define TEMPLATE(field)                                                                 \
    .count = "spec.replicas", .spec = (field), .labels = field ".metadata.labels",      \
    .annotations = field ".metadata.annotations",                                       \
    .pod_labels = "spec.inheritMetadata.labels,spec.podMetadata.labels",                \
    .pod_annotations = "spec.inheritMetadata.annotations,spec.podMetadata.annotations", \
    RETENTION_POLICY("spec.storage.pvcRetentionPolicy")

const struct operator_info operator_mariadb = {
    "mariadb",
    "MariaDB Operator",
    "mariadb-operator/mariadb-operator",
    "26.6.0 (8970edf8)",
    KEYS("pkg/builder/statefulset_builder.go", "api/v1alpha1/mariadb_types.go",
         "internal/webhook/v1alpha1/mariadb_webhook.go"),
    KINDS({"k8s.mariadb.com", "MariaDB", "app.kubernetes.io/instance",
           PARTS({.when = "spec.storage and !spec.storage.ephemeral",
                  .series = "data",
                  .name = "storage-{name}-{n}",
                  TEMPLATE("spec.storage.volumeClaimTemplate"),
                  .size = "spec.storage.size",
                  .class = "spec.storage.storageClassName?spec.storage.storageClassName",
                  .smaller = REACTION_REFUSED,
                  .other_class = REACTION_REFUSED},
                 {.when = "spec.galera.enabled and !spec.galera.config.reuseStorageVolume",
                  .series = "galera",
                  .name = "galera-{name}-{n}",
                  TEMPLATE("spec.galera.config.volumeClaimTemplate"),
                  .default_size = "'100Mi'"})}),
};
