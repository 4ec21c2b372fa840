#include "catalog/operators/descriptor.h"

#define FINALIZER(set)                                                                              \
    "metadata.finalizers=percona.com/delete-" set "-pvc or metadata.finalizers=delete-" set "-pvc", \
        "remove the finalizer percona.com/delete-" set "-pvc"
#define SET(set, template)                                                                 \
    .series = (set), .name = template "-{name}-" set "-{n}", .count = "spec." set ".size", \
    .spec = "spec." set ".volumeSpec.persistentVolumeClaim",                               \
    .with_resource = {FINALIZER(set), .by_operator = true}, POD_METADATA("spec." set),     \
    .pod_stopped = "spec.pause"

const struct operator_info operator_percona_xtradb = {
    "percona_xtradb",
    "Percona Operator for XtraDB Cluster",
    "percona/percona-xtradb-cluster-operator",
    "1.20.0 (b3b0b10a7)",
    KEYS("pkg/pxc/app/volumes.go", "pkg/pxc/app/statefulset/node.go", "pkg/pxc/app/statefulset/proxysql.go",
         "pkg/controller/pxc/controller.go", "pkg/controller/pxc/volumes.go"),
    KINDS({"pxc.percona.com",
           "PerconaXtraDBCluster",
           "app.kubernetes.io/instance",
           PARTS({.when = "spec.pxc.volumeSpec.persistentVolumeClaim",
                  SET("pxc", "datadir"),
                  .smaller = REACTION_STUCK},
                 {.when = "spec.proxysql.enabled and spec.proxysql.volumeSpec.persistentVolumeClaim",
                  SET("proxysql", "proxydata"),
                  .on_removal = {FINALIZER("proxysql")}}),
           {"spec.pxc.sidecarPVCs or spec.proxysql.sidecarPVCs or spec.haproxy.sidecarPVCs",
            "its sidecars have claim templates"}}),
};
