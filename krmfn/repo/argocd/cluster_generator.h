/* An ApplicationSet's clusters generator, as far as the repository holds the clusters' Secrets. */
#pragma once

#include "repo/task.h"

/* A list with the parameters of each cluster, but for its `values`. `clusters` may be NULL if the task halts.
 */
const struct node *cluster_generator_run(struct task *task, const struct node *clusters);
