/* The commands, each defined in the file of its name. */
#pragma once

#include "cli/run.h"

enum exit_status { EXIT_OK, EXIT_FINDINGS, EXIT_TROUBLE };

struct command {
    const char *name;      /* NULL for the filter */
    const char *arguments; /* as help shows them; NULL if it takes none */
    const char *summary;
    const char *description;
    const char *example;
    const char *fails_when;     /* it exits with 1; may be NULL */
    unsigned groups;            /* of its options */
    const char *const *options; /* their names, in place of `groups`; it ends in NULL */
    bool reports_on_stdout;
    rule_list raises; /* the findings that only it has, if any */
    /* Returns false for exit 1. Errors among the findings lead to 1 or 2 by themselves. */
    bool (*run)(struct run *run);
};

extern const struct command command_filter;
/* The filter first, and NULL last. */
extern const struct command *const commands[];

#define FILTER_GROUPS \
    (GROUP_FINDINGS | GROUP_SIGHT | GROUP_SETTINGS | GROUP_NAMESPACE | GROUP_REQUESTS | GROUP_APPLIER)

#define CARRY_GROUPS (GROUP_CHANGE | GROUP_CARRY)

bool command_takes(const struct command *command, const struct option *option);
/* Every rule of the program, ending in NULL. */
rule_list rules_collect(struct arena *arena);

/* The whole program. It frees what it allocates, and keeps no state between calls. */
int cli_main(int count, char **words);
