/* A pod stays Pending until every claim that it mounts exists. */
#include "checks/check.h"
#include "claims/inventory.h"
#include "edit/ordinals.h"

static struct str near_claim(const struct check_context *context, struct str name)
{
    const struct analysis *analysis = context->analysis;
    const struct objects *live = &context->live->of[KIND_CLAIM];
    struct near_names **names = &analysis->lookups->claim_names;
    if (!*names) {
        *names = NEW(context->arena, struct near_names);
        for (size_t i = 0; i < analysis->claims.len; i++)
            near_add(context->arena, *names, analysis->claims.at[i]->state.object->id.name);
        for (size_t i = 0; i < live->len; i++)
            near_add(context->arena, *names, live->at[i]->id.name);
    }
    return near_find(context->arena, *names, name);
}

static const char *hint_of(const struct check_context *context, struct str name, struct str near)
{
    if (!near.len)
        return analysis_hint(context->analysis, KIND_CLAIM, name);
    if (str_equal(near, name))
        return "; another namespace has a claim of that name";
    return str_format(context->arena, "; the closest is %.*s", SV(near)).ptr;
}

static bool exists_elsewhere(const struct check_context *context, const struct object *workload,
                             struct str name)
{
    struct query query = {KIND_CLAIM, workload->id.namespace, .name = name};
    const struct claim_record *record =
        context->inventory ? inventory_claim(context->inventory, query.namespace, name) : NULL;
    return (record && record->made) || text_is_unknown(name) || text_is_unknown(query.namespace) ||
           index_follow(&context->analysis->sight, workload, KIND_CLAIM, name).object ||
           index_find(&context->live->index, query).object ||
           ordinal_find(context->analysis, query.namespace, name).is_in_range;
}

/* A claim that is out of sight is normal, unless the policy seems to mistype it or the cluster lacks it too.
 */
static void check_mounts(const struct check_context *context, const struct workload *workload)
{
    const struct object *object = workload->state.object;
    bool is_listed = context->analysis->dump_lists_claims;
    struct mount mount;
    for (size_t at = 0;
         (is_listed || workload->moves) && workload_next_mount(context->analysis, workload, &at, &mount);) {
        if (mount.claim || !(is_listed || mount.move) || exists_elsewhere(context, object, mount.name))
            continue;
        struct str near = near_claim(context, mount.name);
        if (is_listed || near.len)
            check_report(context, WARNING, object_place(object), "the claim %.*s is not in sight%s%s",
                         SV(mount.name), is_listed ? " or in the cluster" : "",
                         hint_of(context, mount.name, near));
    }
}

const struct check check_claim_missing = {
    .rule =
        {.id = "claim-missing",
         .summary = "A workload mounts a claim that may not exist",
         .explanation =
             "A claim that is out of sight is normal. It is reported when --live lacks it too, and when an "
             "existingClaims entry has nearly the name of a claim in sight. The pod stays Pending until "
             "there is such a claim.",
         .remedy = "Check the name, or have claimpin add the claim: pin it with create: true."},
    .on_workload = check_mounts,
};
