#include "catalog/programs/descriptor.h"

const struct program program_qdrant = {
    .name = "Qdrant",
    .families = FAMILIES({"official", "qdrant/qdrant", .folders = {{"/qdrant/storage"}},
                          .folder_variables = "QDRANT__STORAGE__STORAGE_PATH"}),
    .has_minor_series = true,
    .steps = STEPS(
        {STEP_FAILS, MOVE_SKIP, .why = "a release migrates only the files of the minor version before it",
         .way = "Go through the last patch release of each minor version in turn."},
        {STEP_FAILS, MOVE_BACK, .why = "a migration of the files cannot be undone", .way = WAY_BACK}),
    .servers = "qdrant,entrypoint.sh",
    .settings_paths = "/qdrant/config",
    .sources = {"https://qdrant.tech/documentation/upgrades/"},
};
