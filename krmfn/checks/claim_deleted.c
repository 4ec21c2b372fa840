/* A claim that is deleted takes its data along, unless its volume is set to Retain. */
#include "checks/changes.h"
#include "claims/backup.h"

static const char *fate(const struct check_context *context, const struct change *change)
{
    if (change->data != DATA_RELEASED)
        return change->data == DATA_LOST ? " with its data" : "";
    if (!change->volume)
        return ", and its class retains the data, if the class had Retain when the volume was made";
    return str_format(context->arena, ", and %.*s retains the data", SV(change->volume->id.name)).ptr;
}

static void check_change(const struct check_context *context, const struct change *change)
{
    if (change->kind != KIND_CLAIM || !change->deletion || change->deletion == DELETED_BY_FORCE)
        return;
    const char *users = describe_users(context->arena, change);
    check_report(context, loss_severity(change, change->data == DATA_RELEASED ? WARNING : ERROR),
                 change->place, "is deleted%s: %s%s%s%s", fate(context, change),
                 describe_deletion(context->arena, change), users ? "; " : "", users ? users : "",
                 record_describe_backup(context->comparison->before, record_of(change->item)))
        ->remedy = or_discard(context, change, advice_on_deletion(context, change));
}

const struct check check_claim_deleted = {
    .rule = {.id = "claim-deleted",
             .summary = "The change deletes a claim",
             .explanation = "It leaves the manifests without its applier's keep marker, its release or "
                            "Namespace goes, it is a hook, or its StatefulSet's retention policy takes it. A "
                            "provisioned volume goes with its claim. It is a warning if the volume is known "
                            "to retain the data, and a notice for a claim in --discard.",
             .remedy = "Keep the claim in the manifests, or use --carry-over."},
    .on_change = check_change,
};
