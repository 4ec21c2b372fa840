#include "guard/memory.h"

#include "carry/rewind.h"
#include "change/describe.h"
#include "checks/check.h"
#include "kube/lifetime.h"
#include "kube/names.h"
#include "policy/expendable.h"
#include "repo/files/data.h"

extern const struct check check_cannot_carry, check_claim_abandoned;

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

static bool is_of_release(const struct helm *helm, const char *release, const struct object *claim)
{
    return str_is(node_text(object_annotation(claim, HELM_RELEASE_NAME)), release) &&
           str_equal(node_text(object_annotation(claim, HELM_RELEASE_NAMESPACE)), helm->namespace);
}

/* Whether the release has renamed a claim to this one, and has since let go of it. */
static bool was_renamed_to(const struct helm *helm, const char *release, const struct sides *sides,
                           const struct object *claim)
{
    return object_annotation(claim, CLAIMPIN_CARRIED_FOR) && is_of_release(helm, release, claim) &&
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
        if (!name.len || object_is_terminating(left))
            continue;
        const struct object *other = snapshot_find(sides->live, KIND_CLAIM, namespace, name);
        const struct object *old = snapshot_find(sides->applied, KIND_CLAIM, namespace, name);
        const struct object *next = snapshot_find(sides->next, KIND_CLAIM, namespace, name);
        if (!old && !next)
            continue;
        if (claim_is_discarded(policy, left)) {
            memory = memory ? memory : MEMORY_ENDED;
        } else if (other && !claim_is_discarded(policy, other)) {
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

static const struct change *first_new_claim(const struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        if (change->kind == KIND_CLAIM && change->action == ACTION_CREATE && change->next_user)
            return change;
    }
    return NULL;
}

void memory_report_earlier_install(const struct helm *helm, const char *release,
                                   const struct comparison *comparison, struct findings *findings)
{
    const struct sides *sides = &comparison->sides;
    const struct change *fresh = first_new_claim(comparison);
    for (size_t i = 0; fresh && sides->live && i < sides->live->of[KIND_CLAIM].len; i++) {
        const struct object *left = sides->live->of[KIND_CLAIM].at[i];
        if (!is_of_release(helm, release, left) || !claim_is_wanted(sides->policy, left) ||
            comparison_claim(comparison, left->id.namespace, left->id.name) ||
            snapshot_referrers(sides->live, KIND_DEPLOYMENT, left).len ||
            snapshot_referrers(sides->live, KIND_STATEFUL_SET, left).len ||
            claim_is_expendable(sides->policy, left->id.namespace, left->id.name,
                                NODE_AT(left->root, "metadata")))
            continue;
        findings_add(findings, &check_claim_abandoned.rule, WARNING, object_place(left),
                     "has the data of an earlier install of this release, but %s starts on the empty %s",
                     change_title(helm->arena, fresh->next_user), change_path(helm->arena, fresh))
            ->remedy =
            str_format(helm->arena,
                       "Mount the old claim (often existingClaim). To start without its data, pass "
                       "--discard %s; the claim stays in the cluster.",
                       object_path(helm->arena, left))
                .ptr;
    }
}
