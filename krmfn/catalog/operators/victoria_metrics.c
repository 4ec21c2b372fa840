#include "catalog/operators/descriptor.h"

#define GROUP "operator.victoriametrics.com"
#define LABEL "app.kubernetes.io/instance"
#define MORE_TEMPLATES "it has further claimTemplates"

#define PREFIXED(prefix) "{spec.useLegacyNaming?name|'" prefix "-{name}'}"
#define COMPONENT(component) "{spec.useLegacyNaming?'{name}-" component "'|'" component "-{name}'}"
#define SHARD "{spec.shardCount?'-{k}'|''}"
#define HAS(storage) storage " and !" storage ".emptyDir"

#define SINGLE(prefix)                                                                             \
    .when = "spec.storage.resources.requests.storage", .series = "data", .name = PREFIXED(prefix), \
    .spec = "spec.storage", .labels = "spec.managedMetadata.labels,spec.storageMetadata.labels",   \
    .annotations = "spec.managedMetadata.annotations,spec.storageMetadata.annotations",            \
    POD_METADATA("spec.podMetadata"), .pod_volume = "data"
#define KEPT_BY_FINALIZER                                                                         \
    .with_resource = {"spec.removePvcAfterDelete=true", "set spec.removePvcAfterDelete to false", \
                      "the operator's finalizer takes the owner reference off the claim in time", \
                      .races_foreground = true}
#define REPLICAS(at)                                              \
    .count = at ".replicaCount", POD_METADATA(at ".podMetadata"), \
    RETENTION_POLICY(at ".persistentVolumeClaimRetentionPolicy")
#define SET(at, storage, template, set)                                                                    \
    .name = "{" at storage ".volumeClaimTemplate.metadata.name|'" template "'}-" set "-{n}", REPLICAS(at), \
    CLAIM_TEMPLATE(at storage ".volumeClaimTemplate")
#define STORAGE(at, component)                                                                    \
    {.when = HAS(at ".storage"),                                                                  \
     .series = "data",                                                                            \
     SET(at, ".storage", component "-db", COMPONENT(component))},                                 \
    {                                                                                             \
        .each = at ".claimTemplates[]", .series = "template {.metadata.name}",                    \
        .name = "{.metadata.name}-" COMPONENT(component) "-{n}", REPLICAS(at), CLAIM_TEMPLATE("") \
    }

const struct operator_info operator_victoria_metrics = {
    "victoria_metrics",
    "VictoriaMetrics Operator",
    "VictoriaMetrics/operator",
    "0.74.1 (d0d258c8)",
    KEYS("api/operator/v1beta1/vmextra_types.go", "internal/controller/operator/factory/vmsingle/vmsingle.go",
         "internal/controller/operator/factory/finalize/vmsingle.go",
         "internal/controller/operator/factory/finalize/vlsingle.go",
         "internal/controller/operator/factory/finalize/vlogs.go",
         "internal/controller/operator/factory/build/defaults.go",
         "internal/controller/operator/factory/vmcluster/vmcluster.go",
         "internal/controller/operator/factory/vmalertmanager/statefulset.go",
         "internal/controller/operator/factory/vmagent/vmagent.go",
         "internal/controller/operator/factory/reconcile/statefulset_pvc_expand.go"),
    KINDS({GROUP, "VMSingle", LABEL, PARTS({SINGLE("vmsingle"), KEPT_BY_FINALIZER})},
          {GROUP, "VLogs", LABEL, PARTS({SINGLE("vlogs"), KEPT_BY_FINALIZER})},
          {GROUP, "VLSingle", LABEL, PARTS({SINGLE("vlsingle"), .with_resource = {DELETED_ALWAYS}})},
          {GROUP, "VTSingle", LABEL, PARTS({SINGLE("vtsingle"), .with_resource = {DELETED_ALWAYS}})},
          {GROUP,
           "VMCluster",
           LABEL,
           PARTS(STORAGE("spec.vmstorage", "vmstorage"),
                 {.when = HAS("spec.vmselect.storage"),
                  .series = "cache",
                  SET("spec.vmselect", ".storage", "vmselect-cachedir", COMPONENT("vmselect"))}),
           {"spec.vmselect.claimTemplates", MORE_TEMPLATES}},
          {GROUP, "VLCluster", LABEL, PARTS(STORAGE("spec.vlstorage", "vlstorage"))},
          {GROUP, "VTCluster", LABEL, PARTS(STORAGE("spec.storage", "vtstorage"))},
          {GROUP,
           "VMAlertmanager",
           LABEL,
           PARTS({.when = HAS("spec.storage"),
                  .series = "data",
                  SET("spec", ".storage", "vmalertmanager-{name}-db", PREFIXED("vmalertmanager"))}),
           {"spec.claimTemplates", MORE_TEMPLATES}},
          {GROUP,
           "VMAgent",
           LABEL,
           PARTS({.when = "spec.statefulMode and !spec.daemonSetMode and " HAS("spec.statefulStorage"),
                  .repeat = "spec.shardCount",
                  .series = "queue" SHARD,
                  .name = "persistent-queue-data-" PREFIXED("vmagent") SHARD "-{n}",
                  REPLICAS("spec"),
                  CLAIM_TEMPLATE("spec.statefulStorage.volumeClaimTemplate")}),
           {"spec.claimTemplates", MORE_TEMPLATES}}),
    KEYS("A VMSingle owns its claim, and the operator's finalizer takes the owner reference off. A deletion "
         "in the foreground, which is Argo CD's default, can collect the claim before that. So under Argo CD "
         "claimpin counts the claim as deleted.",
         "A VLSingle and a VTSingle have no `removePvcAfterDelete`, and always take their claims with them."),
};
