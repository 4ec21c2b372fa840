#include "catalog/programs/descriptor.h"

#define WAY \
    "Keep the old image, or copy the keys to a new claim. If they are only a cache, delete the files first."

const struct program program_redis = {
    .name = "Redis",
    .families = FAMILIES(
        {"official", "library/redis", .folders = {{"/data"}}, .users = "999"},
        {"Bitnami", BITNAMI("redis") "," BITNAMI("redis-cluster"), .folders = {{"/bitnami/redis/data"}},
         .chart_folder = "/data"},
        {"others", "opstree/redis,redis/redis-stack,redis/redis-stack-server", .folders = {{"/data"}}}),
    .resources = RESOURCES({"redis.redis.opstreelabs.in", "Redis", "kubernetesConfig.image"},
                           {"redis.redis.opstreelabs.in", "RedisCluster", "kubernetesConfig.image"},
                           {"redis.redis.opstreelabs.in", "RedisReplication", "kubernetesConfig.image"}),
    /* Each of these brought a new RDB version. */
    .series = "3.2,4,5,7.0,7.2,7.4,8.6,8.8,8.10",
    .steps =
        STEPS({STEP_RUNS, .writer = &program_valkey, .from = {.before = "9"}, .to = {"7.2"},
               .why = "both read RDB version 11"},
              {STEP_FAILS, .writer = &program_valkey, .why = "the new image does not know their RDB version",
               .way = WAY},
              {STEP_FAILS, MOVE_BACK, .why = "the new image does not know their RDB version", .way = WAY}),
    .servers = "redis-server",
    .folder_flags = "--dir",
    .settings_paths = "/opt/bitnami/redis",
    .is_often_a_cache = true,
    .sources = {"https://github.com/redis/redis/blob/unstable/src/rdb.h"},
    .is_tested = true,
};
