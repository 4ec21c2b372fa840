#include "carry/rewind.h"

#include "carry/draft.h"
#include "kube/lifetime.h"
#include "yaml/draft.h"

struct rewinder {
    struct findings *findings;
    const struct sides *sides;
    struct notes earlier; /* from an object of the dump to what it was, or to the rewinder if it was not */
};

static const struct object *counterpart(const struct snapshot *side, const struct object *object)
{
    return snapshot_find(side, object->kind, object->id.namespace, object->id.name);
}

static const struct object *mounted(const struct snapshot *side, const struct object *workload, size_t index)
{
    struct str name = pod_volume_claim(node_item(workload->volumes, index));
    return name.len ? snapshot_find(side, KIND_CLAIM, workload->id.namespace, name) : NULL;
}

static const struct object *with_text(struct arena *arena, const struct object *object, struct path path,
                                      struct str text)
{
    struct node root = *node_flatten(arena, object->root);
    draft_set(arena, &root, &path, value_string(arena, text));
    return object_with_root(arena, object, root);
}

static bool are_of_one_release(const struct object *a, const struct object *b)
{
    struct str name = node_text(object_annotation(a, HELM_RELEASE_NAME));
    return name.len && str_equal(name, node_text(object_annotation(b, HELM_RELEASE_NAME))) &&
           str_equal(node_text(object_annotation(a, HELM_RELEASE_NAMESPACE)),
                     node_text(object_annotation(b, HELM_RELEASE_NAMESPACE)));
}

bool claim_is_discarded(const struct policy *policy, const struct object *claim)
{
    for (size_t i = 0; i < policy->discards.len; i++) {
        const struct claim_name *name = &policy->discards.at[i];
        if (str_equal(name->name, claim->id.name) && !texts_differ(name->namespace, claim->id.namespace))
            return true;
    }
    return false;
}

bool claim_is_wanted(const struct policy *policy, const struct object *claim)
{
    return !claim_is_discarded(policy, claim) && !object_is_terminating(claim) &&
           !object_is(claim, "Pending");
}

/* A claim in the dump that the applied workload mounts and `live` does not, or NULL. */
static const struct object *find_left_claim(const struct rewinder *rewinder, const struct object *applied,
                                            const struct object *live)
{
    const struct snapshot *dump = rewinder->sides->live;
    struct arena scratch = {0};
    struct notes in_use = {0};
    const struct object *left = NULL;
    for (size_t i = 0; i < node_items(live->volumes); i++)
        if (mounted(dump, live, i))
            notes_put(&scratch, &in_use, mounted(dump, live, i), &scratch);
    for (size_t i = 0; !left && i < node_items(applied->volumes); i++) {
        struct str name = pod_volume_claim(node_item(applied->volumes, i));
        const struct object *claim =
            name.len ? snapshot_find(dump, KIND_CLAIM, live->id.namespace, name) : NULL;
        left = claim && !notes_get(&in_use, claim) && claim_is_wanted(rewinder->sides->policy, claim) ? claim
                                                                                                      : NULL;
    }
    arena_free(&scratch);
    return left;
}

/* Whether the upgrade made an object of the dump. `witness` is one that the old manifests have put there. The
 * old manifests may be those of the failed upgrade, and only the objects' age then tells which came first. */
static bool is_newly_made(const struct sides *sides, const struct object *object,
                          const struct object *witness)
{
    if (!object || counterpart(sides->applied, object))
        return false;
    struct str made = TEXT_AT(object->root, "metadata", "creationTimestamp");
    struct str first = TEXT_AT(witness->root, "metadata", "creationTimestamp");
    int order = made.len && made.len == first.len ? memcmp(made.ptr, first.ptr, made.len) : 0;
    if (!sides->is_deployed && order < 0)
        return false;
    return counterpart(sides->next, object) ||
           ((sides->is_deployed || order > 0) && are_of_one_release(object, witness));
}

/* Somebody who mounts a claim of their own by hand, as after a restore, means it. */
static bool is_moved_by_hand(const struct sides *sides, const struct object *applied,
                             const struct object *live, const struct object *left)
{
    for (size_t i = 0; i < node_items(live->volumes); i++) {
        const struct node *volume = node_item(live->volumes, i);
        const struct object *claim = mounted(sides->live, live, i);
        const struct node *before =
            node_item(applied->volumes, workload_find_volume(applied, TEXT_AT(volume, "name")));
        if (claim && !str_equal(pod_volume_claim(before), claim->id.name) &&
            !counterpart(sides->applied, claim) && !is_newly_made(sides, claim, left))
            return true;
    }
    return false;
}

static void hide_new_claims(struct rewinder *rewinder, const struct object *live,
                            const struct object *witness)
{
    struct arena *arena = rewinder->findings->arena;
    for (size_t i = 0; i < node_items(live->volumes); i++) {
        const struct object *claim = mounted(rewinder->sides->live, live, i);
        if (!is_newly_made(rewinder->sides, claim, witness) ||
            !notes_add(arena, &rewinder->earlier, claim, rewinder))
            continue;
        findings_add(rewinder->findings, &rule_claim_kept, WARNING, object_place(claim),
                     "counts as empty: an upgrade that did not finish put %s on it",
                     subject_title(arena, &live->id))
            ->remedy = "The claim stays in the cluster. If it has newer data, copy that over, or give up the "
                       "old claim with --discard.";
    }
}

