/* Where a cluster starts. Its applier was set up by hand, so the repository may or may not describe it. */
#pragma once

#include "repo/task.h"

/* Sets the owner, and the function that renders it. `first` is the entry as it was first rendered, or NULL.
 */
void entry_prepare(struct task *task, const struct unit *first);
/* What applies the entry is often in it, as flux-system is. Its patches and variables count, so the entry
 * is then rendered again, as that. NULL if the graph's first unit holds no such object. */
const struct rendered *entry_manifest(struct graph *graph);
/* Call it when all units are there. An Application further down may have taken the entry's folder over, as
 * when Argo CD manages itself. Those objects are then that Application's alone. */
void entry_finish(struct graph *graph);
