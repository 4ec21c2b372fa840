#include "catalog/operators/crunchy.h"

#define FINALIZER                                                   \
    .with_resource = {"metadata.finalizers=percona.com/delete-pvc", \
                      "remove the finalizer percona.com/delete-pvc", .by_operator = true}

const struct operator_info operator_percona_postgresql = {
    "percona_postgresql",
    "Percona Operator for PostgreSQL",
    "percona/percona-postgresql-operator",
    "3.1.0 (adafb34ff)",
    KEYS("percona/controller/pgcluster/finalizer.go", "percona/controller/pgcluster/logicalreplica.go",
         "internal/controller/postgrescluster/postgres.go",
         "internal/controller/postgrescluster/pgbackrest.go"),
    KINDS({"pgv2.percona.com",
           "PerconaPGCluster",
           CRUNCHY_LABEL,
           PARTS({CRUNCHY_DATA, FINALIZER}, {CRUNCHY_WAL, FINALIZER}, {CRUNCHY_TABLESPACE, FINALIZER},
                 {CRUNCHY_REPOSITORY, FINALIZER},
                 {.each = "spec.logicalReplicas[]",
                  .series = "logical replica {.name}",
                  .name = "{name}-lr-{.name}-pgdata",
                  .spec = ".dataVolumeClaimSpec",
                  ALWAYS_DELETED}),
           {"spec.dataSource.volumes or spec.instances.sidecarPVCs or spec.proxy.pgBouncer.sidecarPVCs or "
            "spec.backups.pgbackrest.repoHost.sidecarPVCs",
            "it takes over claims that exist, or its sidecars have claims"}}),
};
