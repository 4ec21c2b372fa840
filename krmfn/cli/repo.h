/* --repo as the input of a run. */
#pragma once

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
