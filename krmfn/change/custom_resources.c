/* Which claims are mounted by objects of kinds that claimpin does not read. */
#include "change/compare_steps.h"
#include "kube/names.h"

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

void changes_follow_custom_resources(struct comparison *comparison)
{
    const struct snapshot *applied = comparison->sides.applied;
    const struct snapshot *next = comparison->sides.next;
    follow_users(comparison, applied ? &applied->custom_mounts : &(struct custom_mounts){0},
                 &next->custom_mounts);
}
