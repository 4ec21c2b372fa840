/* Data that nobody needs, such as a cache. Losing it fails nothing, and its claim gets no keep marker. */
#pragma once

#include "policy/policy.h"

/* `metadata` holds the labels and annotations of the claim, or of its template. It may be NULL. */
bool claim_is_expendable(const struct policy *policy, struct str namespace, struct str name,
                         const struct node *metadata);
bool object_is_expendable(const struct policy *policy, const struct object *claim);
