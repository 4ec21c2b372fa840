/* What mounts each claim. */
#include "claims/inventory_steps.h"
#include "kube/workload.h"

static void add_mount(struct inventory *inventory, struct claim_record *record, struct claim_mount mount)
{
    VEC_PUSH(inventory->arena, record->mounts, mount);
}

static void follow(struct inventory *inventory, const struct object *from, struct str claim,
                   struct claim_mount mount)
{
    const struct item *item = inventory_item(inventory, inventory_written_claim(inventory, from, claim));
    const struct claim_record *record =
        item ? record_of(item) : inventory_claim(inventory, from->id.namespace, claim);
    if (record)
        add_mount(inventory, (struct claim_record *)record, mount);
    if ((!record || !record_owner(record)) && from->origin == ORIGIN_INPUT && !item)
        VEC_PUSH(inventory->arena, inventory->unmade,
                 (struct custom_mount){from->id.namespace, claim, mount.kind, mount.name});
}

/* A claim template beats a pod volume of the same name. */
static void follow_workload(struct inventory *inventory, const struct object *workload)
{
    for (size_t i = 0; i < node_items(workload->volumes); i++) {
        const struct node *volume = node_item(workload->volumes, i);
        struct str name = TEXT_AT(volume, "name");
        if (pod_volume_claim(volume).len && workload_find_template(workload, name) == NOT_FOUND)
            follow(inventory, workload, pod_volume_claim(volume),
                   (struct claim_mount){workload->id.kind, workload->id.name, workload, name});
    }
}

static void follow_custom_resources(struct inventory *inventory, const struct snapshot *side,
                                    enum origin origin)
{
    for (size_t i = 0; side && i < side->custom_mounts.len; i++) {
        const struct custom_mount *mount = &side->custom_mounts.at[i];
        struct object from = {.id.namespace = str_or(mount->namespace, inventory->stock.policy->namespace),
                              .origin = origin};
        follow(inventory, &from, mount->claim, (struct claim_mount){mount->kind, mount->name});
    }
}

void inventory_find_mounts(struct inventory *inventory)
{
    for (size_t i = 0; i < inventory->claims.len; i++) {
        struct claim_record *record = inventory->claims.at[i];
        const struct item *maker = record->maker;
        const struct object *set = maker && maker->manifest ? maker->manifest : maker ? maker->live : NULL;
        if (maker)
            add_mount(inventory, record,
                      (struct claim_mount){maker->id.kind, maker->id.name, record->template.len ? set : NULL,
                                           record->template});
    }
    for (size_t i = 0; i < inventory->items.len; i++) {
        const struct item *item = inventory->items.at[i];
        if (kind_is_workload(item->kind) && (item->manifest || item->owner))
            follow_workload(inventory, item->manifest ? item->manifest : item->live);
    }
    follow_custom_resources(inventory, inventory->stock.manifests, ORIGIN_INPUT);
    follow_custom_resources(inventory, inventory->stock.with, ORIGIN_ELSEWHERE);
}
