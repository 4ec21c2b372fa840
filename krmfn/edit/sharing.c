#include "edit/sharing.h"

#include "appliers/applier.h"
#include "edit/ordinals.h"
#include "edit/unpinned.h"
#include "kube/colocation.h"
#include "kube/names.h"

/* Of a claim's users, how many are tried as a partner on the same node. */
enum { MAX_PARTNERS = 100 };

const struct object *mount_claim(const struct analysis *analysis, const struct workload *workload,
                                 const struct mount *mount)
{
    if (mount->claim)
        return mount->claim->state.object;
    return snapshot_find(analysis->scene.live, KIND_CLAIM, workload->state.object->id.namespace, mount->name);
}

static const struct object *volume_of(const struct analysis *analysis, const struct object *object)
{
    const struct claim *claim = state_of(analysis, object);
    if (claim && claim->pair && claim->pair->volume)
        return claim->pair->volume->state.object;
    if (claim && claim->pair && claim->pair->live_volume)
        return claim->pair->live_volume;
    return snapshot_volume_of(analysis->scene.live, claim && claim->state.live ? claim->state.live : object);
}

static bool is_never_contested(const struct analysis *analysis, const struct object *claim)
{
    const struct object *volume = volume_of(analysis, claim);
    if (volume)
        return volume_is_never_contested(volume->root);
    struct str name = claim->terms->has_class ? claim->terms->class : analysis->default_class;
    const struct object *class = analysis_find_class(analysis, name);
    const struct volume *free = free_volume_of_class(analysis, name);
    return class_is_never_contested(name, class ? class->root : NULL) ||
           (free && volume_is_never_contested(free->state.object->root));
}

/* A local volume ties a pod to its node, whichever of its claims is asked about. */
static bool is_held_by_a_volume(const struct analysis *analysis, const struct workload *workload)
{
    struct mount mount;
    for (size_t at = 0; workload_next_mount(analysis, workload, &at, &mount);) {
        const struct object *claim = mount_claim(analysis, workload, &mount);
        if (claim && is_never_contested(analysis, claim))
            return true;
    }
    return false;
}

static bool allows_one_pod(const struct terms *terms)
{
    return terms->access == READ_WRITE_ONCE_POD;
}

bool workload_can_share(const struct analysis *analysis, const struct workload *workload,
                        const struct terms *terms)
{
    const struct object *object = workload->state.object;
    return !allows_one_pod(terms) && (pod_only_node(object).len || pods_follow_alike(object, object) ||
                                      is_held_by_a_volume(analysis, workload));
}

/* What a controller made is not counted beside that controller. */
static bool keeps_running(const struct workload *workload)
{
    const struct object *object = workload->state.object;
    if (object->kind == KIND_JOB || object->kind == KIND_CRON_JOB || !workload->replicas)
        return false;
    return !NODE_AT(object->root, "metadata", "ownerReferences") && !object_is_hook(object) &&
           !str_in(TEXT_AT(pod_spec(object), "restartPolicy"), KEYS("Never", "OnFailure"));
}

/* A StatefulSet uses the claims of its ordinals without naming them. An affinity to one of its pods may go by
 * labels that the controller adds, so any on the host name is taken to be one. */
static void add_user(const struct analysis *analysis, struct dict *users, const struct workload *workload,
                     const struct object *claim)
{
    struct key key = {.numbers = {(uintptr_t)claim}};
    const struct object *object = workload->state.object;
    struct ordinal ordinal = ordinal_find(analysis, object->id.namespace, claim->id.name);
    if (ordinal.is_in_range && ordinal.set->replicas && !dict_find(users, key) &&
        !pods_follow_alike(object, object))
        dict_add(analysis->arena, users, key, ordinal.set);
    dict_add(analysis->arena, users, key, workload);
}

static const struct link *users_of(const struct analysis *analysis, const struct object *claim)
{
    struct dict **users = &analysis->lookups->users_by_claim;
    size_t count = *users ? 0 : analysis->workloads.len;
    if (!*users)
        *users = NEW(analysis->arena, struct dict);
    for (size_t i = 0; i < count; i++) {
        const struct workload *workload = analysis->workloads.at[i];
        struct mount mount;
        for (size_t at = 0; workload_next_mount(analysis, workload, &at, &mount);) {
            const struct object *mounted = mount_claim(analysis, workload, &mount);
            if (mounted && keeps_running(workload))
                add_user(analysis, *users, workload, mounted);
        }
    }
    return dict_find(*users, (struct key){.numbers = {(uintptr_t)claim}});
}

/* Two copies of a workload, as in the folders of two clusters, are one. */
static bool is_same(const struct workload *a, const struct workload *b)
{
    return a->state.object->kind == b->state.object->kind &&
           str_equal(a->state.object->id.name, b->state.object->id.name);
}

static bool has_partner(const struct workload *workload, const struct link *users)
{
    const struct object *a = workload->state.object;
    struct str node = pod_only_node(a);
    for (size_t tried = 0; users && tried < MAX_PARTNERS; users = users->next, tried++) {
        const struct object *b = ((const struct workload *)users->value)->state.object;
        if (!is_same(workload, users->value) &&
            ((node.len && str_equal(node, pod_only_node(b))) || pod_follows(a, b) || pod_follows(b, a) ||
             pods_follow_alike(a, b)))
            return true;
    }
    return false;
}

/* A hook that runs before the first pods or after the last meets none of them. */
static bool is_task_beside_others(const struct workload *workload)
{
    const struct object *object = workload->state.object;
    struct str hooks = node_text(object_annotation(object, HELM_HOOK));
    bool meets_pods = !hooks.len;
    for (struct str hook; str_next_field(&hooks, &hook);)
        meets_pods |= !str_in(hook, KEYS("pre-install", "post-delete"));
    return (object->kind == KIND_JOB || object->kind == KIND_CRON_JOB) && meets_pods && workload->replicas &&
           !NODE_AT(object->root, "metadata", "ownerReferences") &&
           !str_is(TEXT_AT(object->root, "spec", "suspend"), "true");
}

const struct workload *task_competitor(const struct analysis *analysis, const struct workload *task,
                                       const struct object *claim)
{
    if (!is_task_beside_others(task))
        return NULL;
    const struct object *object = task->state.object;
    const struct link *users = users_of(analysis, claim);
    struct ordinal ordinal = ordinal_find(analysis, object->id.namespace, claim->id.name);
    struct link set = {ordinal.set};
    if (!users && ordinal.is_in_range && ordinal.set->replicas)
        users = &set;
    if (!users || allows_one_pod(claim->terms))
        return users ? users->value : NULL;
    /* An affinity to a pod of a StatefulSet may go by labels that the controller adds. */
    bool follows_set = ordinal.is_in_range && pods_follow_alike(object, object);
    return follows_set || is_never_contested(analysis, claim) || has_partner(task, users) ? NULL
                                                                                          : users->value;
}

const struct workload *workload_competitor(const struct analysis *analysis, const struct workload *workload,
                                           const struct object *claim)
{
    const struct link *users = users_of(analysis, claim);
    const struct link *link = users;
    bool is_exclusive = allows_one_pod(claim->terms);
    while (link && is_same(link->value, workload))
        link = link->next;
    if (!link || !keeps_running(workload) ||
        (!is_exclusive && (is_never_contested(analysis, claim) || has_partner(workload, users))))
        return NULL;
    const struct workload *other = link->value;
    bool other_tells =
        link != users && state_is_ours(&other->state) && (is_exclusive || !has_partner(other, users));
    return other_tells ? NULL : other;
}
