#include "catalog/operators/descriptor.h"

#define OVERRIDE "spec.override.statefulSet.spec"
#define IS_PERSISTENT "!spec.persistence.storage=0 and !spec.persistence.storage=0Gi"
#define BEHAVIOUR                                                                             \
    .count = OVERRIDE ".replicas|spec.replicas", POD_METADATA(OVERRIDE ".template.metadata"), \
    .with_resource = {DELETED_ALWAYS},                                                        \
    .on_scale_down = {OVERRIDE ".persistentVolumeClaimRetentionPolicy.whenScaled=Delete",     \
                      "set whenScaled to Retain in its override"},                            \
    .smaller = REACTION_STUCK

const struct operator_info operator_rabbitmq = {
    "rabbitmq",
    "RabbitMQ Cluster Operator",
    "rabbitmq/cluster-operator",
    "2.22.3 (06cda8e8)",
    KEYS("internal/resource/statefulset.go", "internal/scaling/scaling.go",
         "internal/controller/reconcile_scale_down.go"),
    KINDS({"rabbitmq.com", "RabbitmqCluster", "app.kubernetes.io/name",
           PARTS({.when = IS_PERSISTENT " and !" OVERRIDE ".volumeClaimTemplates",
                  .series = "persistence",
                  .name = "persistence-{name}-server-{n}",
                  .size = "spec.persistence.storage",
                  .class = "spec.persistence.storageClassName",
                  .default_size = "'10Gi'",
                  .annotations = "metadata.annotations",
                  BEHAVIOUR},
                 {.each = OVERRIDE ".volumeClaimTemplates[]",
                  .when = IS_PERSISTENT,
                  .series = "{.metadata.name}",
                  .name = "{.metadata.name}-{name}-server-{n}",
                  CLAIM_TEMPLATE(""),
                  BEHAVIOUR})}),
    KEYS("Up to 2.22.3 the resource owns its claims. Later code sets `whenDeleted: Delete` on the "
         "StatefulSet instead, which `spec.override` can change. The resource does not show the operator's "
         "version, so claimpin gives the worse answer."),
};
