/* An upgrade that fails halfway, or one that forgets the carry-over, leaves a workload on a new and empty
 * claim. A comparison would take that claim for the one with the data. These functions give the sides as they
 * were before the move. */
#pragma once

#include "change/compare.h"

/* Takes out of the dump what an apply did after the old manifests, where that took a workload off a claim
 * which still exists. It warns of each claim that the workload is taken to leave again, and returns whether
 * it changed the dump. */
bool rewind_failed_upgrade(struct findings *findings, struct sides *sides);

/* The claim that has the data, to which the users of another claim go back. */
struct claim_return {
    struct str name;
    bool replaces_claim; /* it also takes the other claim's place in the release */
};

/* `returns` leads from KEY(namespace, name) of a claim that was applied to its struct claim_return. The
 * applied side and the dump are changed as if the move had never been. */
void rewind_returns(struct arena *arena, struct sides *sides, const struct dict *returns);
