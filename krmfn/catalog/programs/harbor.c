#include "catalog/programs/descriptor.h"

const struct program program_harbor = {
    .name = "Harbor's database",
    .families = FAMILIES({"official", "goharbor/harbor-db", .folders = {{"/var/lib/postgresql/data"}},
                          .folder_variables = "PGDATA"}),
    /* These brought PostgreSQL 13, 14 and 15. */
    .series = "2.3,2.9,2.11",
    .steps = STEPS(
        {STEP_FAILS, MOVE_SKIP,
         .why = "the image upgrades only the files of the PostgreSQL version before its own",
         .way = "Go through Harbor 2.3, 2.9 and 2.11 in turn."},
        {STEP_FAILS, MOVE_BACK, .why = "the files are those of a later PostgreSQL version", .way = WAY_BACK}),
    .secrets = {"POSTGRES_PASSWORD"},
    .sources = {"https://github.com/goharbor/harbor/blob/main/make/photon/db/docker-entrypoint.sh",
                "https://github.com/goharbor/harbor/issues/21865"},
};
