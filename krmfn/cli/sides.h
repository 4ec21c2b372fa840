/* The old side of a change, for plan and for carry-over. */
#pragma once

#include "change/compare.h"
#include "cli/run.h"

/* Checks that `who` has an applier and an old side, and reads --from. Call it once the scene is set. */
bool sides_read(struct run *run, const char *who, struct sides *sides);
/* Says in the errors from index `from` on which side they are about, such as "the old manifests (--from)". */
void sides_name_errors(struct run *run, size_t from, const char *side);
/* Reports input that holds no object and no empty list, as a renderer that failed leaves it. */
bool sides_require_objects(struct run *run, const struct input *input, const char *remedy);