static bool rewind_mounts(struct rewinder *rewinder, const struct object *applied, const struct object *live)
{
    struct arena *arena = rewinder->findings->arena;
    const struct object *left = find_left_claim(rewinder, applied, live);
    if (!left || is_moved_by_hand(rewinder->sides, applied, live, left))
        return false;
    struct path pod = kind_pod_path(live->kind);
    struct path spec = PATH_UNDER(pod, "spec");
    struct node root = *node_flatten(arena, live->root);
    draft_set(arena, &root, &spec, node_flatten(arena, path_get(applied->root, &spec)));
    notes_put(arena, &rewinder->earlier, live, (void *)object_with_root(arena, live, root));
    hide_new_claims(rewinder, live, left);
    return true;
}

/* NULL if the workload has no container of this name. */
static const struct node *image_of(const struct object *workload, struct str name)
{
    const struct node *containers = NODE_AT(pod_spec(workload), "containers");
    for (size_t i = 0; i < node_items(containers); i++)
        if (str_equal(TEXT_AT(node_item(containers, i), "name"), name))
            return NODE_AT(node_item(containers, i), "image");
    return NULL;
}

/* An image that the failed upgrade brought may never have started, so a retry is judged against the deployed
 * image. The new image may also have rewritten the files, so the way back is judged against the new one. */
static void rewind_images(struct rewinder *rewinder, const struct object *applied, const struct object *live)
{
    struct arena *arena = rewinder->findings->arena;
    const struct object *next = counterpart(rewinder->sides->next, applied);
    const struct node *containers = NODE_AT(pod_spec(live), "containers");
    const struct object *earlier = live;
    for (size_t i = 0; next && i < node_items(containers); i++) {
        struct str name = TEXT_AT(node_item(containers, i), "name");
        struct str deployed = node_text(image_of(applied, name));
        struct path container = path_index(PATH_UNDER(kind_pod_path(live->kind), "spec", "containers"), i);
        if (texts_differ(deployed, node_text(image_of(live, name))) &&
            texts_differ(deployed, node_text(image_of(next, name))))
            earlier = with_text(arena, earlier, PATH_UNDER(container, "image"), deployed);
    }
    if (earlier != live)
        notes_put(arena, &rewinder->earlier, live, (void *)earlier);
}

/* Of a workload that is renamed: an object of the dump that shows whose release it is, or NULL. */
static const struct object *find_witness(const struct rewinder *rewinder, const struct object *applied)
{
    const struct sides *sides = rewinder->sides;
    const struct object *claim = find_left_claim(rewinder, applied, &(struct object){applied->id});
    const struct object *live = counterpart(sides->live, applied);
    if (counterpart(sides->next, applied) || !(claim || node_items(applied->templates)))
        return NULL;
    return live ? live : claim;
}

/* A workload that exists is no newcomer, and would never be taken for another's successor. */
static void hide_newcomers(struct rewinder *rewinder, const struct object *witness)
{
    const struct sides *sides = rewinder->sides;
    for (size_t i = 0; i < sides->next->index.all.len; i++) {
        const struct object *next = sides->next->index.all.at[i];
        const struct object *live = kind_is_workload(next->kind) ? counterpart(sides->live, next) : NULL;
        if (is_newly_made(sides, live, witness) && are_of_one_release(live, witness)) {
            notes_put(rewinder->findings->arena, &rewinder->earlier, live, rewinder);
            hide_new_claims(rewinder, live, witness);
        }
    }
}

bool rewind_failed_upgrade(struct findings *findings, struct sides *sides)
{
    struct rewinder rewinder = {findings, sides};
    const struct object *witness = NULL;
    if (!sides->live || !sides->applied || sides->live->lock) /* a lock may be of any age */
        return false;
    for (size_t i = 0; i < sides->applied->index.all.len; i++) {
        const struct object *applied = sides->applied->index.all.at[i];
        const struct object *live = counterpart(sides->live, applied);
        if (!kind_is_workload(applied->kind))
            continue;
        if (live && !rewind_mounts(&rewinder, applied, live) && sides->is_deployed)
            rewind_images(&rewinder, applied, live);
        witness = witness ? witness : find_witness(&rewinder, applied);
    }
    if (witness)
        hide_newcomers(&rewinder, witness);
    if (!rewinder.earlier.used)
        return false;
    struct objects objects = {0};
    for (size_t i = 0; i < sides->live->index.all.len; i++) {
        const struct object *now = sides->live->index.all.at[i];
        const void *earlier = notes_get(&rewinder.earlier, now);
        if (earlier != &rewinder)
            VEC_PUSH(findings->arena, objects, earlier ? earlier : now);
    }
    sides->live = snapshot_with(sides->live, &objects);
    return true;
}

static const struct snapshot *rename_in(struct arena *arena, const struct snapshot *side,
                                        const struct dict *returns, bool is_dump)
{
    struct objects objects = {0};
    for (size_t i = 0; i < side->index.all.len; i++) {
        const struct object *object = side->index.all.at[i];
        struct str namespace = object->id.namespace;
        const struct claim_return *own =
            object->kind == KIND_CLAIM ? dict_get(returns, KEY(namespace, object->id.name)) : NULL;
        for (size_t k = 0; k < node_items(object->volumes); k++) {
            const struct claim_return *back =
                dict_get(returns, KEY(namespace, pod_volume_claim(node_item(object->volumes, k))));
            struct path volume = path_index(workload_volumes_path(object), k);
            if (back)
                object = with_text(arena, object, PATH_UNDER(volume, "persistentVolumeClaim", "claimName"),
                                   back->name);
        }
        if (!own || !own->replaces_claim)
            VEC_PUSH(arena, objects, object);
        else if (!is_dump)
            VEC_PUSH(arena, objects, with_text(arena, object, PATH("metadata", "name"), own->name));
    }
    return snapshot_with(side, &objects);
}

void rewind_returns(struct arena *arena, struct sides *sides, const struct dict *returns)
{
    sides->applied = rename_in(arena, sides->applied, returns, false);
    sides->live = rename_in(arena, sides->live, returns, true);
}
