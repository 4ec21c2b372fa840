/* Which files and objects a unit can read, though it was not rendered: because that failed, or because the
 * change at hand may not reach it. Whatever is in doubt can be read. */
#pragma once

#include "repo/changed.h"

/* Adds to the inputs of a unit that was not examined all the files that its render can read. Call it once,
 * when the graph is finished. */
void reach_complete_inputs(struct task *task);
/* Whether the unit's files, or what they make, may refer to an object or a chart of this name. */
bool reach_may_name(const struct task *task, struct str name);
/* Whether a change that is not among the unit's inputs may still alter what it applies: by way of a release
 * that it hides, or of a source that is filled from the checkout. */
bool reach_is_touched(const struct task *task, const struct changed *changed);
