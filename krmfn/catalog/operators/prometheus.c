#include "catalog/operators/operator.h"
#include "yaml/value.h"

#define TEMPLATE "spec.storage.volumeClaimTemplate"
#define STORAGE(set, volume, shard)                                                                         \
    .when = "spec.storage and !spec.storage.emptyDir and !spec.storage.ephemeral and !spec.mode=DaemonSet", \
    .series = "data" shard,                                                                                 \
    .name = "{" TEMPLATE ".metadata.name|'" set "-{name}-" volume "'}-" set "-{name}" shard "-{n}",         \
    .count = "spec.replicas", CLAIM_TEMPLATE(TEMPLATE), .smaller = REACTION_NEW_SET,                        \
    .other_class = REACTION_NEW_SET
#define RETENTION RETENTION_POLICY("spec.persistentVolumeClaimRetentionPolicy")

static const struct node *later_shards(struct arena *arena, const struct node *root)
{
    size_t shards = 1;
    str_to_count(TEXT_AT(root, "spec", "shards"), &shards);
    struct node *items = value_list(arena);
    for (size_t i = 1; i < shards && i <= OPERATOR_MAX_CLAIMS; i++)
        value_push(arena, items,
                   value_entry(arena, "shard", value_plain(arena, str_format(arena, "%zu", i))));
    return items;
}

#define SHARDS(set)                            \
    PARTS({STORAGE(set, "db", ""), RETENTION}, \
          {.items = later_shards, STORAGE(set, "db", "-shard-{.shard}"), RETENTION})

const struct operator_info operator_prometheus = {
    "prometheus",
    "Prometheus Operator",
    "prometheus-operator/prometheus-operator",
    "0.93.0 (6adcebc50)",
    KEYS("pkg/prometheus/common.go", "pkg/prometheus/server/statefulset.go",
         "pkg/prometheus/agent/statefulset.go", "pkg/alertmanager/statefulset.go",
         "pkg/thanos/statefulset.go", "pkg/k8s/statefulset.go"),
    KINDS({"monitoring.coreos.com", "Prometheus", "prometheus", SHARDS("prometheus")},
          {"monitoring.coreos.com", "PrometheusAgent", "app.kubernetes.io/instance", SHARDS("prom-agent")},
          {"monitoring.coreos.com", "Alertmanager", "alertmanager",
           PARTS({STORAGE("alertmanager", "db", ""), RETENTION})},
          {"monitoring.coreos.com", "ThanosRuler", "thanos-ruler",
           PARTS({STORAGE("thanos-ruler", "data", "")})}),
    KEYS("The operator answers any change of the claim template by deleting the StatefulSet. With "
         "`whenDeleted: "
         "Delete`, even a larger size deletes the claims."),
};
