/* Makes new manifests fit the cluster that runs the old ones: a field that would be rejected keeps its old
 * value, and a workload stays on its claims.
 *
 * It edits the input before the other rules see it, so a pin finds a claim under the name that it keeps. But
 * the old side has been through those rules, so each step compares it with what they make of the input so
 * far. No step promises success: the check cannot-carry looks at the end result. */
#pragma once

#include "change/compare.h"
#include "edit/edit.h"

extern const rule_list carry_rules;

struct carry {
    struct arena *arena;
    struct findings *findings;
    const struct policy *policy;
    const struct snapshot *input; /* as it was read */
    bool can_add;                 /* an object that is added becomes part of the same release */
    const char *memory;           /* the value of CLAIMPIN_CARRY_OVER for carry_remember, or NULL */
    const char *lasting;          /* tells the user why no later run needs the flag, or NULL */

    struct notes drafts; /* from an object as it is written to its struct carried */
    VEC(struct carried *) all;
    struct table services_by_label; /* filled when it is first needed */
    bool has_failed;
};

/* The steps, in their order. */
void carry_claims(struct carry *carry, const struct comparison *comparison);
/* Returns whether a claim keeps a field. It may then no longer fit its PV, so that the other rules do not pin
 * it as they did; carry_pins keeps what they wrote. */
bool carry_fields(struct carry *carry, const struct comparison *comparison);
void carry_pins(struct carry *carry, const struct comparison *comparison);
/* Writes `memory` on each claim and each workload that has one, where the next run will find it. */
void carry_remember(struct carry *carry);
/* Warns of the claims that a workload has left in the end result, where that is no error. */
void carry_report_unmounted(struct carry *carry, const struct comparison *result);
/* Says so if nothing was edited, since the user may then have named the wrong old side. */
void carry_mention_idle(const struct carry *carry, const char *commit);

/* The input with the edits so far. An edited object has the one that was read as its `original`. */
const struct snapshot *carry_snapshot(struct carry *carry);
/* Puts the edits at the front of the list of an analysis that was built on the last snapshot. */
void carry_record(const struct carry *carry, struct analysis *analysis);
