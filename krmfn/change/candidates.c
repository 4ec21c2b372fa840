/* A workload loses claims and gains others, and nothing tells which is which. It must not pass for one that
 * merely drops a claim, or it would start on an empty one. */
#include "change/compare_steps.h"

#define ANY_NAMESPACE STR("*")
/* In place of a sign of kinship: every newcomer has the first, and one that is not read has the second. */
#define ANY_SIGN STR("/any")
#define UNKNOWN_SIGN STR("/unknown")

/* The new claims that no old one leads to, by who mounts them. */
struct gains {
    const struct comparison *comparison;
    struct notes successors; /* the workloads that take an old one's place */
    struct notes kinships;   /* of the versions of workloads that were asked for */
    struct table claims;
    /* The dump lacks the kind of a newcomer, so that one may have mounted any claim that leaves. */
    bool has_unseen_user;
};

/* A pod's claim is succeeded by one of the same pod. */
static size_t pod_of(const struct template_claim *made, bool is_old)
{
    return made->set ? made->ordinal - stateful_set_first_ordinal(is_old ? made->set->old : made->set->next)
                     : 0;
}

static uint64_t key_of_workload(const struct change *workload, size_t pod)
{
    return hash_mix(hash_mix(1, (uintptr_t)workload), pod);
}

/* The workloads that succeed none count as one, for each namespace, owner and sign of kinship. */
static uint64_t key_of_newcomers(struct str namespace, const struct owner *owner, size_t pod, struct str sign)
{
    return hash_mix(str_hash(str_hash(str_hash(2, namespace), owner->id.name), sign), pod);
}

static const struct kinship *kinship_of(struct gains *gains, const struct object *workload)
{
    struct arena *arena = gains->comparison->arena;
    if (!notes_get(&gains->kinships, workload)) {
        struct kinship kinship = workload_kinship(arena, workload);
        notes_put(arena, &gains->kinships, workload, arena_copy(arena, &kinship, sizeof kinship));
    }
    return notes_get(&gains->kinships, workload);
}

static void add_newcomer(struct gains *gains, const struct change *claim, struct str sign)
{
    struct arena *arena = gains->comparison->arena;
    size_t pod = pod_of(&claim->next_made, false);
    const struct owner *owner = (claim->next_user ? claim->next_user : claim)->next_owner;
    table_add(arena, &gains->claims, key_of_newcomers(claim->id.namespace, owner, pod, sign), claim);
    table_add(arena, &gains->claims, key_of_newcomers(ANY_NAMESPACE, owner, pod, sign), claim);
}

/* `user` is NULL for an object of a kind that is not read. */
static void add_gain(struct gains *gains, struct change *claim, const struct change *user)
{
    struct arena *arena = gains->comparison->arena;
    if (!claim || !change_is_new_claim(claim) || claim->predecessors)
        return;
    if (notes_get(&gains->successors, user)) {
        table_add(arena, &gains->claims, key_of_workload(user, pod_of(&claim->next_made, false)), claim);
    } else if (user == claim->next_user) {
        const struct sides *sides = &gains->comparison->sides;
        gains->has_unseen_user |= !sides->applied && !(user && snapshot_has(sides->live, user->kind));
        const struct kinship *kinship =
            user ? kinship_of(gains, user->next) : &(struct kinship){{UNKNOWN_SIGN}, 1};
        add_newcomer(gains, claim, ANY_SIGN);
        for (size_t i = 0; i < kinship->len; i++)
            add_newcomer(gains, claim, kinship->signs[i]);
    }
}

/* A claim's own `next_user` is one of the workloads that mount it. These are the others. */
static void add_shared_gains(struct gains *gains, const struct change *workload)
{
    for (size_t i = 0; i < node_items(workload->next->volumes); i++) {
        struct str name = pod_volume_claim(node_item(workload->next->volumes, i));
        struct change *claim = name.len ? comparison_mounted(gains->comparison, workload->next, name) : NULL;
        if (claim && claim->next_user != workload)
            add_gain(gains, claim, workload);
    }
}

/* Of a claim whose workload has a successor. */
static const struct link *gains_of_users(const struct gains *gains, const struct change *claim)
{
    const struct link *found = NULL;
    for (size_t i = 0; i < claim->relocations.len; i++) {
        const struct relocation *relocation = &claim->relocations.at[i];
        if (relocation->claim)
            return NULL;
        if (!found && relocation->type == ONTO_NOTHING)
            found = table_find(&gains->claims,
                               key_of_workload(relocation->successor, pod_of(&claim->made, true)));
    }
    return found;
}

/* An object that names no namespace may be in any. */
static uint64_t key_of_leaver(const struct gains *gains, const struct change *claim, struct str sign)
{
    const struct owner *owner = (claim->user ? claim->user : claim)->owner;
    size_t pod = pod_of(&claim->made, true);
    uint64_t key = key_of_newcomers(str_or(claim->id.namespace, ANY_NAMESPACE), owner, pod, sign);
    return table_find(&gains->claims, key) ? key : key_of_newcomers(STR(""), owner, pod, sign);
}

/* The rarest sign says most: a release's name is on all of its workloads, and a component's on one. */
static const struct link *gains_of_kin(struct gains *gains, const struct change *claim)
{
    const struct kinship *kinship = kinship_of(gains, claim->user->old);
    uint64_t rarest = key_of_leaver(gains, claim, UNKNOWN_SIGN);
    for (size_t i = 0; i < kinship->len; i++) {
        uint64_t key = key_of_leaver(gains, claim, kinship->signs[i]);
        size_t count = table_count(&gains->claims, key);
        size_t least = table_count(&gains->claims, rarest);
        if (count && (!least || count < least))
            rarest = key;
    }
    return table_find(&gains->claims, rarest);
}

static void find_among_newcomers(struct gains *gains, struct change *claim)
{
    const struct link *all = table_find(&gains->claims, key_of_leaver(gains, claim, ANY_SIGN));
    claim->candidates = all && claim->user ? gains_of_kin(gains, claim) : all;
    claim->stranger = all && !claim->candidates ? all->value : NULL;
}

static bool leaves_unmounted(const struct change *claim)
{
    bool is_put_back = claim->next && object_as_written(claim->next)->origin == ORIGIN_CREATED;
    return (change_leaves(claim) || is_put_back) && !claim->next_user;
}

void changes_find_candidates(struct comparison *comparison)
{
    struct gains gains = {comparison};
    for (size_t i = 0; i < comparison->changes.len; i++)
        if (comparison->changes.at[i]->successor)
            notes_put(comparison->arena, &gains.successors, comparison->changes.at[i]->successor, &gains);
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        if (change->next_user || change->next_custom_user)
            add_gain(&gains, change, change->next_user);
        else if (notes_get(&gains.successors, change))
            add_shared_gains(&gains, change);
    }
    for (size_t i = 0; gains.claims.used && i < comparison->changes.len; i++) {
        struct change *claim = comparison->changes.at[i];
        if (claim->kind != KIND_CLAIM || !claim->old || claim->named_successor || claim->custom_move)
            continue;
        claim->candidates = gains_of_users(&gains, claim);
        if (!claim->candidates && !(claim->user && claim->user->successor) &&
            (change_is_unused(claim) || (gains.has_unseen_user && leaves_unmounted(claim))))
            find_among_newcomers(&gains, claim);
    }
}
