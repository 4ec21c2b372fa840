/* The order in which an inventory is taken. */
#include "claims/inventory_steps.h"

struct claim_record *inventory_assume(struct inventory *inventory, const struct object *claim)
{
    struct claim_record *record = inventory_add_made(inventory, claim, NULL);
    record_find_volume(inventory, record);
    return record;
}

struct inventory *inventory_open(struct arena *arena, struct stock stock)
{
    struct inventory *inventory = NEW(arena, struct inventory);
    *inventory = (struct inventory){arena, stock};
    const struct object *class = default_class_of(stock.manifests, stock.with, stock.live);
    if (class || (stock.live && snapshot_has(stock.live, KIND_STORAGE_CLASS)))
        inventory->default_class = class ? class->id.name : STR("");
    return inventory;
}

/* NULL for a copy in --with of what the manifests have. */
static struct item *add_object(struct inventory *inventory, const struct object *object)
{
    if (object->origin == ORIGIN_DUMP)
        return inventory_add(inventory, NULL, object, NULL);
    const struct object *live = dumped_copy(inventory->stock.live, object);
    if (object->origin != ORIGIN_ELSEWHERE)
        return inventory_add(inventory, object, live, object->owner ? object->owner : inventory->stock.owner);
    const struct link *known = first_of_kind(
        dict_find(&inventory->by_name, KEY(object->id.kind, object->id.name, object->id.namespace)),
        &object->id);
    if (!known || (!((struct item *)known->value)->owner && ((struct item *)known->value)->manifest))
        return inventory_add(inventory, object, live, NULL);
    notes_put(inventory->arena, &inventory->by_object, object, known->value);
    return NULL;
}

static void add_all(struct inventory *inventory, struct makers *makers, const struct objects *objects)
{
    for (size_t i = 0; i < objects->len; i++) {
        const struct object *object = objects->at[i];
        struct item *item = notes_get(&inventory->by_object, object);
        if (!item && object->id.name.len)
            item = add_object(inventory, object);
        if (item && object == (item->manifest ? item->manifest : item->live))
            maker_expand(inventory, makers, item);
    }
}

void inventory_complete(struct inventory *inventory)
{
    const struct snapshot *sides[] = {inventory->stock.manifests, inventory->stock.with,
                                      inventory->stock.live};
    struct makers makers = {0};
    makers_index(inventory, &makers);
    for (size_t i = 0; i < COUNT(sides); i++) {
        if (!sides[i])
            continue;
        add_all(inventory, &makers, &sides[i]->index.all);
        add_all(inventory, &makers, &sides[i]->others);
    }
    makers_link(inventory, &makers);
    inventory->namespaces = dict_find(&inventory->definitions, KEY(STR("Namespace")));
    inventory_find_mounts(inventory);
    inventory_find_volumes(inventory);
}

const struct inventory *inventory_of(struct arena *arena, struct stock stock)
{
    struct inventory *inventory = inventory_open(arena, stock);
    inventory_complete(inventory);
    return inventory;
}
