#include "repo/kustomize/copied_secrets.h"

#include "base/buf.h"
#include "repo/files/data.h"

static bool reads_value(const struct node *path)
{
    return str_starts(node_text(path), "data") || str_starts(node_text(path), "stringData");
}

/* The map may be a replacement's source, or a var. Its options would look for parts that the kind lacks. */
static bool redirect(struct arena *arena, struct node *map)
{
    const struct node *kind = value_string(arena, STR("kind"));
    const struct node *reference = NODE_AT(map, "fieldref");
    if (str_is(TEXT_AT(map, "kind"), "Secret") && reads_value(NODE_AT(map, "fieldPath"))) {
        data_set(arena, map, STR("fieldPath"), kind);
        data_set(arena, map, STR("options"), value_map(arena));
        return true;
    }
    if (!str_is(TEXT_AT(map, "objref", "kind"), "Secret") ||
        !(reads_value(NODE_AT(reference, "fieldpath")) || reads_value(NODE_AT(reference, "fieldPath"))))
        return false;
    data_set(arena, map, STR("fieldref"), value_entry(arena, "fieldPath", kind));
    return true;
}

static bool redirect_text(struct arena *arena, struct str *text);

/* A plugin's settings may be text within a kustomization. */
static bool redirect_below(struct arena *arena, struct node *node)
{
    struct str text = node_text(node);
    if (str_contains(text, "ReplacementTransformer") && str_contains(text, "\n") &&
        redirect_text(arena, &text)) {
        *node = *value_string(arena, text);
        return true;
    }
    bool has_changed = redirect(arena, node);
    for (size_t i = 0; i < node_child_count(node); i++)
        has_changed |= redirect_below(arena, &node->children[i]);
    return has_changed;
}

static bool redirect_text(struct arena *arena, struct str *text)
{
    if ((!str_contains(*text, "objref") && !str_contains(*text, "fieldPaths")) ||
        !str_contains(*text, "Secret"))
        return false;
    struct arena scratch = {0};
    struct documents documents = {0};
    struct buf out = {0};
    bool has_changed = false;
    data_parse(&scratch, source_new(&scratch, "", *text), &documents);
    for (size_t i = 0; i < documents.len; i++) {
        struct node *root = node_flatten(&scratch, &documents.at[i].root);
        has_changed |= redirect_below(&scratch, root);
        buf_printf(&out, "%s%s", i ? "---\n" : "", data_text(&scratch, root).ptr);
    }
    if (has_changed)
        *text = str_copy(arena, buf_view(&out));
    buf_free(&out);
    arena_free(&scratch);
    return has_changed;
}

bool copied_secrets_twin(const struct staging *stage, struct staging *twin)
{
    bool copies = false;
    for (size_t i = 0; i < stage->files.len; i++) {
        struct str text = stage->files.at[i]->text;
        if (!redirect_text(stage->arena, &text))
            continue;
        if (!copies)
            *twin = stage_copy(stage);
        stage_text(twin, stage->files.at[i]->path, text);
        copies = true;
    }
    return copies;
}
