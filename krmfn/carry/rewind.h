/* An upgrade that fails halfway, or one that forgets the carry-over, leaves a workload on a new and empty
 * claim. A comparison would take that claim for the one with the data. These functions give the sides as they
 * were before the move. */
#pragma once

#include "change/compare.h"

/* Takes out of the dump what an apply did after the old manifests, where that took a workload off a claim
 * which still exists. It warns of each claim that the workload is taken to leave again, and returns whether
 * it changed the dump. */
bool rewind_failed_upgrade(struct findings *findings, struct sides *sides);

/* From KEY(namespace, name) of a claim that was applied, to the claim in the dump that has the data. Both
 * sides get the second in the place of the first. */
void rewind_renames(struct arena *arena, struct sides *sides, const struct dict *renames);
/* The same claim under another name. */
const struct object *claim_renamed(struct arena *arena, const struct object *claim, struct str name);
