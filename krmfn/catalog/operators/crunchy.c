#include "catalog/operators/crunchy.h"

#define OF_AN_INSTANCE                                                                         \
    .with_resource = {DELETED_ALWAYS}, .on_scale_down = {DELETED_ALWAYS, .spares_data = true}, \
    .on_removal = {DELETED_ALWAYS}

const struct operator_info operator_crunchy = {
    "crunchy",
    "Crunchy Postgres for Kubernetes",
    "CrunchyData/postgres-operator",
    "6.0.3 (0fbac3062)",
    KEYS("internal/naming/names.go", "internal/controller/postgrescluster/postgres.go",
         "internal/controller/postgrescluster/instance.go",
         "internal/controller/postgrescluster/pgbackrest.go",
         "internal/controller/postgrescluster/pgadmin.go", "internal/controller/postgrescluster/volumes.go"),
    KINDS({"postgres-operator.crunchydata.com",
           "PostgresCluster",
           CRUNCHY_LABEL,
           PARTS({CRUNCHY_DATA, OF_AN_INSTANCE}, {CRUNCHY_WAL, OF_AN_INSTANCE},
                 {CRUNCHY_TABLESPACE, OF_AN_INSTANCE}, {CRUNCHY_REPOSITORY, ALWAYS_DELETED},
                 {.when = "spec.userInterface.pgAdmin",
                  .series = "pgadmin",
                  .name = "{name}-pgadmin",
                  .spec = "spec.userInterface.pgAdmin.dataVolumeClaimSpec",
                  .labels = "spec.metadata.labels",
                  .annotations = "spec.metadata.annotations",
                  ALWAYS_DELETED}),
           {"spec.dataSource.volumes or spec.backups.snapshots",
            "it takes over claims that exist, or has a claim to take snapshots of"}}),
    KEYS("An instance set without a name is called `00`, `01` and so on. The claim of a backup repository is "
         "deleted with the database."),
};
