/* --repo as the input of a run. */
#pragma once

#include "change/compare.h"
#include "cli/run.h"
#include "repo/entries/clusters.h"

struct repository {
    struct renderer *renderer; /* NULL without --repo, and then both states are empty */
    const struct cluster *cluster;
    struct repo now; /* the working tree, which is in the run's input */
    struct repo old; /* the commit of --from-git, which repository_read_old puts in `from` */
};

/* In place of run_read_input and run_read_context: without --repo, it is just those two. With it, the
 * checkout's .claimpin.yaml is the policy unless -c names one. What was not examined is the caller's to
 * report. False if anything was unreadable, or if there are several clusters: the caller then just
 * returns, and is called again for each (cli/clusters.h). */
bool repository_read(struct run *run, struct repository *repository);
/* Call it after repository_read, if there is a --from-git. Returns NULL after reporting. */
const struct snapshot *repository_read_old(struct run *run, struct repository *repository);
/* The same for a command that can do without: the commit that plan would compare with, or NULL, silently. */
const struct snapshot *repository_read_base(struct run *run, struct repository *repository);
/* From `applied`, which may be NULL, to the run's input. */
struct sides repository_sides(struct run *run, const struct repository *repository,
                              const struct snapshot *applied);
/* Where the checkout's policy is, or would be. */
const char *repository_policy_path(struct run *run, const struct renderer *renderer);
