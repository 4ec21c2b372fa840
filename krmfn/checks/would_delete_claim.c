/* What leaves a release is deleted, and a provisioned volume goes with its claim. */
#include "checks/check.h"
#include "edit/appliers.h"

static void check_refused(const struct check_context *context, const struct workload *workload)
{
    for (const struct move *move = workload->moves; move; move = move->next) {
        const struct claim *old = move->old_claim;
        if (!old || move->request->chart_claim != CHART_CLAIM_DROP)
            continue;
        struct place place = object_place(old->state.object);
        const char *title = check_title(context, workload->state.object);
        if (old->mounts || old->pin)
            check_report(context, ERROR, place, "cannot be dropped for %s: %s", title,
                         old->mounts ? "another workload or volume still mounts it" : "it is pinned")
                ->remedy = "Move its other users too, or use chartClaim: keep.";
        else if (old->is_kept)
            check_report(context, ERROR, place,
                         "cannot be dropped for %s: another entry says chartClaim: keep", title)
                ->remedy = "Give the entries that leave this claim the same chartClaim.";
    }
}

static void check_marker(const struct check_context *context, const struct object_state *state,
                         enum applier applier)
{
    if (!applier_keeps(applier, state->live))
        check_report(context, ERROR, object_place(state->object),
                     "exists in the cluster without %s, so %s deletes it when it is dropped",
                     applier_keep_marker(applier), applier_name(applier));
}

/* Flux labels all that it applies, so without any marks it is suspected only if the policy names no other. */
static unsigned suspects(const struct check_context *context, const struct object *live)
{
    unsigned marks = protectors_by_marks(live);
    unsigned protect = context->policy->protect ? context->policy->protect : PROTECT_HELM;
    return marks ? marks : protect == PROTECT_FLUX ? protect : protect & ~(unsigned)PROTECT_FLUX;
}

/* Whether the applier deletes a claim that has no marker. */
static bool prunes(const struct object_state *state, enum applier applier)
{
    struct owner owner = state_owner(state, applier);
    return applier_removes(&owner, NULL, &(struct object){0}, REMOVAL_PRUNE, &(struct applier_facts){0})
        .deletes;
}

static void check_dropped(const struct check_context *context, const struct claim *claim)
{
    const struct object_state *state = &claim->state;
    if (!state_is_dropped(state))
        return;
    enum applier applier = state_applier(context->analysis, state);
    if (!prunes(state, applier))
        return;
    if (!state->live)
        check_report(context, WARNING, object_place(state->object),
                     "leaves the stream, so %s deletes it if it exists", applier_name(applier));
    else if (applier_is_known(applier))
        check_marker(context, state, applier);
    for (size_t i = 0; state->live && !applier_is_known(applier) && i < PROTECTOR_COUNT; i++)
        if (suspects(context, state->live) >> i & 1)
            check_marker(context, state, protectors[i]);
}

const struct check check_would_delete_claim = {
    .rule = {.id = "would-delete-claim",
             .summary = "chartClaim: drop takes a claim out of the release",
             .explanation =
                 "Helm, Flux and Argo CD delete what leaves the manifests, and a dynamically made volume "
                 "goes with "
                 "its claim. It is an error while a workload still mounts the claim, another entry says "
                 "chartClaim: keep, or --live shows it without the keep marker of its own applier. That is "
                 "the one "
                 "in appliedBy, else the one whose marks the live claim has, else those in protect.",
             .remedy =
                 "Apply once with chartClaim: keep and with the applier in protect, and drop it after that."},
    .on_claim = check_dropped,
    .on_workload = check_refused,
};
