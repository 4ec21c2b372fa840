/* One change takes the protection away, and the next one deletes the data without a word. */
#include "appliers/applier.h"
#include "change/operated.h"
#include "checks/changes.h"

static void check_volume(const struct check_context *context, const struct change *change)
{
    for (size_t i = 0; i < change->fields.len; i++) {
        const struct field_change *field = &change->fields.at[i];
        if (path_ends_in(&field->path, "persistentVolumeReclaimPolicy") &&
            !volume_is_reclaimed(change->old->root) && volume_is_reclaimed(change->next->root))
            check_report(context, WARNING, change->place,
                         "persistentVolumeReclaimPolicy changes from Retain to %s, so its data goes when its "
                         "claim does",
                         describe_value(context->arena, field->new))
                ->remedy = "Keep persistentVolumeReclaimPolicy: Retain.";
    }
}

static void report_dropped_marker(const struct check_context *context, const struct change *change)
{
    enum applier applier = change->next_owner->applier;
    enum severity severity = loss_severity(change, WARNING);
    const char *marker = applier_keep_marker(applier);
    const char *owner = owner_title(context->arena, change->next_owner);
    if (applier_keeps(applier, change->applied))
        check_report(context, severity, change->place,
                     "no longer has %s, so %s deletes it when it leaves the manifests", marker, owner);
    else
        check_report(context, severity, change->place,
                     "moves to %s, which ignores its keep marker and deletes it when it leaves the manifests",
                     owner)
            ->remedy = str_format(context->arena, "Give it %s; protectClaims: all does.", marker).ptr;
}

static void check_marker(const struct check_context *context, const struct change *change)
{
    enum applier applier = change->next_owner->applier;
    if (applier_keeps(applier, change->next) || applier_skips_update(applier, change->next, change->old))
        return;
    if (change_drops_marker(change))
        report_dropped_marker(context, change);
    else if (!context->comparison->sides.applied && applier_keeps(applier, change->old))
        check_report(context, NOTICE, change->place,
                     "has a keep marker only in the cluster, and loses it if %s wrote it",
                     applier_name(applier));
    else if (change->applied && change->kind != KIND_NAMESPACE && !change->owner->prunes &&
             change->next_owner->prunes)
        check_report(context, loss_severity(change, WARNING), change->place,
                     "has no keep marker, and prune changes from false to true for %s",
                     owner_title(context->arena, change->next_owner))
            ->remedy = "Give it a keep marker: protectClaims: all does.";
}

static void check_set(const struct check_context *context, const struct change *change)
{
    for (const char *const *when = KEYS("whenDeleted", "whenScaled");
         node_items(change->next->templates) && *when; when++)
        if (set_deletes_claims(context->policy, change->next, *when) &&
            !set_deletes_claims(context->policy, change->old, *when))
            check_report(context, WARNING, change->place,
                         "persistentVolumeClaimRetentionPolicy.%s changes from Retain to Delete, so its "
                         "claims go with their pods",
                         *when)
                ->remedy = "Keep Retain there, unless the claims hold nothing of value.";
}

static void check_operated(const struct check_context *context, const struct change *claim)
{
    const struct operated *operated = claim->operated;
    const struct subject *resource = &operated->resource->id;
    if (operated->lowering && operated->speaks_for_series && !claim->deletion)
        check_report(context, loss_severity(claim, WARNING), claim->place,
                     "after the change to %.*s/%.*s, %s", SV(resource->kind), SV(resource->name),
                     operated->lowering)
            ->remedy = str_format(context->arena, "Unless the claim holds nothing of value, %s.",
                                  operated->keep_by ? operated->keep_by : "take the change back")
                           .ptr;
}

static void check_change(const struct check_context *context, const struct change *change)
{
    if (change->operated)
        check_operated(context, change);
    if (!change->old || !change->next || change->is_gone || change->deletion ||
        context->comparison->sides.only_updates)
        return;
    if (change->kind == KIND_VOLUME)
        check_volume(context, change);
    else if (change->kind == KIND_STATEFUL_SET)
        check_set(context, change);
    else if (change->kind == KIND_CLAIM || change->holds_claims)
        check_marker(context, change);
}

const struct check check_retention_lowered = {
    .rule = {.id = "retention-lowered",
             .summary = "The change takes a protection off the data",
             .explanation = "A PV goes from Retain to Delete, or pruning is turned on. A claim loses its "
                            "keep marker, or so does its Namespace or the resource from which an operator "
                            "makes it. Or a StatefulSet or an operator starts to delete its claims. Nothing "
                            "is lost now, but a later change can lose the data.",
             .remedy = "Keep the marker; protectClaims: all writes it on every claim."},
    .on_change = check_change,
};
