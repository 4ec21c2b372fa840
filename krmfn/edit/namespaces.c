/* Which Namespaces hold claims. No marker saves a claim whose Namespace is deleted. */
#include "catalog/operators/request.h"
#include "edit/steps.h"
#include "kube/overlay.h"
#include "policy/expendable.h"

struct homes {
    struct arena *arena;
    struct texts names;
    struct texts folders; /* of holders whose namespace is unknown, and so may be any beside them */
    struct notes overlays;
    bool has_unknown;
};

static void add_home(struct homes *homes, struct str namespace, struct str folder,
                     const struct overlays *overlays)
{
    bool is_known = namespace.len || overlays_moving(overlays, STR(""));
    texts_add(homes->arena, &homes->names, namespace);
    overlays_add_namespaces(homes->arena, overlays, &homes->names, &homes->overlays);
    if (!is_known)
        texts_add(homes->arena, &homes->folders, folder);
    homes->has_unknown |= !is_known;
}

static bool has_claims(const struct analysis *analysis, const struct object *object)
{
    struct mount mount;
    size_t at = 0;
    if (object->kind == KIND_CLAIM)
        return !object_is_expendable(analysis->policy, object);
    for (size_t i = 0; i < node_items(object->templates); i++) {
        const struct node *template = node_item(object->templates, i);
        struct str name =
            stateful_set_claim_name(analysis->arena, object, template, stateful_set_first_ordinal(object));
        if (!claim_is_expendable(analysis->policy, object->id.namespace, name, NODE_AT(template, "metadata")))
            return true;
    }
    while (kind_is_workload(object->kind) &&
           workload_next_mount(analysis, state_of(analysis, object), &at, &mount))
        if (mount.claim ? !object_is_expendable(analysis->policy, mount.claim->state.object)
                        : !claim_is_expendable(analysis->policy, object->id.namespace, mount.name, NULL))
            return true;
    return false;
}

static void add_custom_resource(struct homes *homes, const struct snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->others.len; i++) {
        const struct object *resource = snapshot->others.at[i];
        if (resource_has_storage(homes->arena, resource))
            add_home(homes, resource->id.namespace, resource->folder, resource->overlays);
    }
}

static bool is_home(const struct homes *homes, const struct object *namespace)
{
    /* A kustomization's `namespace` renames the Namespace too. */
    if (overlays_set_one_of(namespace->overlays, &homes->names))
        return true;
    return texts_have(&homes->names, namespace->id.name) || (homes->has_unknown && !namespace->folder.len) ||
           texts_have(&homes->folders, namespace->folder) || texts_have(&homes->folders, STR(""));
}

void namespaces_link(struct analysis *analysis)
{
    struct homes homes = {analysis->arena};
    const struct objects *live = &analysis->scene.live->of[KIND_CLAIM];
    if (analysis->policy->protect_claims != PROTECT_ALL_CLAIMS || !analysis->namespaces.len)
        return;
    for (size_t i = 0; i < analysis->sight.all.len; i++) {
        const struct object *object = analysis->sight.all.at[i];
        if (has_claims(analysis, object))
            add_home(&homes, object->id.namespace, object->folder, object->overlays);
    }
    for (size_t i = 0; i < live->len; i++)
        texts_add(analysis->arena, &homes.names, live->at[i]->id.namespace);
    add_custom_resource(&homes, analysis->scene.input);
    add_custom_resource(&homes, analysis->scene.with);
    for (size_t i = 0; i < analysis->namespaces.len; i++)
        analysis->namespaces.at[i]->holds_claims = is_home(&homes, analysis->namespaces.at[i]->state.object);
}
