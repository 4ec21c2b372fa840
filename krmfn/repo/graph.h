/* Walks from the entry to every unit that it leads to. */
#pragma once

#include "repo/task.h"

struct walk {
    struct graph *graph;             /* the latest pass */
    const struct rendered *manifest; /* of the entry, or NULL */
    const struct unit *first;        /* the entry as it was first rendered */
};

/* These two return false after reporting. walk_start renders the entry. walk_on goes on until every task is
 * done, and may be called again after a task was woken. */
bool walk_start(struct walk *walk, struct renderer *renderer, struct tree *tree);
bool walk_on(struct walk *walk);
struct repo walk_finish(struct walk *walk);
