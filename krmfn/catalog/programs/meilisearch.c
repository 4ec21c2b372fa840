#include "catalog/programs/descriptor.h"

#define OWN_FILES .why = "a release opens only its own database"
#define WAY                                                                                                  \
    "Set MEILI_UPGRADE_DB=true (MEILI_EXPERIMENTAL_DUMPLESS_UPGRADE in older releases) on files of 1.12 or " \
    "later, or import a dump into a new claim."

const struct program program_meilisearch = {
    .name = "Meilisearch",
    .families = FAMILIES({"official", "getmeili/meilisearch,meilisearch/meilisearch",
                          .folders = {{"/data.ms"}, {"/meili_data/data.ms", "0.27"}},
                          .folder_variables = "MEILI_DB_PATH"}),
    .has_minor_series = true,
    .steps = STEPS({STEP_NEEDS_CARE, MOVE_UP, .from = {"1.12"},
                    .new_has = "MEILI_UPGRADE_DB,--upgrade-db,MEILI_EXPERIMENTAL_DUMPLESS_UPGRADE,--"
                               "experimental-dumpless-upgrade",
                    .why = "the new version upgrades the database in place", .way = "Take a snapshot first."},
                   {STEP_FAILS, MOVE_FORWARD, OWN_FILES, .way = WAY},
                   {STEP_FAILS, MOVE_UP, .to = {"1.13"}, OWN_FILES, .way = WAY},
                   {STEP_FAILS, MOVE_BACK, OWN_FILES, .way = WAY_BACK},
                   {STEP_FAILS, MOVE_DOWN, .to = {"1.13"}, OWN_FILES, .way = WAY_BACK}),
    .servers = "meilisearch",
    .folder_flags = "--db-path",
    .settings_paths = "/meili_data/config.toml",
    .sources = {"https://www.meilisearch.com/docs/learn/update_and_migration/updating",
                "https://github.com/meilisearch/meilisearch/blob/main/crates/meilisearch/src/lib.rs"},
};
