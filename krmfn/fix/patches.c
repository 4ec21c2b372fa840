#include "fix/patches.h"

#include "base/dict.h"
#include "fix/json_patch.h"
#include "kube/names.h"
#include "yaml/draft.h"
#include "yaml/emit.h"
#include "yaml/value.h"

struct patcher {
    const struct analysis *analysis;
    struct arena *arena;
    struct node *patches;
};

/* A target's fields are regular expressions. */
static struct str literal_pattern(struct arena *arena, struct str text)
{
    struct buf pattern = {0};
    bool in_variable = false; /* Flux replaces ${...} before kustomize sees it */
    for (size_t i = 0; i < text.len; i++) {
        in_variable |= str_starts(str_slice(text, i, text.len), "${");
        if (!in_variable && char_in(text.ptr[i], "\\.+*?()|[]{}^$"))
            buf_char(&pattern, '\\');
        in_variable &= text.ptr[i] != '}';
        buf_char(&pattern, text.ptr[i]);
    }
    return buf_finish(&pattern, arena);
}

static bool has_namesake(const struct analysis *analysis, const struct object *object)
{
    return index_find(&analysis->sight, (struct query){object->kind, .name = object->id.name}).other;
}

static const struct node *target_of(const struct patcher *patcher, const struct object *object)
{
    struct arena *arena = patcher->arena;
    struct node *target = value_map(arena);
    struct str group = {0};
    struct str version;
    str_cut(object->id.api_version, '/', &group, &version);
    /* Only as the chart renders it: to kustomize, an object with no namespace is in `default`. */
    struct str namespace = TEXT_AT(object->root, "metadata", "namespace");
    struct str fallback = has_namesake(patcher->analysis, object) ? STR("default") : STR("");
    value_put_text(arena, target, "group", literal_pattern(arena, group));
    value_put_text(arena, target, "kind", object->id.kind);
    value_put_text(arena, target, "name", literal_pattern(arena, object->id.name));
    if (kind_is_namespaced(object->kind))
        value_put_text(arena, target, "namespace", literal_pattern(arena, str_or(namespace, fallback)));
    target->flags |= NODE_FLOW;
    return target;
}

static void add_patch(struct patcher *patcher, const struct node *target, const char *comment,
                      const struct node *body)
{
    struct buf text = {0};
    struct node *patch = value_map(patcher->arena);
    buf_printf(&text, PATCH_MARK "%s\n", comment);
    emit_block(&text, &style_yaml, body, 0);
    value_put(patcher->arena, patch, STR("target"), target);
    value_put_text(patcher->arena, patch, "patch", buf_finish(&text, patcher->arena));
    value_push(patcher->arena, patcher->patches, patch);
}

static struct node *identity_of(struct arena *arena, const struct object *object)
{
    struct node *metadata = value_entry(arena, "name", value_string(arena, object->id.name));
    struct node *identity = value_map(arena);
    value_put_text(arena, metadata, "namespace", TEXT_AT(object->root, "metadata", "namespace"));
    value_put_text(arena, identity, "apiVersion", object->id.api_version);
    value_put_text(arena, identity, "kind", object->id.kind);
    value_put(arena, identity, STR("metadata"), metadata);
    return identity;
}

static const struct node *merge_patch(struct arena *arena, const struct object_state *state)
{
    const struct object *object = object_as_written(state->object);
    struct node *patch = identity_of(arena, object);
    for (const struct edit *edit = state->first_edit; edit; edit = edit->next) {
        struct path path = edit->op == EDIT_DROP ? PATH("$patch") : edit_path(edit);
        const struct node *value = edit->op == EDIT_DROP ? value_string(arena, STR("delete")) : edit->value;
        draft_set(arena, patch, &path, value ? value : value_plain(arena, STR("null")));
    }
    return patch;
}

static const char *rules_of(struct arena *arena, const struct object_state *state)
{
    struct buf rules = {0};
    const struct rule *last = NULL;
    for (const struct edit *edit = state->first_edit; edit; last = edit->rule, edit = edit->next)
        if (edit->rule != last)
            buf_printf(&rules, "%s%s", last ? ", " : "", edit->rule->id);
    return buf_finish(&rules, arena).ptr;
}

