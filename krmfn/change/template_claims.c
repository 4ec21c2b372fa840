/* Which claims a StatefulSet's pods have before the change, and which they get. */
#include "change/compare_steps.h"

/* The claims that are left from more replicas matter once their names no longer fit. */
static void add_old(struct comparison *comparison, const struct claim_record *record)
{
    const struct change *set = notes_get(&comparison->by_object, record->maker->object);
    if (!set || !set->old || workload_find_template(set->old, record->template) == NOT_FOUND)
        return;
    bool has_pod = record->ordinal - stateful_set_first_ordinal(set->old) <
                   set_claim_count(set->old, change_old_replicas(set));
    bool stays = set->next && workload_find_template(set->next, record->template) != NOT_FOUND;
    struct change *claim =
        has_pod || (record->item.live && !stays) ? changes_add_record(comparison, record) : NULL;
    if (!claim || !claim->old)
        return;
    claim->made =
        (struct template_claim){set, workload_find_template(set->old, record->template), record->ordinal};
    claim->user = set;
    claim->is_owner_unknown = false;
}

static void add_next(struct comparison *comparison, const struct change *set, size_t template, size_t ordinal)
{
    const struct node *node = node_item(set->next->templates, template);
    struct str name = stateful_set_claim_name(comparison->arena, set->next, node, ordinal);
    struct change *claim = changes_imply_claim(comparison, set, node, name, false);
    claim->next_made = (struct template_claim){set, template, ordinal};
    claim->next_user = set;
}

void changes_add_template_claims(struct comparison *comparison)
{
    size_t count = comparison->changes.len;
    for (size_t i = 0; i < comparison->before->claims.len; i++)
        if (comparison->before->claims.at[i]->template.len)
            add_old(comparison, comparison->before->claims.at[i]);
    for (size_t i = 0; i < count; i++) {
        const struct change *set = comparison->changes.at[i];
        if (set->kind != KIND_STATEFUL_SET || !set->next)
            continue;
        size_t first = stateful_set_first_ordinal(set->next);
        size_t pods = set_claim_count(set->next, change_next_replicas(set));
        for (size_t template = 0; template <node_items(set->next->templates); template ++) {
            for (size_t n = 0; n < pods && n < MAX_ORDINALS; n++)
                add_next(comparison, set, template, first + n);
            if (pods > MAX_ORDINALS)
                add_next(comparison, set, template, first + pods - 1);
        }
    }
}
