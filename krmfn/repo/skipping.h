/* Leaves units unrendered while a change is not seen to reach them. A unit may be skipped if its render would
 * be given the same in both states, and if nothing that it makes can lead to other files of the checkout.
 * short_way.h drives this. */
#pragma once

#include "repo/changed.h"

struct skipping {
    struct changed changed;
    struct dict woken; /* by signature, so that a unit stays awake in both states and in later passes */
};

/* For a task that `is_skipped`. If it may stay so, it is done and has no objects. Otherwise it is no longer
 * dry. */
bool skipping_leaves(struct task *task);

/* Each of these returns whether it has woken a task. */
/* Wakes those that may make an object which another task looks for. */
bool skipping_wake_makers(struct graph *graph);
/* Wakes those that are not skipped, with the same inputs, in the other graph too. */
bool skipping_wake_differing(struct graph *graph, const struct graph *other);
/* Wakes those that may refer to a changed chart or object, or whose chart may make an object that a changed
 * unit lacks. */
bool skipping_wake_users(struct graph *graph);
