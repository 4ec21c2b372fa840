/* For a controller that selects objects by their labels, and so cannot ask for them by name. */
#pragma once

#include "repo/task.h"

struct listing {
    const struct piece **at;
    size_t len, cap;
};

/* The objects of one namespace that `is_wanted` accepts, sorted by name. The task waits until every other
 * unit has gone as far as it can. The objects count among the task's inputs. */
struct listing task_list(struct task *task, struct str namespace, bool (*is_wanted)(const struct node *root));
void listing_sort(struct listing *listing);
