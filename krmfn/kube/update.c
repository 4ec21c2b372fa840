/* A change that the API server rejects stops a release halfway, or with force deletes the object. */
#include "kube/update.h"

#include "kube/names.h"
#include "kube/update_kinds.h"
#include "yaml/json.h"

/* Client-side kubectl keeps the manifest in an annotation, and merges by it. Server-side apply ignores it. */
static const struct node *recorded_manifest(struct arena *arena, const struct update *update)
{
    struct str text = TEXT_AT(update->live, "metadata", "annotations", LAST_APPLIED);
    if (!text.len || update->is_server_side)
        return NULL;
    struct reader reader = {.text = text, .trees = arena};
    struct node *root = NEW(arena, struct node);
    bool is_read = parse_json(&reader, 0, text.len, root);
    reader_free(&reader);
    return is_read && NODE_AT(root, "spec") ? root : NULL;
}

/* The API server takes no object with such a label. */
static void update_labels(const struct field *root)
{
    struct field metadata = field_at(root, "metadata");
    struct field labels = field_at(&metadata, "labels");
    for (size_t i = 0; i < node_entries(labels.next); i++) {
        struct str key = node_key(labels.next, i);
        struct str value = node_text(node_value(labels.next, i));
        if (node_is_merge_key(&node_resolve(labels.next)->children[2 * i]) ||
            (label_key_is_valid(key) && label_value_is_valid(value)))
            continue;
        struct field label = field_at(&labels, str_copy(root->in->arena, key).ptr);
        if (!label.old || !str_equal(node_text(label.old), value))
            field_add(&label, TOPIC_LABEL, FIELD_REJECTED,
                      "a label has at most 63 letters, digits, -, _ and .");
    }
}

static void update_class(const struct field *root)
{
    static const struct field_rule fixed[] = {
        {"provisioner", VALUE_TEXT, .is_required = true},
        {"reclaimPolicy", VALUE_TEXT, "Delete"},
        {"volumeBindingMode", VALUE_TEXT, "Immediate"},
        {0},
    };
    struct field parameters = field_at(root, "parameters");
    field_fix_children(root, fixed, TOPIC_CLASS);
    field_fix_labels(&parameters, TOPIC_CLASS);
}

struct field_changes update_compare(struct arena *arena, const struct update *update)
{
    struct merge merge = {
        .arena = arena,
        .update = update,
        .applied = update->applied ? update->applied : recorded_manifest(arena, update),
    };
    struct field root = field_root(&merge);
    if (update->kind == KIND_CLAIM)
        update_claim(&root);
    else if (update->kind == KIND_VOLUME)
        update_volume(&root);
    else if (kind_is_workload(update->kind))
        update_workload(&root);
    else if (update->kind == KIND_STORAGE_CLASS)
        update_class(&root);
    update_labels(&root);
    return merge.changes;
}
