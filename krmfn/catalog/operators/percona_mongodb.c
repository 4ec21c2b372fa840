#include "catalog/operators/descriptor.h"

#define CLAIM ".volumeSpec.persistentVolumeClaim"
#define CONFIG "spec.sharding.configsvrReplSet"
#define FINALIZER                                                                               \
    "metadata.finalizers=percona.com/delete-psmdb-pvc or metadata.finalizers=delete-psmdb-pvc", \
        "remove the finalizer percona.com/delete-psmdb-pvc"
#define MEMBERS(set, at, own, claim)                                                                      \
    .series = "data of " set, .name = "mongod-data-{name}-" set "-{n}", .count = at ".size",              \
    POD_METADATA(at), .pod_stopped = "spec.pause", .spec = own "|" claim,                                 \
    .labels = own ".labels|" claim ".labels", .annotations = own ".annotations|" claim ".annotations",    \
    .with_resource = {FINALIZER, .by_operator = true}, .on_scale_down = {FINALIZER, .spares_data = true}, \
    .on_removal = {FINALIZER}, .smaller = REACTION_STUCK
/* Such members have the storage of their replica set unless they have their own. */
#define EXTRA(key, suffix)                                                                                 \
    .each = "spec.replsets[]",                                                                             \
    .when = "." key ".enabled and ." key CLAIM " or ." key ".enabled and !." key ".volumeSpec and " CLAIM, \
    MEMBERS("{.name}-" suffix, "." key, "." key CLAIM, CLAIM)

const struct operator_info operator_percona_mongodb = {
    "percona_mongodb",
    "Percona Operator for MongoDB",
    "percona/percona-server-mongodb-operator",
    "1.23.0 (b15af5003)",
    KEYS("pkg/psmdb/statefulset.go", "pkg/naming/naming.go",
         "pkg/controller/perconaservermongodb/finalizers.go",
         "pkg/controller/perconaservermongodb/psmdb_controller.go",
         "pkg/controller/perconaservermongodb/volumes.go"),
    KINDS({"psmdb.percona.com",
           "PerconaServerMongoDB",
           "app.kubernetes.io/instance",
           PARTS({.each = "spec.replsets[]", .when = CLAIM, MEMBERS("{.name}", "", CLAIM, CLAIM)},
                 {EXTRA("nonvoting", "nv")}, {EXTRA("hidden", "hidden")},
                 {.when = "spec.sharding.enabled and " CONFIG CLAIM,
                  MEMBERS("cfg", CONFIG, CONFIG CLAIM, CONFIG CLAIM)}),
           {"spec.replsets.sidecarPVCs or spec.replsets.nonvoting.sidecarPVCs or "
            "spec.replsets.hidden.sidecarPVCs or spec.replsets.arbiter.sidecarPVCs or "
            "spec.sharding.mongos.sidecarPVCs or spec.search.enabled or " CONFIG ".sidecarPVCs or " CONFIG
            ".nonvoting.enabled or " CONFIG ".hidden.enabled",
            "its sidecars, its search nodes or its config servers' extra members have claims"}}),
};
