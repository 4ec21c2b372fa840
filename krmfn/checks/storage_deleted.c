/* Data can go without any claim that claimpin knows being deleted. */
#include "change/ground.h"
#include "checks/changes.h"

static void check_ground(const struct check_context *context, const struct change *change)
{
    const struct ground *ground = change->ground;
    bool is_loss = ground->destroys_data && (ground->claims.len || ground->is_bucket);
    const char *remedy =
        ground->is_bucket ? "Keep the bucket claim, or give its ObjectBucket the reclaimPolicy Retain first."
                          : "Keep it until the claims have moved to other storage.";
    check_report(context, loss_severity(change, is_loss ? ERROR : WARNING), change->place,
                 "is deleted, and %s: %s", describe_ground(context->arena, ground),
                 describe_deletion(context->arena, change))
        ->remedy = change->kind == KIND_OTHER ? or_discard(context, change, remedy) : remedy;
}

static void check_change(const struct check_context *context, const struct change *change)
{
    if (change->ground)
        check_ground(context, change);
    else if (change_may_delete_claims(change))
        check_report(context, loss_severity(change, WARNING), change->place,
                     "is deleted, and may take the claims that its operator made along: %s; %s",
                     describe_deletion(context->arena, change), change->unseen.reason)
            ->remedy = or_discard(context, change, "Keep it, or set its volumes to Retain first.");
}

const struct check check_storage_deleted = {
    .rule = {.id = "storage-deleted",
             .summary = "The change deletes something that holds or serves data",
             .explanation = "Claims stand on a CSIDriver or a provisioner, and with Rook on a CephCluster, a "
                            "pool or a file system. "
                            "An ObjectBucketClaim takes its bucket along. A resource that asks for storage "
                            "from an operator which "
                            "claimpin does not know may take its claims along. It is an error where data in "
                            "sight is destroyed, and "
                            "otherwise a warning.",
             .remedy = "Keep the object until its data has moved, or give the data up with --discard."},
    .on_change = check_change,
};
