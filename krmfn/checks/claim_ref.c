/* A claimRef in a manifest overwrites the one that the controller keeps. The transform of this name removes
 * it. */
#include "checks/check.h"

static void check_pair(const struct check_context *context, const struct pair *pair)
{
    const struct volume *volume = pair->volume;
    if (analysis_may_wipe_refs(context->analysis) && pair->ref_action == REF_REMOVE &&
        TEXT_AT(volume->ref, "name").len && state_is_ours(&volume->state) && !volume->ref_is_stale &&
        !object_annotation_is(volume->state.object, FLUX_SSA, "IfNotPresent"))
        check_hazard(
            context, true, volume_ref_place(volume),
            "has a claimRef, with which server-side apply makes its claim Lost on Kubernetes 1.22 to 1.24");
}

const struct check check_claim_ref = {
    .rule = {.id = "claim-ref",
             .summary = "Take a hand-written claimRef off a volume whose claim is pinned",
             .explanation =
                 "The controller keeps the bound claim's uid in claimRef. On Kubernetes 1.22 to "
                 "1.24, server-side apply replaces the whole field, and the claim goes Lost "
                 "(ClaimMisbound). The claimRef goes when the claim comes out pinned and binds "
                 "without it, unless other claims may ask for the PV's class or the cluster is known to be "
                 "1.25 or later; one with no name always goes. check reports one that could go.",
             .remedy = "Run claimpin fix, or name the cluster's version in the policy (kubernetes) if it is "
                       "1.25 or later."},
    .on_pair = check_pair,
};
