#include "catalog/programs/descriptor.h"

const struct program program_mariadb = {
    .name = "MariaDB",
    .families = FAMILIES(
        {"official", "library/mariadb,mariadb/server", .folders = {{"/var/lib/mysql", .is_volume = true}},
         .users = "999"},
        {"Bitnami", BITNAMI("mariadb") "," BITNAMI("mariadb-galera"), .folders = {{"/bitnami/mariadb/data"}}},
        {"LinuxServer", "linuxserver/mariadb", .folders = {{"/config/databases"}}}),
    .resources = RESOURCES({"k8s.mariadb.com", "MariaDB", "image"}),
    .has_minor_series = true,
    .steps = STEPS(
        {STEP_NEEDS_CARE, .writer = &program_mysql, .from = {.before = "8"},
         .why = "the system tables must be converted",
         .way = "Take a backup, let MySQL shut down cleanly, and run mariadb-upgrade after the first start."},
        {STEP_FAILS, .writer = &program_mysql,
         .why = "MariaDB cannot read the data dictionary of MySQL 8 and later",
         .way = "Keep MySQL, or load the output of mysqldump into a new claim."},
        {STEP_RUNS, MOVE_FORWARD, .new_has = "MARIADB_AUTO_UPGRADE", .why = "the image runs mariadb-upgrade"},
        {STEP_NEEDS_CARE, MOVE_FORWARD, .why = "the system tables must be converted",
         .way = "Take a backup, let the old server shut down cleanly, and see that mariadb-upgrade runs "
                "after the first start."},
        {STEP_FAILS, MOVE_BACK, .why = "the redo log and the system tables change between series",
         .way = WAY_BACK}),
    .servers = "mariadbd,mysqld",
    .folder_flags = "--datadir",
    .settings_paths = "/etc/mysql,/etc/my.cnf,/etc/my.cnf.d,/opt/bitnami/mariadb/conf",
    .secrets = {"MARIADB_ROOT_PASSWORD,MYSQL_ROOT_PASSWORD", "MARIADB_PASSWORD,MYSQL_PASSWORD",
                "MARIADB_REPLICATION_PASSWORD", "MARIADB_GALERA_MARIABACKUP_PASSWORD",
                "MARIADB_USER,MYSQL_USER", "MARIADB_DATABASE,MYSQL_DATABASE"},
    .sources = {"https://mariadb.com/kb/en/downgrading-between-major-versions-of-mariadb/",
                "https://github.com/docker-library/docs/blob/master/mariadb/content.md"},
};
