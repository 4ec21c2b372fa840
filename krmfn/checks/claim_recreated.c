/* Force answers a rejected change by deleting the claim and making an empty one. */
#include "checks/changes.h"
#include "claims/backup.h"

static void check_change(const struct check_context *context, const struct change *change)
{
    if (change->kind != KIND_CLAIM || change->deletion != DELETED_BY_FORCE)
        return;
    check_report(context, loss_severity(change, ERROR), change->place, "is deleted and made anew, %s: %s%s",
                 change->data == DATA_LOST ? "and its data is lost" : "and loses its volume",
                 describe_deletion(context->arena, change),
                 record_describe_backup(context->comparison->before, record_of(change->item)))
        ->remedy = or_discard(
        context, change, "Take the change back, as --carry-over does, and turn force off for this claim.");
}

const struct check check_claim_recreated = {
    .rule = {.id = "claim-recreated",
             .summary = "Force will delete a claim to get a change through",
             .explanation = "The API server rejects the change, and the applier's force then deletes the "
                            "claim and creates it again. No keep marker prevents that. A volume with the "
                            "policy Retain is Released; any other is wiped.",
             .remedy = "Take the change back, or use --carry-over."},
    .on_change = check_change,
};
