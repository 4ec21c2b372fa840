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
         "internal/controller/postgrescluster/volumes.go"),
    KINDS({"postgres-operator.crunchydata.com",
           "PostgresCluster",
           CRUNCHY_LABEL,
           PARTS({CRUNCHY_DATA, OF_AN_INSTANCE}, {CRUNCHY_WAL, OF_AN_INSTANCE},
                 {CRUNCHY_TABLESPACE, OF_AN_INSTANCE}, {CRUNCHY_REPOSITORY, ALWAYS_DELETED}),
           {CRUNCHY_ADOPTION}}),
    KEYS("An instance set without a name is called `00`, `01` and so on. The claim of a backup repository is "
         "deleted with the database."),
};
