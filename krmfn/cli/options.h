/* The command line. Parsing, --help, the manual page and the completions all come from two tables: the
 * options here and the commands in commands.h. */
#pragma once

#include "report/report.h"
#include "source/walk.h"

#define LIVE_DUMP "kubectl get pv,pvc,deploy,sts,sc,ns -A -o yaml"

/* An option applies to a command if the two share a group. */
enum option_group {
    GROUP_ALL = 1 << 0,
    GROUP_FINDINGS = 1 << 1,
    GROUP_FILE = 1 << 2,
    GROUP_SIGHT = 1 << 3,
    GROUP_SETTINGS = 1 << 4,
    GROUP_REQUESTS = 1 << 5,
    GROUP_FLUX = 1 << 6,
    GROUP_EXPLAIN = 1 << 7,
    GROUP_NAMESPACE = 1 << 8,
    GROUP_HARVEST = 1 << 9,
    GROUP_DOCTOR = 1 << 10,
    GROUP_WITH = 1 << 11,
    GROUP_APPLIER = 1 << 12,
    GROUP_CHANGE = 1 << 13,
    GROUP_CARRY = 1 << 14,
    GROUP_PLAN = 1 << 15,
    GROUP_REPO = 1 << 16,
    GROUP_REPO_CARRY = 1 << 17,
};

struct cluster;
struct several;

struct options {
    struct paths arguments;
    struct paths files, with, live, settings, pins, existing_claims, rebinds, gone_nodes;
    const char *config, *namespace, *format, *report;
    const char *release, *release_name, *resources, *pins_file;
    struct paths repos, from, discards, charts, sources, variables, destinations;
    const char *by, *owner, *from_git, *jobs;
    bool force, carry_over, offline, no_cache, volumes_only, lock;
    bool strict, quiet, verbose, check, markdown, script, help, version;

    /* What --repo comes to. */
    const char *repo;              /* as messages show it; NULL without --repo */
    bool needs_old_side;           /* so a missing --from-git is looked for */
    const struct cluster *cluster; /* of several, the one that this run is about */
    struct several *several;       /* set by a run that has found several, and has therefore stopped */
};

enum option_type {
    OPTION_SWITCH, /* bool */
    OPTION_VALUE,  /* const char *; the last one given counts */
    OPTION_LIST,   /* struct paths */
};

struct option {
    const char *name; /* without its dashes; NULL ends the table */
    char letter;
    enum option_type type;
    size_t offset;
    unsigned groups;
    const char *argument; /* as help shows it; FILE and PATH are completed as such */
    const char *help;
    const char *const *choices;
};

extern const struct option option_table[];

struct command;

/* Fills `options` and returns the command, the filter if none is named. Mistakes become findings. */
const struct command *options_parse(struct options *options, struct findings *findings, int count,
                                    char **words);
