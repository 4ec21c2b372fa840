#include "catalog/programs/descriptor.h"

#define NO_SKIP .why = "an upgrade may not skip an LTS release"
#define NATIVE "=mysql_native_password"
#define DUMP "Keep the old program, or load the output of mysqldump into a new claim."

const struct program program_mysql = {
    .name = "MySQL",
    .families = FAMILIES({"official", "library/mysql,mysql/mysql-server,mysql/community-server",
                          .folders = {{"/var/lib/mysql", .is_volume = true}}, .users = "999,27"},
                         {"Percona", "library/percona,percona/percona-server,percona/percona-xtradb-cluster",
                          .folders = {{"/var/lib/mysql"}}},
                         {"Bitnami", BITNAMI("mysql"), .folders = {{"/bitnami/mysql/data"}}}),
    .resources = RESOURCES({"mysql.oracle.com", "InnoDBCluster", .version = "version"},
                           {"pxc.percona.com", "PerconaXtraDBCluster", "pxc.image"},
                           {"ps.percona.com", "PerconaServerMySQL", "mysql.image"}),
    .has_minor_series = true,
    .steps = STEPS(
        {STEP_FAILS, .writer = &program_mariadb,
         .why = "the two have kept different files since MariaDB 10.0", .way = DUMP},
        {STEP_FAILS, .from = {.before = "5.7"}, .to = {"8"}, NO_SKIP,
         .way = "Run MySQL 5.7 on the files first, then 8.0."},
        {STEP_FAILS, .from = {.before = "8"}, .to = {"8.1"}, NO_SKIP,
         .way = "Run MySQL 8.0 on the files first, then 8.4."},
        {STEP_FAILS, .from = {.before = "8.4"}, .to = {"9"}, NO_SKIP,
         .way = "Run MySQL 8.4 on the files first."},
        {STEP_FAILS, .from = {.before = "9.7"}, .to = {"10"}, NO_SKIP,
         .way = "Run MySQL 9.7 on the files first."},
        {STEP_NEEDS_CARE, MOVE_FORWARD, .from = {.before = "8"},
         .why = "the upgrade stops at old table formats and cannot be undone",
         .way = "Take a backup, run util.checkForServerUpgrade() in MySQL Shell, and let the old "
                "server shut down cleanly."},
        {STEP_FAILS, MOVE_BACK, .why = "a server refuses the files of a later series", .way = WAY_BACK},
        {STEP_FAILS, MOVE_DOWN, .from = {"8", "8.1"}, .to = {"8", "8.0.35"},
         .why = "before 8.0.35, a server refuses the files of any later release", .way = WAY_BACK},
        {STEP_RUNS, .to = {"8.4", "9"},
         .new_has =
             "mysql_native_password,mysql-native-password,--mysql-native-password,--mysql_native_password",
         .why = "the old passwords stay valid"},
        {STEP_FAILS, .from = {.before = "8.4"}, .to = {"8.4"},
         .old_has = "default_authentication_plugin" NATIVE ",default-authentication-plugin" NATIVE
                    ",--default-authentication-plugin" NATIVE ",--default_authentication_plugin" NATIVE,
         .why = "their accounts use mysql_native_password, which is off from 8.4",
         .way = "Set mysql_native_password=ON, or change every account to caching_sha2_password first."}),
    .servers = "mysqld",
    .folder_flags = "--datadir",
    .settings_paths = "/etc/mysql,/etc/my.cnf,/etc/my.cnf.d,/opt/bitnami/mysql/conf",
    .secrets = {"MYSQL_ROOT_PASSWORD", "MYSQL_PASSWORD", "MYSQL_REPLICATION_PASSWORD", "MYSQL_USER",
                "MYSQL_DATABASE"},
    .sources = {"https://dev.mysql.com/doc/refman/8.4/en/upgrade-paths.html",
                "https://dev.mysql.com/doc/refman/8.0/en/downgrading.html",
                "https://dev.mysql.com/doc/refman/8.4/en/native-pluggable-authentication.html"},
    .is_tested = true,
};
