#include "edit/resources.h"

#include "policy/expendable.h"

bool resource_takes_claims(const struct analysis *analysis, const struct made_claims *made)
{
    for (size_t i = 0; i < made->len; i++) {
        const struct made_claim *one = &made->at[i];
        if ((one->with_resource.is_deleted || one->with_resource.races_foreground) &&
            !object_is_expendable(analysis->policy, one->claim))
            return !object_is_expendable(analysis->policy, one->resource);
    }
    return false;
}
