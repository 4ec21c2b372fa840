#include "catalog/operators/descriptor.h"

#define NAMED_BY(key) "^templates." key "|spec.defaults.templates." key
#define RECLAIMED                                            \
    ".reclaimPolicy=Delete or !.reclaimPolicy=Retain and "   \
    "!spec.defaults.storageManagement.reclaimPolicy=Retain", \
        "set reclaimPolicy to Retain on its volumeClaimTemplate"

const struct operator_info operator_clickhouse = {
    "clickhouse",
    "Altinity ClickHouse Operator",
    "Altinity/clickhouse-operator",
    "0.25.6 (50e8d0490)",
    KEYS("pkg/model/chi/namer/name.go", "pkg/model/common/creator/stateful-set-storage.go",
         "pkg/model/common/volume/volumer.go", "pkg/controller/chi/worker-deleter.go"),
    KINDS(
        {"clickhouse.altinity.com",
         "ClickHouseInstallation",
         "clickhouse.altinity.com/chi",
         PARTS(
             {.each = "spec.configuration.clusters[]spec.templates.volumeClaimTemplates[]",
              .when = ".name={" NAMED_BY("dataVolumeClaimTemplate") "|" NAMED_BY(
                  "volumeClaimTemplate") "} or .name={" NAMED_BY("logVolumeClaimTemplate") "} or "
                                                                                           "spec.templates."
                                                                                           "podTemplates."
                                                                                           "spec.containers."
                                                                                           "volumeMounts."
                                                                                           "name={.name}",
              .repeat = "^layout.shardsCount",
              .series = "{.name} of shard {^name}-{k}",
              .name = "{.name}-chi-{name}-{^name}-{k}-{n}-0",
              .count = "^layout.replicasCount",
              CLAIM_TEMPLATE(""),
              POD_METADATA("spec.templates.podTemplates.metadata"),
              .with_resource = {RECLAIMED, .by_operator = true},
              .on_scale_down = {RECLAIMED},
              .on_removal = {RECLAIMED}}),
         {"spec.useTemplates or spec.templates.volumeClaimTemplates and !spec.configuration.clusters or "
          "spec.templates.volumeClaimTemplates and spec.configuration.clusters.layout.shards or "
          "spec.templates.volumeClaimTemplates and spec.configuration.clusters.layout.replicas",
          "it takes its layout from templates elsewhere, or lists its shards or replicas one by one"}}),
    KEYS("K is the number of the shard. Only a template that a cluster names, or a pod template mounts, "
         "makes claims."),
};
