#include "source/overlays/overlay_patches.h"

#include "base/rules.h"
#include "kube/names.h"
#include "yaml/value.h"

/* No rule asks about a field below a CronJob's /spec/jobTemplate/spec/template/spec/volumes. */
enum { DEEPEST = 6 };

struct collector {
    struct arena *arena;
    struct overlay *overlay;
    struct patched_field aim; /* its kind and name */
};

static void add(struct collector *c, struct str path, const struct node *value)
{
    struct patched_field field = {c->aim.kind, c->aim.name, path,
                                  node_text(node_items(value) == 1 ? node_item(value, 0) : value)};
    VEC_PUSH(c->arena, c->overlay->patched, field);
}

static struct str below(struct collector *c, struct str path, struct str key)
{
    return key.len ? str_format(c->arena, "%.*s/%.*s", SV(path), SV(key)) : path;
}

static void add_if_forces(struct collector *c, struct str flux_force, struct str sync_options)
{
    if (str_is_any_case(flux_force, "enabled") || str_has_field(sync_options, STR("Force=true")))
        add(c, STR(FORCE_MARKER), NULL);
}

static void add_markers(struct collector *c, const struct node *markers)
{
    add_if_forces(c, TEXT_AT(markers, FLUX_FORCE), TEXT_AT(markers, ARGOCD_SYNC_OPTIONS));
}

static void add_metadata(struct collector *c, const struct node *metadata)
{
    add_markers(c, NODE_AT(metadata, "labels"));
    add_markers(c, NODE_AT(metadata, "annotations"));
}

/* A pointer writes the slash of a marker's key as ~1. */
static void add_metadata_operation(struct collector *c, struct str path, const struct node *value)
{
    if (str_is(path, "/metadata"))
        add_metadata(c, value);
    else if (str_in(path, KEYS("/metadata/labels", "/metadata/annotations")))
        add_markers(c, value);
    else if (str_starts(path, "/metadata/"))
        add_if_forces(c, str_ends(path, "/kustomize.toolkit.fluxcd.io~1force") ? node_text(value) : STR(""),
                      str_ends(path, "/argocd.argoproj.io~1sync-options") ? node_text(value) : STR(""));
}

/* `$patch: delete` and `$patch: replace` act on the whole of their mapping. Volumes are merged by name. */
static void add_merged(struct collector *c, struct str path, const struct node *value, size_t depth)
{
    struct str directive = TEXT_AT(value, "$patch");
    if (node_items(value) && str_ends(path, "/volumes")) {
        for (size_t i = 0; i < node_items(value); i++)
            add(c, below(c, path, TEXT_AT(node_item(value, i), "name")), NULL);
        return;
    }
    if (!node_is(value, NODE_MAP) || depth == DEEPEST || (directive.len && !str_is(directive, "merge"))) {
        add(c, path, value);
        return;
    }
    if (node_resolve(value)->flags & NODE_HAS_MERGE)
        value = node_flatten(c->arena, value);
    for (size_t i = 0; i < node_entries(value); i++)
        if (depth || str_is(node_key(value, i), "spec"))
            add_merged(c, below(c, path, node_key(value, i)), node_value(value, i), depth + 1);
}

/* An item that comes or goes gives those behind it another index. */
static struct str reach_of(struct str op, struct str path)
{
    struct str list = {0};
    struct str step = {0};
    size_t index = 0;
    bool is_item = str_cut_last(path, '/', &list, &step) && str_to_count(step, &index);
    return is_item && !str_is(op, "replace") ? list : path;
}

static void add_operations(struct collector *c, const struct node *operations)
{
    for (size_t i = 0; i < node_items(operations); i++) {
        const struct node *operation = node_item(operations, i);
        struct str op = TEXT_AT(operation, "op");
        if (!str_is(op, "test")) {
            add(c, reach_of(op, TEXT_AT(operation, "path")), NODE_AT(operation, "value"));
            add_metadata_operation(c, TEXT_AT(operation, "path"), NODE_AT(operation, "value"));
        }
        if (NODE_AT(operation, "from"))
            add(c, reach_of(op, TEXT_AT(operation, "from")), NULL);
    }
}

static bool is_pattern(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (char_in(text.ptr[i], "*+?|([{^$\\"))
            return true;
    return false;
}

/* Returns false if the patch is for a kind that no rule reads. */
static bool take_aim(struct collector *c, struct str kind, struct str name)
{
    c->aim = (struct patched_field){KIND_OTHER, is_pattern(name) ? STR("") : name};
    for (enum kind known = KIND_VOLUME; known <= KIND_POD; known++)
        if (str_is(kind, kind_name(known)))
            c->aim.kind = known;
    return c->aim.kind != KIND_OTHER || !kind.len || is_pattern(kind);
}

