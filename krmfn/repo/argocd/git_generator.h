/* An ApplicationSet's git generator: the folders, or the files, that its patterns match. */
#pragma once

#include "repo/task.h"

/* A list with the parameters of each match, but for its `values`. `git` may be NULL if the task halts. */
const struct node *git_generator_run(struct task *task, const struct node *git);
