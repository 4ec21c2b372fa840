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

enum memory memory_recall(struct helm *helm, const char *release, const struct revision *last,
                          const struct revision *base)
{
    enum memory memory = memory_of(helm->arena, last);
    if (!memory && base->number != last->number)
        memory = memory_of(helm->arena, base);
    struct revision undone;
    if (!memory && str_starts(base->description, "Rollback to ") && base->number > 1 &&
        revision_await(revision_request(helm, release, base->number - 1), &undone))
        memory = memory_of(helm->arena, &undone);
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

static bool is_left_behind(const struct helm *helm, const char *release, const struct sides *sides,
                           const struct object *claim)
{
    return object_annotation(claim, CLAIMPIN_CARRIED_FOR) &&
           str_is(node_text(object_annotation(claim, HELM_RELEASE_NAME)), release) &&
           str_equal(node_text(object_annotation(claim, HELM_RELEASE_NAMESPACE)), helm->namespace) &&
           !NODE_AT(claim->root, "metadata", "deletionTimestamp") &&
           !snapshot_find(sides->applied, KIND_CLAIM, claim->id.namespace, claim->id.name) &&
           !snapshot_find(sides->next, KIND_CLAIM, claim->id.namespace, claim->id.name);
}

static void ask_which(struct helm *helm, const struct object *left, const struct object *other)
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
                   "is deleted. To stay on %s, pass --discard %s.",
                   left_path, other_path, other_path, left_path)
            .ptr;
}

enum memory memory_find_left_claims(struct helm *helm, const char *release, struct sides *sides,
                                    struct policy *policy)
{
    struct arena *arena = helm->arena;
    enum memory memory = MEMORY_NONE;
    struct dict renames = {0};
    struct objects applied = {0};
    for (size_t i = 0; i < sides->applied->index.all.len; i++)
        VEC_PUSH(arena, applied, sides->applied->index.all.at[i]);
    for (size_t i = 0; sides->live && i < sides->live->of[KIND_CLAIM].len; i++) {
        const struct object *left = sides->live->of[KIND_CLAIM].at[i];
        if (!is_left_behind(helm, release, sides, left))
            continue;
        struct str namespace = left->id.namespace;
        struct str name = node_text(object_annotation(left, CLAIMPIN_CARRIED_FOR));
        const struct object *other = snapshot_find(sides->live, KIND_CLAIM, namespace, name);
        const struct object *old = snapshot_find(sides->applied, KIND_CLAIM, namespace, name);
        const struct object *next = snapshot_find(sides->next, KIND_CLAIM, namespace, name);
        if (!old && !next)
            continue;
        if (is_discarded(policy, left)) {
            memory = memory ? memory : MEMORY_ENDED;
        } else if (other && !is_discarded(policy, other)) {
            ask_which(helm, left, other);
        } else {
            memory = MEMORY_CARRIED;
            dict_add(arena, &renames, KEY(namespace, name), left);
            if (!old)
                VEC_PUSH(arena, applied, next);
            struct succession move = {{NOWHERE, namespace, left->id.name}, {NOWHERE, namespace, name}};
            if (next)
                VEC_PUSH(arena, policy->successions, arena_copy(arena, &move, sizeof move));
        }
    }
    if (memory == MEMORY_CARRIED) {
        sides->applied = snapshot_with(sides->applied, &applied);
        rewind_renames(arena, sides, &renames);
    }
    return memory;
}
