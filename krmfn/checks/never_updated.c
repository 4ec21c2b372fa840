/* Flux does not update some objects that exist, so a keep marker or Retain in Git protects nothing. */
#include "checks/changes.h"
#include "edit/appliers.h"

static bool says_prune_disabled(const struct object *object)
{
    return object_annotation_is(object, FLUX_PRUNE, "disabled") ||
           str_is_any_case(TEXT_AT(object->root, "metadata", "labels", FLUX_PRUNE), "disabled");
}

static bool says_retain(const struct object *object)
{
    return str_is(TEXT_AT(object->root, "spec", "persistentVolumeReclaimPolicy"), "Retain");
}

/* What the manifest has and the object in the cluster lacks, or NULL. */
static const char *find_gap(const struct object *manifest, const struct object *existing, bool is_kept)
{
    bool lacks_marker = says_prune_disabled(manifest) && !is_kept;
    if (says_retain(manifest) && volume_is_reclaimed(existing->root))
        return lacks_marker ? "Retain and prune: disabled" : "Retain";
    return lacks_marker ? "prune: disabled" : NULL;
}

static void check_object(const struct check_context *context, const struct object_state *state)
{
    const struct object *live = state->live;
    enum applier applier = state_applier(context->analysis, state);
    /* Of the appliers that the policy protects from, the first is the one that skips updates. */
    applier = applier_is_known(applier) ? applier : protectors[0];
    bool may_skip = context->policy->ssa == SSA_IF_NOT_PRESENT ||
                    context->policy->reconcile == RECONCILE_DISABLED ||
                    applier_skips_update(applier, state->object, live);
    if (!may_skip || state_is_dropped(state) || (context->analysis->scene.has_dump && !live))
        return;
    /* Without a dump, the cluster is taken to have what the input had. */
    const struct object *existing = live ? live : state->object;
    bool is_kept = live ? applier_keeps(applier, live) : says_prune_disabled(existing);
    const struct object *edited = state_edited(context->analysis, state);
    const char *cause = applier_skips_update(applier, edited, live);
    const char *gap = cause ? find_gap(edited, existing, is_kept) : NULL;
    if (gap && !live)
        check_remark(context, NOTICE, object_place(state->object),
                     "if it exists already, %s will not reach it: under %s Flux does not update it", gap,
                     cause);
    if (!gap || !live)
        return;
    bool is_so_already =
        applier_skips_update(applier, state->object, live) && find_gap(state->object, live, is_kept);
    check_report(context, WARNING, object_place(state->object),
                 "%s will not reach it in the cluster: under %s Flux does not update it", gap, cause)
        ->stage = is_so_already ? STAGE_BOTH : STAGE_EDITED;
}

static void check_claim(const struct check_context *context, const struct claim *claim)
{
    check_object(context, &claim->state);
}

static void check_volume(const struct check_context *context, const struct volume *volume)
{
    if (state_is_ours(&volume->state))
        check_object(context, &volume->state);
}

static void check_namespace(const struct check_context *context, const struct namespace_state *namespace)
{
    if (namespace->holds_claims)
        check_object(context, &namespace->state);
}

/* The protection that the change adds to a manifest, or NULL. */
static const char *find_added(const struct change *change)
{
    enum applier applier = change->next_owner->applier;
    if (change->kind == KIND_VOLUME && supply_retains(change->next) && !supply_retains(change->applied) &&
        !supply_retains(change->old))
        return "Retain";
    bool is_added = applier_keeps(applier, change->next) && !applier_keeps(applier, change->applied) &&
                    !applier_keeps(applier, change->old);
    return is_added && (change->kind == KIND_CLAIM || change->holds_claims) ? applier_keep_marker(applier)
                                                                            : NULL;
}

static void check_change(const struct check_context *context, const struct change *change)
{
    const char *added =
        change->applied && change->old && change->next && !change->deletion ? find_added(change) : NULL;
    if (!added || context->comparison->sides.only_updates)
        return;
    const char *unreleased = comparison_outlook(context->comparison, change->owner).unreleased;
    if (change_skipped_by(change))
        check_report(context, loss_severity(change, WARNING), change->place,
                     "gets %s, which will not reach the cluster: under %s, %s does not update the object",
                     added, change_skipped_by(change), applier_name(change->next_owner->applier));
    else if (unreleased)
        check_report(context, loss_severity(change, WARNING), change->place,
                     "gets %s, which will not reach the cluster: %s", added, unreleased)
            ->remedy = "Raise the chart's version, or set reconcileStrategy: Revision in the HelmRelease.";
}

const struct check check_never_updated = {
    .rule = {.id = "never-updated",
             .summary = "Flux will not bring a keep marker or Retain to an object that exists",
             .explanation =
                 "Under ssa: IfNotPresent, ssa: Ignore or reconcile: disabled, Flux leaves an existing "
                 "object as it is. It prunes by what the cluster has, so the protection in Git is none. "
                 "The same holds for a chart in Git whose version stays. It is a warning when --live shows "
                 "the gap, and in plan when the change adds the protection.",
             .remedy =
                 "Set it in the cluster once: kubectl annotate with " FLUX_PRUNE "=disabled, and kubectl "
                 "patch for a PV's persistentVolumeReclaimPolicy."},
    .on_claim = check_claim,
    .on_volume = check_volume,
    .on_namespace = check_namespace,
    .on_change = check_change,
};
