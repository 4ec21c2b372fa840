/* An applier deletes what leaves the manifests, and a provisioned volume goes with its claim. */
#include "checks/check.h"
#include "edit/appliers.h"
#include "policy/expendable.h"

static bool is_kept(enum applier applier, const struct object *object)
{
    return applier_keeps(applier, object) && applier_keeps_on_uninstall(applier, object);
}

/* The first applier that may delete it: its own if that is known, else each that the policy protects from. */
static const struct applier_rules *find_threat(const struct check_context *context, enum applier own,
                                               const struct object *object)
{
    if (applier_is_known(own))
        return applier_keep_marker(own) && !is_kept(own, object) ? applier_rules(own) : NULL;
    for (size_t i = 0; i < PROTECTOR_COUNT; i++)
        if (context->policy->protect >> i & 1 && !is_kept(protectors[i], object))
            return applier_rules(protectors[i]);
    return NULL;
}

static void check_object(const struct check_context *context, const struct object_state *state,
                         const char *loss)
{
    if (context->policy->protect_claims != PROTECT_ALL_CLAIMS)
        return;
    enum applier own = state_declared_applier(context->analysis, state);
    const struct applier_rules *before = find_threat(context, own, state->object);
    if (!before)
        return;
    const struct applier_rules *after = find_threat(context, own, state_edited(context->analysis, state));
    const struct applier_rules *threat = after ? after : before;
    struct finding *finding =
        check_hazard(context, !after, object_place(state->object), "lacks %s, so %s can delete %s",
                     threat->full_marker, threat->name, loss);
    if (after && object_annotation(state->object, after->marker_key))
        finding->remedy = "Change the annotation's value by hand: claimpin changes no value that is there.";
    else if (after)
        finding->remedy = "Write the marker by hand, or add the applier to protect. claimpin edits no object "
                          "that is skipped or encrypted.";
}

static void check_claim(const struct check_context *context, const struct claim *claim)
{
    const struct object *object = claim->state.object;
    if (!claim->is_dropped && !claim_is_expendable(context->policy, object->id.namespace, object->id.name,
                                                   NODE_AT(object->root, "metadata")))
        check_object(context, &claim->state, "it");
}

static void check_namespace(const struct check_context *context, const struct namespace_state *namespace)
{
    if (namespace->holds_claims)
        check_object(context, &namespace->state, "it with the claims in it");
}

static void check_resource(const struct check_context *context, const struct object_state *resource)
{
    check_object(context, resource, "it with the claims that its operator made");
}

const struct check check_unprotected = {
    .rule = {.id = "unprotected",
             .summary = "A claim, or an object that would take it along, has no keep marker",
             .explanation =
                 "It is reported under protectClaims: all, for claims, for the Namespaces that hold them, "
                 "and for resources whose operator deletes their claims. The applier deletes the object when "
                 "it leaves "
                 "the manifests, and a provisioned volume is deleted with its claim. A marker counts "
                 "only once it has been applied.",
             .remedy = "Run claimpin fix or the filter with this policy, and apply the result. With "
                       "appliedBy, only that applier's marker is asked for."},
    .on_claim = check_claim,
    .on_namespace = check_namespace,
    .on_resource = check_resource,
};
