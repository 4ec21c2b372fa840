/* A backup or a restore that cannot work is found out on the day that it is needed. */
#include "checks/check.h"
#include "claims/backup.h"

static bool is_ours(const struct object *object)
{
    return object && object->origin == ORIGIN_INPUT;
}

/* The claims of one StatefulSet share their faults, so `said` keeps each to one finding. */
static void report(const struct check_context *context, struct dict *said, struct backup_faults faults,
                   const struct object *claim)
{
    for (size_t i = 0; i < faults.len; i++) {
        const struct backup_fault *fault = &faults.at[i];
        const struct object *object = fault->object ? fault->object : claim;
        struct key key = {.texts = {str_of(fault->remedy)},
                          .numbers = {(uintptr_t)object, fault->node ? fault->node->start : 0}};
        if (!is_ours(object) || dict_find(said, key))
            continue;
        dict_add(context->arena, said, key, fault);
        struct finding *finding =
            check_report(context, WARNING, object_place_at(object, fault->node), "%s", fault->message);
        finding->remedy = fault->remedy;
        finding->stage = STAGE_AS_IT_STANDS;
    }
}

static void check_inventory(const struct check_context *context, const struct inventory *inventory)
{
    struct dict said = {0};
    for (size_t i = 0; i < inventory->items.len; i++) {
        const struct item *item = inventory->items.at[i];
        const struct claim_record *record = record_of(item);
        if (record)
            report(context, &said, record_backup(inventory, record)->faults,
                   item->manifest || !record->maker ? item->manifest : record->maker->manifest);
        else if (is_ours(item->manifest))
            report(context, &said, backups_examine(inventory_backups(inventory), item->manifest), NULL);
    }
}

const struct check check_backup_broken = {
    .rule =
        {.id = "backup-broken",
         .summary = "A backup or a restore cannot work as it is written",
         .explanation =
             "The objects are valid and are applied without complaint, but the backup copies nothing, or a "
             "new "
             "claim stays Pending, starts empty or gets other data. For example, Velero's annotation names a "
             "claim in place of a pod's volume, or a VolSync destination reads another repository than its "
             "source writes.",
         .remedy = "Follow the finding. claimpin explain --markdown backups lists what each tool needs."},
    .on_inventory = check_inventory,
};
