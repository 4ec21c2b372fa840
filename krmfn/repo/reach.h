/* Which files and objects a unit can read, though it was not rendered: because that failed, or because the
 * change at hand may not reach it. Whatever is in doubt can be read. */
#pragma once

#include "repo/changed.h"

/* Adds to the inputs of a unit that was not examined all the files that its render can read. Call it once,
 * when the graph is finished. */
void reach_complete_inputs(struct task *task);
/* Whether one of the words stands in what its render is given. The list ends in NULL. */
bool reach_mentions(const struct task *task, const char *const *words);
/* Whether a variable in the text, with the letters that touch it, may become the name or a part of it. */
bool reach_may_spell(const struct task *task, struct str text, struct str name);
/* Whether the unit's files, or what they make, may refer to an object or a chart of this name. */
bool reach_may_name(const struct task *task, struct str name);
/* Whether a change that is not among the unit's inputs may still alter what it applies: by way of a release
 * that it hides, or of a reference whose name is unknown. */
bool reach_is_touched(const struct task *task, const struct changed *changed);
