/* Taking a backup away changes no claim, so nothing else would speak up. */
#include "checks/changes.h"
#include "claims/backup.h"

/* What a part that was not examined applies is unknown, and not-examined has said so. */
static bool is_hidden(const struct comparison *comparison, const struct object *object)
{
    return object && object->owner && comparison_outlook(comparison, object->owner).is_hidden;
}

static bool is_applied(const struct inventory *inventory, const struct object *object)
{
    return inventory_named(inventory, object->id.kind, object->id.namespace, object->id.name);
}

static const char *because(struct arena *arena, const char *reason)
{
    return reason ? str_format(arena, ": %s", reason).ptr : "";
}

static void check_claim(const struct check_context *context, const struct claim_record *old,
                        const struct claim_record *next)
{
    const struct comparison *comparison = context->comparison;
    const struct change *change = comparison_claim(comparison, old->item.id.namespace, old->item.id.name);
    const struct backup_answer *before = record_backup(comparison->before, old);
    if (!before->backup || (change && (change->deletion || change->is_hidden)) ||
        is_hidden(comparison, before->backed_up_by))
        return;
    const struct backup_answer *after = record_backup(comparison->after, next);
    enum severity severity = change ? loss_severity(change, WARNING) : WARNING;
    if (!after->backup)
        check_report(context, severity, next->item.place, "loses its last backup, %s%s", before->backup,
                     because(context->arena, after->no_backup));
    else if (before->store && before->store->origin == ORIGIN_INPUT && !after->store &&
             !is_hidden(comparison, before->store) && strcmp(before->backup, after->backup) == 0 &&
             !is_applied(comparison->after, before->store))
        check_report(context, severity, next->item.place,
                     "loses its last backup, %s: that backup writes to %.*s/%.*s, which the change removes",
                     before->backup, SV(before->store->id.kind), SV(before->store->id.name));
    else if (before->restore && !after->restore && !is_hidden(comparison, before->restored_by))
        check_report(context, severity, next->item.place,
                     "loses its restore, %s, so a new cluster no longer fills it from its backup%s",
                     before->restore, because(context->arena, after->no_restore))
            ->remedy = "Keep the restore, and point it at what the claim's backup writes to. If somebody is "
                       "to restore the claim by hand, waive backup-lost.";
}

/* A stream may hold a backup and leave its claim to another applier. It is a warning if a mount shows that
 * the claim is still in use. */
static void check_unseen_claims(const struct check_context *context, const struct item *backup)
{
    const struct comparison *comparison = context->comparison;
    struct backup_references references = backup_references_of(context->arena, backup->manifest);
    for (size_t i = 0; i < references.len; i++) {
        const struct backup_reference *target = &references.at[i];
        struct subject id = {str_of(target->kind), target->namespace, target->name};
        const struct change *claim = comparison_claim(comparison, id.namespace, id.name);
        bool is_mounted = claim && claim->old && (claim->next_user || claim->next_custom_user);
        if (!str_is(id.kind, kind_name(KIND_CLAIM)) ||
            inventory_claim(comparison->after, id.namespace, id.name) ||
            (!is_mounted && (claim || comparison_sees_every_claim(comparison))) ||
            (claim && claim->deletion) ||
            unseen_claim_backup(comparison->before, backup->owner, id).backed_up_by != backup->manifest)
            continue;
        bool has_backup = is_mounted ? record_backup(comparison->after, record_of(claim->item))->backup
                                     : unseen_claim_backup(comparison->after, backup->owner, id).backup;
        if (!has_backup)
            check_report(
                context, is_mounted ? loss_severity(claim, WARNING) : NOTICE, backup->place,
                "no longer backs up the claim %.*s, which is not in sight and may have no other backup",
                SV(id.name));
    }
}

static void check_comparison(const struct check_context *context, const struct comparison *comparison)
{
    if (!comparison->after)
        return;
    for (size_t i = 0; i < comparison->before->items.len; i++) {
        const struct item *item = comparison->before->items.at[i];
        if (item->kind == KIND_OTHER && item->owner && item->manifest &&
            !is_hidden(comparison, item->manifest))
            check_unseen_claims(context, item);
    }
    for (size_t i = 0; i < comparison->before->claims.len; i++) {
        const struct claim_record *old = comparison->before->claims.at[i];
        const struct item *namesake = inventory_namesake(comparison->after, &old->item);
        const struct claim_record *next =
            namesake ? record_of(namesake)
                     : inventory_claim(comparison->after, old->item.id.namespace, old->item.id.name);
        if (next && (old->item.live || old->item.manifest || old->maker) &&
            (record_owner(next) || !record_owner(old)))
            check_claim(context, old, next);
    }
}

const struct check check_backup_lost = {
    .rule = {.id = "backup-lost",
             .summary = "The change takes a claim's last backup, or its restore, away",
             .explanation = "The claim stays, but what backed it up is removed or paused, or no longer "
                            "covers it. Or the claim was "
                            "filled from its backup on a new cluster, and no longer is. One backup tool may "
                            "take over from another without a warning.",
             .remedy = "Keep the backup. If another one is made elsewhere, name it in the claim's "
                       "annotation " CLAIMPIN_BACKUP "."},
    .on_comparison = check_comparison,
};
