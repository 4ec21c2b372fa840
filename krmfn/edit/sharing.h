/* Whether the pods that mount a claim can all have it at once. */
#pragma once

#include "edit/mounts.h"

/* The mounted claim, in sight or else in the dump, or NULL. */
const struct object *mount_claim(const struct analysis *analysis, const struct workload *workload,
                                 const struct mount *mount);
/* Whether its own pods can share a claim with these terms, since they run on one node. */
bool workload_can_share(const struct analysis *analysis, const struct workload *workload,
                        const struct terms *terms);
/* Another workload that keeps this claim mounted and may run on another node, or NULL. Of two that are in
 * each other's way, only the later one has a competitor. */
const struct workload *workload_competitor(const struct analysis *analysis, const struct workload *workload,
                                           const struct object *claim);
/* For a Job or a CronJob: a workload that keeps this claim mounted and may run on another node, or NULL. */
const struct workload *task_competitor(const struct analysis *analysis, const struct workload *task,
                                       const struct object *claim);
