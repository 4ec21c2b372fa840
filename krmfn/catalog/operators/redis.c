#include "catalog/operators/descriptor.h"

#define GROUP "redis.redis.opstreelabs.in"
#define POLICY "spec.kubernetesConfig.persistentVolumeClaimRetentionPolicy"
#define VOLUME(template)                                                                       \
    .spec = "spec.storage." template ".spec", .labels = "metadata.labels",                     \
    .annotations = "metadata.annotations", POD_METADATA("metadata"),                           \
    .with_resource = {"!spec.storage.keepAfterDelete=true or " POLICY ".whenDeleted=Delete",   \
                      "set spec.storage.keepAfterDelete to true, with no whenDeleted: Delete", \
                      .by_operator = true},                                                    \
    .on_scale_down = {POLICY ".whenScaled=Delete", "set " POLICY ".whenScaled to Retain"}
#define ROLE(role, key)                                                                             \
    {.when = "spec.storage and spec.persistenceEnabled",                                            \
     .series = (role),                                                                              \
     .name = "{name}-" role "-{name}-" role "-{n}",                                                 \
     .count = "spec." key ".replicas|spec.clusterSize",                                             \
     VOLUME("volumeClaimTemplate")},                                                                \
    {                                                                                               \
        .when = "spec.storage.nodeConfVolume", .series = "node-conf of " role,                      \
        .name = "node-conf-{name}-" role "-{n}", .count = "spec." key ".replicas|spec.clusterSize", \
        VOLUME("nodeConfVolumeClaimTemplate")                                                       \
    }

const struct operator_info operator_redis = {
    "redis",
    "Opstree Redis Operator",
    "OT-CONTAINER-KIT/redis-operator",
    "0.26.0 (5dd04e17)",
    KEYS("internal/k8sutils/statefulset.go", "internal/k8sutils/finalizer.go",
         "internal/k8sutils/redis-cluster.go", "internal/k8sutils/pvc.go"),
    KINDS({GROUP, "Redis", NULL,
           PARTS({.when = "spec.storage",
                  .series = "data",
                  .name = "{name}-{name}-0",
                  VOLUME("volumeClaimTemplate")})},
          {GROUP, "RedisReplication", NULL,
           PARTS({.when = "spec.storage",
                  .series = "data",
                  .name = "{name}-{name}-{n}",
                  .count = "spec.clusterSize",
                  VOLUME("volumeClaimTemplate")})},
          {GROUP, "RedisCluster", NULL,
           PARTS(ROLE("leader", "redisLeader"), ROLE("follower", "redisFollower"))}),
    KEYS("The names assume that the operator has no `OPERATOR_STS_PVC_TEMPLATE_NAME`, which replaces their "
         "first part."),
};
