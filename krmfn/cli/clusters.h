/* A checkout may describe several clusters, but an analysis is of one: a claim that leaves one cluster must
 * not seem to stay because another has its namesake. So a command runs once for each, in a run of its own,
 * and the first run reports for them all. */
#pragma once

#include "cli/run.h"
#include "repo/entries/clusters.h"

struct cluster_run {
    struct cluster cluster; /* first, so that a run finds this from its options */
    struct run *run;
    bool has_passed, has_new_foreign_requests;
    VEC(struct place) foreign_requests; /* those of the policy that are for other clusters */
};

struct several {
    VEC(struct cluster_run *) all;
    bool have_run;
};

/* The cluster that the run is about. NULL after reporting, or if there are several. */
const struct cluster *clusters_choose(struct run *run, struct renderer *renderer);
/* Call it with the renders. False if they show that Argo CD applies to several clusters. */
bool clusters_confirm(struct run *run, const struct cluster *cluster, const struct repo *now,
                      const struct repo *old);

/* Whether the run has stopped because there are several clusters, which have not been run yet. */
bool clusters_are_pending(const struct run *run);
/* Calls `step` with a new run for each cluster, and returns whether every call returned true. The new runs
 * stay open until the next call, or until clusters_close. */
bool clusters_run(struct run *run, bool (*step)(struct run *own, void *context), void *context);
/* The notices about files that no cluster applies. */
void clusters_report_unapplied(struct run *run, const struct clusters *clusters);
void clusters_close(struct run *run);
