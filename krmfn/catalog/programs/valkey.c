#include "catalog/programs/descriptor.h"

#define WAY \
    "Keep the old image, or copy the keys to a new claim. If they are only a cache, delete the files first."

const struct program program_valkey = {
    .name = "Valkey",
    .families = FAMILIES({"official", "valkey/valkey,valkey/valkey-bundle,valkey-io/valkey",
                          .folders = {{"/data"}}, .users = "999"},
                         {"Bitnami", BITNAMI("valkey") "," BITNAMI("valkey-cluster"),
                          .folders = {{"/bitnami/valkey/data"}}, .chart_folder = "/data"}),
    /* Each of these brought a new RDB version. */
    .series = "7.2,9",
    .steps =
        STEPS({STEP_RUNS, .writer = &program_redis, .from = {.before = "7.4"},
               .why = "Valkey is a fork of Redis 7.2"},
              {STEP_FAILS, .writer = &program_redis,
               .why = "Valkey does not read the RDB versions of Redis 7.4 and later", .way = WAY},
              {STEP_FAILS, MOVE_BACK, .why = "the new image does not know their RDB version", .way = WAY}),
    .servers = "valkey-server,redis-server",
    .folder_flags = "--dir",
    .settings_paths = "/opt/bitnami/valkey",
    .is_often_a_cache = true,
    .sources = {"https://valkey.io/topics/migration/"},
    .is_tested = true,
};
