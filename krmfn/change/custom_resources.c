/* The little that can be said of kinds that claimpin does not read: which claims they mount, and that one
 * which makes claims goes. */
#include "change/compare_steps.h"
#include "kube/names.h"

static struct str key_of(struct arena *arena, struct str kind, struct str namespace, struct str name)
{
    return str_format(arena, "%.*s/%.*s/%.*s", SV(kind), SV(namespace), SV(name));
}

static bool is_same_user(const struct custom_mount *a, const struct custom_mount *b)
{
    return str_equal(a->kind, b->kind) && str_equal(a->name, b->name) &&
           !texts_differ(a->namespace, b->namespace);
}

static void follow_users(struct comparison *comparison, const struct custom_mounts *old,
                         const struct custom_mounts *next)
{
    struct table fresh = {0}; /* the mounts of claims that had no such user */
    for (size_t i = 0; i < old->len; i++) {
        struct change *claim = comparison_claim(comparison, old->at[i].namespace, old->at[i].claim);
        if (claim && claim->old)
            claim->custom_user = &old->at[i];
    }
    for (size_t i = 0; i < next->len; i++) {
        struct change *claim = comparison_claim(comparison, next->at[i].namespace, next->at[i].claim);
        if (claim)
            claim->next_custom_user = &next->at[i];
        if (!claim || !claim->custom_user)
            table_add(comparison->arena, &fresh, str_hash(0, next->at[i].name), &next->at[i]);
    }
    for (size_t i = 0; fresh.used && i < comparison->changes.len; i++) {
        struct change *claim = comparison->changes.at[i];
        const struct custom_mount *user = claim->next_custom_user ? NULL : claim->custom_user;
        const struct link *link = user ? table_find(&fresh, str_hash(0, user->name)) : NULL;
        while (link && !is_same_user(link->value, user))
            link = link->next;
        claim->custom_move = link ? link->value : NULL;
    }
}

static void add_leaving_maker(struct comparison *comparison, const struct custom_resource *maker)
{
    struct object *object = object_new(comparison->arena, maker->outline, STR(""), maker->id.kind);
    struct change *change = NEW(comparison->arena, struct change);
    *change = (struct change){KIND_OTHER,
                              maker->id,
                              {maker->source, maker->offset, &change->id},
                              .applied = object,
                              .old = object,
                              .owner = maker->owner ? maker->owner : &comparison->sides.owner,
                              .next_owner = &comparison->sides.owner,
                              .is_owned = true,
                              .maker = maker->maker};
    const struct claim_names *discards = &comparison->sides.policy->discards;
    for (size_t i = 0; i < discards->len; i++)
        change->is_discarded |= str_equal(discards->at[i].name, maker->id.name) &&
                                !texts_differ(discards->at[i].namespace, maker->id.namespace);
    if (change->is_discarded)
        texts_add(comparison->arena, &comparison->discarded_makers, maker->id.name);
    VEC_PUSH(comparison->arena, comparison->changes, change);
}

static void find_leaving_makers(struct comparison *comparison, const struct custom_resources *old,
                                const struct custom_resources *next)
{
    struct arena *arena = comparison->arena;
    struct texts staying = {0};
    for (size_t i = 0; i < next->len; i++) {
        const struct subject *id = &next->at[i].id;
        texts_add(arena, &staying, key_of(arena, id->kind, id->namespace, id->name));
        texts_add(arena, &staying, key_of(arena, id->kind, STR("*"), id->name));
    }
    for (size_t i = 0; i < old->len; i++) {
        const struct subject *id = &old->at[i].id;
        bool is_rendered = old->at[i].owner && old->at[i].maker->is_followed;
        if (!is_rendered &&
            !texts_have(&staying, key_of(arena, id->kind, str_or(id->namespace, STR("*")), id->name)) &&
            !texts_have(&staying, key_of(arena, id->kind, STR(""), id->name)))
            add_leaving_maker(comparison, &old->at[i]);
    }
}

void changes_follow_custom_resources(struct comparison *comparison)
{
    const struct snapshot *applied = comparison->sides.applied;
    const struct snapshot *next = comparison->sides.next;
    follow_users(comparison, applied ? &applied->custom_mounts : &(struct custom_mounts){0},
                 &next->custom_mounts);
    if (applied)
        find_leaving_makers(comparison, &applied->claim_makers, &next->claim_makers);
}
