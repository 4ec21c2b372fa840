#include "guard/memory.h"

#include "carry/rewind.h"
#include "checks/check.h"
#include "kube/names.h"
#include "repo/files/data.h"

extern const struct check check_cannot_carry;

enum memory memory_of(struct arena *arena, const struct revision *revision)
{
    struct documents documents = {0};
    if (str_contains(revision->manifest, CLAIMPIN_CARRY_OVER))
        data_parse(arena, source_new(arena, "the release", revision->manifest), &documents);
    for (size_t i = 0; i < documents.len; i++) {
        const struct node *value =
            NODE_AT(&documents.at[i].root, "metadata", "annotations", CLAIMPIN_CARRY_OVER);
        if (value)
            return data_is_true(value) ? MEMORY_CARRIED : MEMORY_ENDED;
    }
    return MEMORY_NONE;
}

/* Whether a revision that remembers nothing may follow one whose wish still holds. */
static bool may_hide_wish(const struct revision *revision, const struct revision *base)
{
    return revision->number > base->number || revision->was_ever_carried ||
           str_starts(revision->description, "Rollback to ");
}

enum memory memory_recall(struct helm *helm, const char *release, const struct revision *last,
                          const struct revision *base, struct revision *witness)
{
    *witness = *last;
    enum memory memory = memory_of(helm->arena, witness);
    while (!memory && witness->number > 1 && may_hide_wish(witness, base)) {
        size_t number = witness->number - 1;
        if (number != base->number && !revision_await(revision_request(helm, release, number), witness))
            return MEMORY_NONE;
        /* --history-max leaves a gap after the deployed revision. */
        if (number == base->number || (number > base->number && !witness->number))
            *witness = *base;
        memory = memory_of(helm->arena, witness);
    }
    return memory;
}

static bool is_discarded(const struct policy *policy, const struct object *claim)
{
    for (size_t i = 0; i < policy->discards.len; i++)
        if (str_equal(policy->discards.at[i].name, claim->id.name) &&
            !texts_differ(policy->discards.at[i].namespace, claim->id.namespace))
            return true;
    return false;
}

static bool is_terminating(const struct object *claim)
{
    return NODE_AT(claim->root, "metadata", "deletionTimestamp");
}

/* Whether the release has renamed a claim to this one, and has since let go of it. */
static bool was_renamed_to(const struct helm *helm, const char *release, const struct sides *sides,
                           const struct object *claim)
{
    return object_annotation(claim, CLAIMPIN_CARRIED_FOR) &&
           str_is(node_text(object_annotation(claim, HELM_RELEASE_NAME)), release) &&
           str_equal(node_text(object_annotation(claim, HELM_RELEASE_NAMESPACE)), helm->namespace) &&
           !snapshot_find(sides->applied, KIND_CLAIM, claim->id.namespace, claim->id.name) &&
           !snapshot_find(sides->next, KIND_CLAIM, claim->id.namespace, claim->id.name);
}

/* The name of the claim that the users of `claim` have moved to in `since`, or an empty text. */
static struct str moved_to(const struct comparison *since, const struct object *claim)
{
    const struct change *change = since ? comparison_claim(since, claim->id.namespace, claim->id.name) : NULL;
    for (size_t i = 0; change && !change->next_user && i < change->relocations.len; i++)
        if (change->relocations.at[i].claim)
            return change->relocations.at[i].claim->id.name;
    return STR("");
}

static void ask_which(struct helm *helm, const struct object *left, const struct object *other,
                      bool is_deleted)
{
    const char *left_path = object_path(helm->arena, left);
    const char *other_path = object_path(helm->arena, other);
    findings_add(helm->findings, &check_cannot_carry.rule, ERROR, object_place(left),
                 "has the data that was carried over, but plain Helm has since moved the release to %s, "
                 "which started empty. Which claim do you want to keep?",
                 other_path)
        ->remedy =
        str_format(helm->arena,
                   "To go back to %s, pass --discard %s; copy any newer data first, since that claim "
                   "is %s. To stay on %s, pass --discard %s.",
                   left_path, other_path, is_deleted ? "deleted" : "no longer mounted", other_path, left_path)
            .ptr;
}

enum memory memory_find_left_claims(struct helm *helm, const char *release, const struct comparison *since,
                                    struct sides *sides, struct policy *policy)
{
    struct arena *arena = helm->arena;
    enum memory memory = MEMORY_NONE;
    struct dict returns = {0};
    struct objects applied = {0};
    for (size_t i = 0; i < sides->applied->index.all.len; i++)
        VEC_PUSH(arena, applied, sides->applied->index.all.at[i]);
    for (size_t i = 0; sides->live && i < sides->live->of[KIND_CLAIM].len; i++) {
        const struct object *left = sides->live->of[KIND_CLAIM].at[i];
        struct claim_return back = {left->id.name, was_renamed_to(helm, release, sides, left)};
        struct str namespace = left->id.namespace;
        struct str name = back.replaces_claim ? node_text(object_annotation(left, CLAIMPIN_CARRIED_FOR))
                                              : moved_to(since, left);
        if (!name.len || is_terminating(left))
            continue;
        const struct object *other = snapshot_find(sides->live, KIND_CLAIM, namespace, name);
        const struct object *old = snapshot_find(sides->applied, KIND_CLAIM, namespace, name);
        const struct object *next = snapshot_find(sides->next, KIND_CLAIM, namespace, name);
        if (!old && !next)
            continue;
        if (is_discarded(policy, left)) {
            memory = memory ? memory : MEMORY_ENDED;
        } else if (other && !is_discarded(policy, other)) {
            ask_which(helm, left, other, back.replaces_claim || !next);
        } else {
            memory = MEMORY_CARRIED;
            dict_add(arena, &returns, KEY(namespace, name), arena_copy(arena, &back, sizeof back));
            if (!old && back.replaces_claim)
                VEC_PUSH(arena, applied, next);
            struct succession move = {{NOWHERE, namespace, left->id.name}, {NOWHERE, namespace, name}};
            if (next)
                VEC_PUSH(arena, policy->successions, arena_copy(arena, &move, sizeof move));
        }
    }
    if (memory == MEMORY_CARRIED) {
        sides->applied = snapshot_with(sides->applied, &applied);
        rewind_returns(arena, sides, &returns);
    }
    return memory;
}
