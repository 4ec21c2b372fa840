/* The generators of an ApplicationSet that ask no server: list, git, clusters, and a matrix or merge of
 * those. */
#pragma once

#include "repo/task.h"

/* A list with the parameters of each Application. It is of no use if the task halts. */
const struct node *generator_run(struct task *task, const struct node *generator);
/* The template that it lays over the set's own, or NULL. */
const struct node *generator_template(const struct node *generator);
