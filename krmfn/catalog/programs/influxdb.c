#include "catalog/programs/descriptor.h"

const struct program program_influxdb = {
    .name = "InfluxDB",
    .families =
        FAMILIES({"official", "library/influxdb,influxdb/influxdb",
                  .folders = {{"/var/lib/influxdb/data"}, {"/var/lib/influxdb2/engine", "2"}, {NULL, "3"}},
                  .folder_variables = "INFLUXDB3_DB_DIR,INFLUXD_ENGINE_PATH,INFLUXDB_DATA_DIR"},
                 {"Bitnami", BITNAMI("influxdb"), .folders = {{"/bitnami/influxdb"}}}),
    .steps = STEPS(
        {STEP_NEEDS_CARE, .from = {.before = "2"}, .to = {"2", "3"},
         .new_has = "DOCKER_INFLUXDB_INIT_MODE=upgrade", .why = "the image runs influxd upgrade",
         .way = "Take a backup first, and leave room for a second copy of the data."},
        {STEP_FAILS, .from = {.before = "2"}, .to = {"2", "3"},
         .why = "each major version has its own storage layout",
         .way = "Keep InfluxDB 1, or run influxd upgrade, as DOCKER_INFLUXDB_INIT_MODE=upgrade does."},
        {STEP_FAILS, MOVE_FORWARD, .why = "each major version has its own storage layout",
         .way = "Keep the old major version, or export the data as line protocol and write it into the new "
                "one."},
        {STEP_FAILS, MOVE_BACK, .why = "each major version has its own storage layout", .way = WAY_BACK}),
    .servers = "influxd,influxdb3",
    .folder_flags = "--engine-path,--data-dir",
    .settings_paths = "/etc/influxdb,/etc/influxdb2",
    .secrets = {"DOCKER_INFLUXDB_INIT_PASSWORD,INFLUXDB_ADMIN_PASSWORD,INFLUXDB_ADMIN_USER_PASSWORD",
                "DOCKER_INFLUXDB_INIT_ADMIN_TOKEN,INFLUXDB_ADMIN_USER_TOKEN", "INFLUXDB_USER_PASSWORD"},
    .sources = {"https://docs.influxdata.com/influxdb/v2/install/upgrade/v1-to-v2/docker/",
                "https://github.com/docker-library/docs/blob/master/influxdb/content.md"},
};
