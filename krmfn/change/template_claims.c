/* A StatefulSet's claims are in no manifest, and hold most of the data. */
#include "change/compare_steps.h"

/* It has the labels of its set's selector, which Argo CD's tracking label is often among. */
static void disown(struct change *claim, const struct change *set)
{
    if (claim && !claim->applied && set->owner->applier == APPLIER_ARGOCD)
        claim->is_owned = false;
}

static void add_old(struct comparison *comparison, const struct change *set, size_t template, size_t ordinal)
{
    const struct node *node = node_item(set->old->templates, template);
    struct str name = stateful_set_claim_name(comparison->arena, set->old, node, ordinal);
    struct change *claim = changes_imply_claim(comparison, set, node, name, true);
    if (!claim->old)
        return;
    claim->made = (struct template_claim){set, template, ordinal};
    claim->user = set;
    claim->is_owner_unknown = false;
    disown(claim, set);
}

static void add_next(struct comparison *comparison, const struct change *set, size_t template, size_t ordinal)
{
    const struct node *node = node_item(set->next->templates, template);
    struct str name = stateful_set_claim_name(comparison->arena, set->next, node, ordinal);
    struct change *claim = changes_imply_claim(comparison, set, node, name, false);
    claim->next_made = (struct template_claim){set, template, ordinal};
    claim->next_user = set;
}

static void add_claims(struct comparison *comparison, const struct change *set, const struct object *version,
                       size_t replicas,
                       void (*add)(struct comparison *, const struct change *, size_t, size_t))
{
    size_t first = stateful_set_first_ordinal(version);
    for (size_t i = 0; i < node_items(version->templates); i++) {
        for (size_t n = 0; n < replicas && n < MAX_ORDINALS; n++)
            add(comparison, set, i, first + n);
        if (replicas > MAX_ORDINALS) /* scaling down takes the last one first */
            add(comparison, set, i, first + replicas - 1);
    }
}

/* A set that is scaled to zero keeps the claims of the pods that it had, of which there was at least one. */
static size_t at_least_one(const struct object *set, size_t replicas)
{
    return replicas || stateful_set_deletes(set, "whenScaled") ? replicas : 1;
}

/* A set that was scaled down has left claims, which matter once their names no longer fit. */
static void add_leftovers(struct comparison *comparison, const struct change *set, size_t replicas)
{
    size_t first = stateful_set_first_ordinal(set->old);
    for (size_t i = 0; i < node_items(set->old->templates); i++) {
        const struct node *template = node_item(set->old->templates, i);
        bool stays = set->next && workload_find_template(set->next, template_name(template)) != NOT_FOUND;
        for (size_t n = replicas; n < MAX_ORDINALS; n++) {
            struct str name = stateful_set_claim_name(comparison->arena, set->old, template, first + n);
            if (!side_find(comparison->sides.live, KIND_CLAIM, set->id.namespace, name).object)
                break;
            if (stays)
                disown(comparison_claim(comparison, set->id.namespace, name), set);
            else
                add_old(comparison, set, i, first + n);
        }
    }
}

void changes_add_template_claims(struct comparison *comparison)
{
    size_t count = comparison->changes.len;
    for (size_t i = 0; i < count; i++) {
        const struct change *set = comparison->changes.at[i];
        if (set->kind != KIND_STATEFUL_SET || !set->old)
            continue;
        size_t replicas = at_least_one(set->old, change_old_replicas(set));
        add_claims(comparison, set, set->old, replicas, add_old);
        add_leftovers(comparison, set, replicas);
    }
    for (size_t i = 0; i < count; i++) {
        const struct change *set = comparison->changes.at[i];
        if (set->kind == KIND_STATEFUL_SET && set->next)
            add_claims(comparison, set, set->next, at_least_one(set->next, change_next_replicas(set)),
                       add_next);
    }
}