/* The part of a spec that a JSON operation writes, such as {patches: [VALUE]} for /spec/patches/-. */
static const struct node *spec_of(struct arena *arena, const struct node *operation)
{
    struct str path = TEXT_AT(operation, "path");
    const struct node *value = NODE_AT(operation, "value");
    if (!str_starts(path, "/spec/") || !value || str_is(TEXT_AT(operation, "op"), "test"))
        return NULL;
    struct str key = str_slice(path, strlen("/spec/"), path.len);
    struct str index = {0};
    if (str_cut(key, '/', &key, &index)) {
        struct node *list = value_list(arena);
        value_push(arena, list, value);
        value = list;
    }
    return value_entry(arena, str_copy(arena, key).ptr, value);
}

static void amend(struct collector *c, const struct node *patch, struct amendments *amendments)
{
    if (node_is(patch, NODE_MAP))
        VEC_PUSH(c->arena, *amendments, (struct amendment){c->aim.name, NODE_AT(patch, "spec")});
    for (size_t i = 0; i < node_items(patch); i++)
        VEC_PUSH(c->arena, *amendments,
                 (struct amendment){c->aim.name, spec_of(c->arena, node_item(patch, i))});
}

void overlay_add_patch(struct arena *arena, struct overlay *overlay, const struct source *patch,
                       const struct node *target, struct amendments *amendments)
{
    struct collector c = {arena, overlay};
    struct findings unheard = {.arena = arena};
    struct documents documents = {0};
    if (!stream_read_all(patch, &unheard, &rule_bad_input, &documents))
        return;
    for (size_t i = 0; i < documents.len; i++) {
        const struct node *root = &documents.at[i].root;
        struct str kind = TEXT_AT(target ? target : root, "kind");
        bool is_read = take_aim(&c, kind, TEXT_AT(target ? target : NODE_AT(root, "metadata"), "name"));
        if (str_is(kind, "Kustomization"))
            amend(&c, root, amendments);
        if (!is_read)
            continue;
        add_metadata(&c, NODE_AT(root, "metadata"));
        if (str_is(TEXT_AT(root, "$patch"), "delete"))
            add(&c, STR("/metadata/name"), NULL);
        else if (node_is(root, NODE_MAP))
            add_merged(&c, STR(""), root, 0);
        else
            add_operations(&c, root);
    }
}

void overlay_add_common_markers(struct arena *arena, struct overlay *overlay, const struct node *root)
{
    struct collector c = {arena, overlay, {KIND_OTHER, STR("")}};
    const struct node *labels = NODE_AT(root, "labels");
    add_metadata(&c, NODE_AT(root, "commonMetadata"));
    add_markers(&c, NODE_AT(root, "commonAnnotations"));
    add_markers(&c, NODE_AT(root, "commonLabels"));
    for (size_t i = 0; i < node_items(labels); i++)
        add_markers(&c, NODE_AT(node_item(labels, i), "pairs"));
}

void overlay_add_autoscaler(struct arena *arena, struct overlay *overlay, const struct node *root)
{
    struct collector c = {arena, overlay};
    const struct node *target = NODE_AT(root, "spec", "scaleTargetRef");
    if (target && take_aim(&c, TEXT_AT(target, "kind"), TEXT_AT(target, "name")))
        add(&c, STR("/spec/replicas"), NODE_AT(root, "spec", "maxReplicas"));
}

void overlay_add_replicas(struct arena *arena, struct overlay *overlay, const struct node *entry)
{
    struct collector c = {arena, overlay};
    take_aim(&c, STR(""), TEXT_AT(entry, "name"));
    add(&c, STR("/spec/replicas"), NODE_AT(entry, "count"));
}

/* spec.volumes.[name=data].x stands for all of /spec/volumes. */
static struct str pointer_of(struct collector *c, struct str rest)
{
    struct str pointer = {0};
    for (struct str step; rest.len && !char_in(rest.ptr[0], "[*");) {
        if (!str_cut(rest, '.', &step, &rest))
            return below(c, pointer, rest);
        pointer = below(c, pointer, step);
    }
    return pointer;
}

void overlay_add_replacement(struct arena *arena, struct overlay *overlay, const struct node *entry)
{
    struct collector c = {arena, overlay};
    const struct node *targets = NODE_AT(entry, "targets");
    for (size_t i = 0; i < node_items(targets); i++) {
        const struct node *target = node_item(targets, i);
        const struct node *paths = NODE_AT(target, "fieldPaths");
        if (!take_aim(&c, TEXT_AT(target, "select", "kind"), TEXT_AT(target, "select", "name")))
            continue;
        if (!paths)
            add(&c, STR("/metadata/name"), NULL);
        for (size_t j = 0; j < node_items(paths); j++)
            add(&c, pointer_of(&c, node_text(node_item(paths, j))), NULL);
    }
}
