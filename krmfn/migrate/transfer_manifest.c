/* A claim that the script makes must be the one that the applier would have made. It has no volumeName or
 * class of the script's own, since the applier's next apply would take that off and be rejected. */
#include <assert.h>

#include "appliers/applier.h"
#include "kube/names.h"
#include "migrate/transfer.h"
#include "yaml/draft.h"
#include "yaml/trim.h"

static void set_text(struct arena *arena, struct node *root, struct path path, struct str text)
{
    draft_set(arena, root, &path, value_string(arena, text));
}

const struct object *transfer_wanted_claim(struct arena *arena, const struct change *claim,
                                           struct str namespace)
{
    const struct object *set = claim->next ? NULL : claim->next_made.set->next;
    assert(claim->next || set);
    const struct node *source =
        node_flatten(arena, set ? node_item(set->templates, claim->next_made.template) : claim->next->root);
    const struct node *old = NODE_AT(source, "metadata");
    /* A StatefulSet gives its claims the labels of its selector. */
    const struct node *labels[] = {set ? NODE_AT(set->root, "spec", "selector", "matchLabels") : NULL,
                                   NODE_AT(old, "labels")};
    struct node *merged = value_map(arena);
    for (size_t i = COUNT(labels); i-- > 0;) {
        const struct node *flat = node_flatten(arena, labels[i]);
        for (size_t n = 0; n < node_entries(flat); n++)
            value_put(arena, merged, node_key(flat, n), node_value(flat, n));
    }
    struct node *metadata = value_entry(arena, "name", value_string(arena, claim->id.name));
    value_put_text(arena, metadata, "namespace", namespace);
    value_put(arena, metadata, STR("labels"), unless_empty(node_flatten(arena, merged)));
    value_put(
        arena, metadata, STR("annotations"),
        unless_empty(trim_off(arena, NODE_AT(old, "annotations"), KEYS("internal.config.kubernetes.io/*"))));
    struct node *root = value_entry(arena, "apiVersion", value_string(arena, STR("v1")));
    value_put_text(arena, root, "kind", str_of(kind_name(KIND_CLAIM)));
    value_put(arena, root, STR("metadata"), metadata);
    value_put(arena, root, STR("spec"), NODE_AT(source, "spec"));
    return object_new(arena, root, STR("v1"), str_of(kind_name(KIND_CLAIM)));
}

static bool has_variable(const struct node *node)
{
    for (size_t i = 0; i < node_child_count(node); i++)
        if (has_variable(&node->children[i]))
            return true;
    return text_is_unknown(node_text(node));
}

/* Whether the applier's next request would take a field off the claim, as it cannot off one that is missing.
 */
static bool applier_would_clear(const struct transfer *move)
{
    const struct change *to = move->to;
    const struct owner *owner = to->next_owner;
    /* Client-side, Helm removes what its last manifest had, whoever made the object since. */
    bool remembers = applier_rules(owner->applier)->stores_release && !owner->is_server_side;
    for (size_t i = 0; remembers && i < to->fields.len; i++)
        if (!to->fields.at[i].new && to->fields.at[i].verdict != FIELD_ACCEPTED)
            return true;
    return change_is_replaced(to);
}

/* Helm refuses an object that lacks these. False if nothing tells which release it is. */
static bool mark_for_helm(const struct transfer *move, struct node *root)
{
    struct str release = move->to->next_owner->release;
    struct str namespace = move->to->next_owner->release_namespace;
    const struct object *marked[] = {move->from->live, move->from->user ? move->from->user->live : NULL};
    for (size_t i = 0; i < COUNT(marked) && !release.len; i++) {
        release = marked[i] ? node_text(object_annotation(marked[i], HELM_RELEASE_NAME)) : release;
        namespace = marked[i] ? node_text(object_annotation(marked[i], HELM_RELEASE_NAMESPACE)) : namespace;
    }
    if (!release.len || !namespace.len)
        return false;
    set_text(move->arena, root, PATH("metadata", "labels", "app.kubernetes.io/managed-by"), STR("Helm"));
    set_text(move->arena, root, PATH("metadata", "annotations", HELM_RELEASE_NAME), release);
    set_text(move->arena, root, PATH("metadata", "annotations", HELM_RELEASE_NAMESPACE), namespace);
    return true;
}

const struct node *transfer_manifest(const struct transfer *move, struct str size)
{
    const struct change *to = move->to;
    struct node *root = node_flatten(move->arena, move->wanted->root);
    /* Another namespace may not exist yet. */
    if (has_variable(root) || !str_equal(move->wanted->id.namespace, move->from->id.namespace))
        return NULL;
    if (to->next && (applier_would_clear(move) ||
                     (applier_rules(to->next_owner->applier)->stores_release && !mark_for_helm(move, root))))
        return NULL;
    if (size.len)
        set_text(move->arena, root, PATH("spec", "resources", "requests", "storage"), size);
    return root;
}

/* Under the applier's own name, so that its later changes conflict with nobody. */
const char *transfer_manager(const struct transfer *move)
{
    return move->to->next ? applier_rules(move->to->next_owner->applier)->field_manager : "claimpin";
}
