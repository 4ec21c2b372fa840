/* A dry run of flux skips substituteFrom, so its ConfigMaps are looked up here. A Secret's values are never
 * substituted, since they could surface in any field. */
#pragma once

#include "repo/task.h"

/* The inline `substitute` that has the effect of the task's postBuild on the job's files and on `spec`, or
 * NULL if nothing is substituted. The job becomes private if a --var goes into it. */
const struct node *variables_resolve(struct task *task, struct job *job, const struct node *spec);
