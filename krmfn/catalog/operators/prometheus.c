#include "catalog/operators/descriptor.h"

#define TEMPLATE "spec.storage.volumeClaimTemplate"
#define SHARD "{!k=0?'-shard-{k}'|''}"
#define STORAGE(set, volume)                                                                                \
    .when = "spec.storage and !spec.storage.emptyDir and !spec.storage.ephemeral and !spec.mode=DaemonSet", \
    .repeat = "spec.shards", .series = "data" SHARD,                                                        \
    .name = "{" TEMPLATE ".metadata.name|'" set "-{name}-" volume "'}-" set "-{name}" SHARD "-{n}",         \
    .count = "spec.replicas", CLAIM_TEMPLATE(TEMPLATE), .smaller = REACTION_NEW_SET,                        \
    .other_class = REACTION_NEW_SET, .is_frozen = true, POD_METADATA("spec.podMetadata")
#define WITH_POLICY(set) \
    PARTS({STORAGE(set, "db"), RETENTION_POLICY("spec.persistentVolumeClaimRetentionPolicy")})

const struct operator_info operator_prometheus = {
    "prometheus",
    "Prometheus Operator",
    "prometheus-operator/prometheus-operator",
    "0.93.0 (6adcebc50)",
    KEYS("pkg/prometheus/common.go", "pkg/prometheus/server/statefulset.go",
         "pkg/prometheus/agent/statefulset.go", "pkg/alertmanager/statefulset.go",
         "pkg/thanos/statefulset.go", "pkg/k8s/statefulset.go"),
    KINDS(
        {"monitoring.coreos.com", "Prometheus", "prometheus", WITH_POLICY("prometheus")},
        {"monitoring.coreos.com", "PrometheusAgent", "app.kubernetes.io/instance", WITH_POLICY("prom-agent")},
        {"monitoring.coreos.com", "Alertmanager", "alertmanager", WITH_POLICY("alertmanager")},
        {"monitoring.coreos.com", "ThanosRuler", "thanos-ruler", PARTS({STORAGE("thanos-ruler", "data")})}),
    KEYS("The claims of later shards end in `-shard-K-N`.",
         "The operator answers any change of the claim template by deleting the StatefulSet. With "
         "`whenDeleted: "
         "Delete`, even a larger size deletes the claims."),
};
