#include "catalog/operators/descriptor.h"

const struct operator_info operator_percona_mysql = {
    "percona_mysql",
    "Percona Operator for MySQL",
    "percona/percona-server-mysql-operator",
    "1.3.0 (9adfefaa)",
    KEYS("pkg/mysql/mysql.go", "pkg/controller/ps/controller.go", "pkg/controller/ps/volumes.go"),
    KINDS({"ps.percona.com",
           "PerconaServerMySQL",
           "app.kubernetes.io/instance",
           PARTS({.when = "spec.mysql.volumeSpec.persistentVolumeClaim",
                  .series = "data",
                  .name = "datadir-{name}-mysql-{n}",
                  .count = "spec.mysql.size",
                  POD_METADATA("spec.mysql"),
                  .pod_stopped = "spec.pause",
                  .spec = "spec.mysql.volumeSpec.persistentVolumeClaim",
                  .with_resource = {"metadata.finalizers=percona.com/delete-mysql-pvc",
                                    "remove the finalizer percona.com/delete-mysql-pvc", .by_operator = true},
                  .smaller = REACTION_STUCK}),
           {"spec.mysql.sidecarPVCs", "its sidecars have claim templates"}}),
};
