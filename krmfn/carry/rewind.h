/* An upgrade that fails halfway, or one that forgets the carry-over, leaves a workload on a new and empty
 * claim. A comparison would take that claim for the one with the data. These functions give the sides as they
 * were before the move. */
#pragma once

#include "change/compare.h"

bool claim_is_discarded(const struct policy *policy, const struct object *claim);
/* Whether a claim of the dump may hold data that a workload should go back to. */
bool claim_is_wanted(const struct policy *policy, const struct object *claim);

/* Takes out of the dump what an apply did after the old manifests, where that took a workload off a claim
 * which still exists. It warns of each claim that the workload is taken to leave again, and returns whether
 * it changed the dump. With `is_deployed`, it also takes out the images that the apply brought. */
bool rewind_failed_upgrade(struct findings *findings, struct sides *sides);

/* The claim that has the data, to which the users of another claim go back. */
struct claim_return {
    struct str name;
    bool replaces_claim; /* it also takes the other claim's place in the release */
};

/* `returns` leads from KEY(namespace, name) of a claim that was applied to its struct claim_return. The
 * applied side and the dump are changed as if the move had never been. */
void rewind_returns(struct arena *arena, struct sides *sides, const struct dict *returns);
