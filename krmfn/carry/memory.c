/* A release that is carried once must be carried at every upgrade, and people forget a flag. */
#include "carry/draft.h"

static bool holds_storage(const struct object *object)
{
    bool has_claim = object->kind == KIND_CLAIM || node_items(object->templates);
    for (size_t i = 0; !has_claim && i < node_items(object->volumes); i++)
        has_claim = pod_volume_claim(node_item(object->volumes, i)).len;
    return has_claim;
}

void carry_remember(struct carry *carry)
{
    if (!carry->memory)
        return;
    struct path path = PATH("metadata", "annotations", CLAIMPIN_CARRY_OVER);
    const struct objects *all = &carry_snapshot(carry)->index.all;
    for (size_t i = 0; i < all->len; i++) {
        const struct object *object = all->at[i];
        size_t at = 0;
        if (holds_storage(object) && !object_annotation(object, HELM_HOOK) && !object_obstacle(object) &&
            !path_hazard(object->root, &path, &at))
            carried_set_text(carry, carried_of(carry, object), path, str_of(carry->memory),
                             "the release remembers whether it is carried over");
    }
}