static struct key merge_key_of(const struct node *item)
{
    if (NODE_AT(item, "containerPort"))
        return KEY(TEXT_AT(item, "containerPort"), str_or(TEXT_AT(item, "protocol"), STR("TCP")));
    for (const char *const *key = KEYS("mountPath", "devicePath", "name", "ip", "topologyKey"); *key; key++)
        if (NODE_AT(item, *key))
            return KEY(TEXT_AT(item, *key));
    return (struct key){0};
}

/* Any merge patch, even an empty one, also merges the list items that share a key, anywhere in the object. */
static bool has_twin_items(struct arena *arena, const struct node *node)
{
    struct dict keys = {0};
    node = node_resolve(node);
    for (size_t i = 0; i < node_items(node); i++) {
        struct key key = merge_key_of(node_item(node, i));
        if (key.texts[0].ptr && dict_find(&keys, key))
            return true;
        dict_add(arena, &keys, key, NULL);
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        if (has_twin_items(arena, &node->children[i]))
            return true;
    return false;
}

/* It also drops keys with no value, unless a JSON patch has turned those into `null` before. */
static bool has_bare_key(const struct node *node)
{
    node = node_resolve(node);
    for (size_t i = 0; i < node_child_count(node); i++)
        if (has_bare_key(&node->children[i]))
            return true;
    return node_is_null(node) && !node->len;
}

static void add_json_patch(struct patcher *patcher, const struct object_state *state, bool is_hook)
{
    const struct object *object = object_as_written(state->object);
    struct arena *arena = patcher->arena;
    const struct node *target = target_of(patcher, object);
    struct node *operations = json_patch_of(arena, state);
    const struct node *spec = NODE_AT(object->root, "spec");
    bool hides_spec = !is_hook && spec && has_twin_items(arena, spec);
    if (hides_spec)
        json_patch_move(arena, operations, "/spec", "/hiddenSpec");
    add_patch(patcher, target, rules_of(arena, state), operations);
    if (!is_hook)
        add_patch(patcher, NULL, "fails the build if the chart renames it", identity_of(arena, object));
    if (hides_spec) {
        operations = value_list(arena);
        json_patch_move(arena, operations, "/hiddenSpec", "/spec");
        add_patch(patcher, target, "the patch above would have merged duplicate list items", operations);
    }
}

static void add_object(struct patcher *patcher, const struct object_state *state)
{
    const struct object *object = object_as_written(state->object);
    /* Helm may keep hooks away from a post-renderer, so their absence must not fail the build. */
    bool is_hook = object_annotation(object, HELM_HOOK);
    struct node draft = state_draft(patcher->arena, state);
    if (!state_is_dropped(state) &&
        (state->first_edit->is_carried || kind_is_workload(object->kind) || has_bare_key(&draft)))
        add_json_patch(patcher, state, is_hook);
    else
        add_patch(patcher, is_hook ? target_of(patcher, object) : NULL, rules_of(patcher->arena, state),
                  merge_patch(patcher->arena, state));
}

const struct node *patches_entry(const struct analysis *analysis)
{
    struct arena *arena = analysis->arena;
    struct patcher patcher = {analysis, arena, value_list(arena)};
    size_t at = 0;
    for (const struct object_state *state; (state = edit_next_state(analysis, &at));)
        if (state->first_edit && state->first_edit->object->origin == ORIGIN_INPUT)
            add_object(&patcher, state);
    return patcher.patches->len
               ? value_entry(arena, "kustomize", value_entry(arena, "patches", patcher.patches))
               : NULL;
}

struct str patches_resources(const struct analysis *analysis)
{
    struct buf text = {0};
    buf_puts(&text, RESOURCES_HEADER " Change the policy, not this file.\n");
    for (size_t i = 0; i < analysis->sight.all.len; i++) {
        if (object_as_written(analysis->sight.all.at[i])->origin != ORIGIN_CREATED)
            continue;
        struct node claim = state_draft(analysis->arena, state_of(analysis, analysis->sight.all.at[i]));
        buf_puts(&text, "---\n");
        emit_block(&text, &style_yaml, &claim, 0);
    }
    return buf_finish(&text, analysis->arena);
}
