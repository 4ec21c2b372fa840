#include "catalog/programs/descriptor.h"

#define AS_OFFICIAL                                              \
    .folders = {{"/var/lib/postgresql/data", .is_volume = true}, \
                {"/var/lib/postgresql/MAJOR/docker", "18"}},     \
    .folder_variables = "PGDATA", .users = "999,70"

const struct program program_postgresql = {
    .name = "PostgreSQL",
    .families = FAMILIES(
        {"official", "library/postgres,postgis/postgis,imresamu/postgis,immich-app/postgres", AS_OFFICIAL},
        {"official, with an extension",
         "pgvector/pgvector,tensorchord/pgvecto-rs,tensorchord/vchord-postgres,timescale/timescaledb",
         .version_after = "pg", AS_OFFICIAL},
        {"pgautoupgrade", "pgautoupgrade/pgautoupgrade", AS_OFFICIAL, .upgrades_files = true},
        {"Bitnami", BITNAMI("postgresql") "," BITNAMI("postgresql-repmgr"),
         .folders = {{"/bitnami/postgresql/data"}}, .folder_variables = "POSTGRESQL_DATA_DIR,PGDATA",
         .files_lack = "postgresql.conf and pg_hba.conf"},
        {"Timescale HA", "timescale/timescaledb-ha", .version_after = "pg",
         .folders = {{"/home/postgres/pgdata/data"}}, .folder_variables = "PGDATA"},
        {"others", "supabase/postgres,chainguard/postgres", .folders = {{"/var/lib/postgresql/data"}},
         .folder_variables = "PGDATA"},
        {"CloudNativePG",
         "cloudnative-pg/postgresql,cloudnative-pg/postgis,tensorchord/cloudnative-pgvecto.rs,"
         "tensorchord/cloudnative-vectorchord",
         .folder_variables = "PGDATA"}),
    .resources =
        RESOURCES({"postgresql.cnpg.io", "Cluster", "imageName", "imageCatalogRef.major",
                   .takes_any_image = true, .upgrades_files = true},
                  {"acid.zalan.do", "postgresql", .version = "postgresql.version", .upgrades_files = true},
                  {"postgres-operator.crunchydata.com", "PostgresCluster", .version = "postgresVersion"},
                  {"pgv2.percona.com", "PerconaPGCluster", .version = "postgresVersion"}),
    .series = "9.3,9.4,9.5,9.6,10",
    .steps = STEPS(
        {STEP_FAILS, MOVE_FORWARD, .why = "a major version reads only its own files",
         .way = "Keep the old major version, or migrate first: with pg_upgrade, as an init container of "
                "pgautoupgrade/pgautoupgrade does, or with pg_dumpall into a new claim."},
        {STEP_FAILS, MOVE_BACK, .why = "a major version reads only its own files",
         .way = "Keep the newer major version, or load the output of pg_dumpall into a new claim."},
        {STEP_FAILS, .old_has = "REPMGR_USERNAME", .new_has = "POSTGRESQL_SR_CHECK_USERNAME=sr_check_user",
         .why = "they lack the role sr_check_user, which only the first start creates",
         .way = "Create that role first, or let Pgpool check the replication as the user of repmgr."}),
    .upgrade_commands = "pg_upgrade,pg_upgradecluster,postgres-upgrade,docker-upgrade",
    .servers = "postgres",
    .folder_flags = "-D,data_directory",
    .secrets = {"POSTGRES_PASSWORD,POSTGRESQL_PASSWORD",
                "POSTGRES_POSTGRES_PASSWORD,POSTGRESQL_POSTGRES_PASSWORD",
                "POSTGRES_REPLICATION_PASSWORD,POSTGRESQL_REPLICATION_PASSWORD", "REPMGR_PASSWORD",
                "POSTGRES_USER,POSTGRESQL_USERNAME,POSTGRES_USERNAME,POSTGRESQL_USER",
                "POSTGRES_DB,POSTGRES_DATABASE,POSTGRESQL_DATABASE"},
    .sources = {"https://www.postgresql.org/docs/current/upgrading.html",
                "https://github.com/docker-library/docs/blob/master/postgres/content.md",
                "https://github.com/bitnami/charts/blob/main/bitnami/postgresql-ha/README.md"},
    .is_tested = true,
};
