/* What a change to an operator's resource means for one of its claims. */
#pragma once

#include "change/compare.h"

struct operated {
    const struct item *resource;   /* as it is now; of a new claim, as it will be */
    const struct made_claim *next; /* the first claim of its series in the new resource, or NULL */
    bool is_new;
    bool speaks_for_series; /* findings that would be the same for all replicas come from this one */

    /* Paths of the claim. The first is the one that `reaction` answers, if `is_blocked`. */
    struct field_changes fields;
    bool is_blocked; /* Kubernetes or the operator cannot make that edit to a claim that exists */
    enum reaction reaction;
    bool is_refused; /* the new resource is rejected */

    /* What the resource does to the claim, such as "no longer asks for it", or NULL. */
    const char *edit;
    const struct claim_end *end; /* what follows from that */
    /* The protection that the new resource takes off the claim, and how to get it back. Either may be NULL.
     */
    const char *lowering, *keep_by;
    bool is_scaled_away;
    bool is_left;            /* nothing uses the claim after the change */
    const struct item *heir; /* a new resource that takes the place of one that goes, on new claims */
};

/* ACTION_NONE if the resource's change does not touch the claim. Deletions are not its concern. */
enum change_action operated_action(const struct change *claim);
/* "its size changes from 20Gi to 5Gi", or why a part cannot be removed. */
const char *describe_operated_edit(struct arena *arena, const struct change *claim);
/* Why nothing uses the claim any more. */
const char *describe_operated_leaving(struct arena *arena, const struct change *claim);
