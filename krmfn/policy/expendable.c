#include "policy/expendable.h"

#include <fnmatch.h>
#include <stdio.h>

#include "kube/names.h"
#include "kube/selector.h"

static bool name_matches(struct str pattern, struct str name)
{
    char text[256]; /* no valid name is longer */
    return name.len < sizeof text && snprintf(text, sizeof text, "%.*s", SV(name)) >= 0 &&
           fnmatch(pattern.ptr, text, 0) == 0;
}

bool claim_is_expendable(const struct policy *policy, struct str namespace, struct str name,
                         const struct node *metadata)
{
    for (size_t i = 0; i < policy->expendable.len; i++) {
        const struct claim_pattern *pattern = &policy->expendable.at[i];
        if (pattern->selector
                ? selector_matches(pattern->selector, NODE_AT(metadata, "labels"))
                : name_matches(pattern->namespace, namespace) && name_matches(pattern->name, name))
            return true;
    }
    return str_is_any_case(TEXT_AT(metadata, "annotations", CLAIMPIN_EXPENDABLE), "true");
}

bool object_is_expendable(const struct policy *policy, const struct object *claim)
{
    return claim_is_expendable(policy, claim->id.namespace, claim->id.name, NODE_AT(claim->root, "metadata"));
}
