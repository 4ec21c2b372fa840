#include "repo/charts/api_versions.h"

#include <stdlib.h>

#include "yaml/trim.h"

/* The list is one argument, and Linux takes none of more than 128 KiB. */
enum { MAX_LIST = 100 * 1024, LONGEST_WORD = 300 };

struct survey {
    struct arena *arena;
    struct texts known;
    struct strs all;
};

static bool is_in_word(char c)
{
    return char_is_letter(c) || char_is_digit(c) || char_in(c, "-./");
}

static bool is_word(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_in_word(text.ptr[i]))
            return false;
    return text.len && text.len <= LONGEST_WORD;
}

static void note(struct survey *survey, struct str text)
{
    if (texts_add(survey->arena, &survey->known, text))
        VEC_PUSH(survey->arena, survey->all, text);
}

/* Helm knows the groups that have no dot. No cluster serves those of kustomize's own files. */
static void add(struct survey *survey, struct str api_version, struct str kind)
{
    struct str group;
    struct str version;
    if (!is_word(api_version) || !str_cut(api_version, '/', &group, &version) || !str_contains(group, ".") ||
        !str_starts(version, "v") || str_ends(group, "config.k8s.io") || str_is(group, "claimpin.dev"))
        return;
    note(survey, api_version);
    if (is_word(kind))
        note(survey, str_format(survey->arena, "%.*s/%.*s", SV(api_version), SV(kind)));
}

static void add_object(struct survey *survey, const struct node *root)
{
    struct arena *arena = survey->arena;
    const struct node *versions = NODE_AT(root, "spec", "versions");
    add(survey, str_copy(arena, TEXT_AT(root, "apiVersion")), TEXT_AT(root, "kind"));
    for (size_t i = 0; str_is(TEXT_AT(root, "kind"), "CustomResourceDefinition") && i < node_items(versions);
         i++)
        if (!data_is_false(NODE_AT(node_item(versions, i), "served")))
            add(survey,
                str_format(arena, "%.*s/%.*s", SV(TEXT_AT(root, "spec", "group")),
                           SV(TEXT_AT(node_item(versions, i), "name"))),
                TEXT_AT(root, "spec", "names", "kind"));
}

static void add_file(struct survey *survey, const struct tree_file *file)
{
    struct arena scratch = {0};
    struct documents documents = {0};
    data_parse(&scratch, source_new(&scratch, "", file->text), &documents);
    for (size_t i = 0; i < documents.len; i++)
        add_object(survey, &documents.at[i].root);
    arena_free(&scratch);
}

/* What a chart's own files name proves nothing: its templates ask for the very APIs that they use. */
static void add_folder(struct survey *survey, struct tree_file *folder)
{
    if (!tree_read(folder) || tree_child(folder, STR("Chart.yaml")))
        return;
    for (size_t i = 0; i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        if (file->kind == TREE_FOLDER && !str_starts(file->name, ".") && !str_is(file->name, "node_modules"))
            add_folder(survey, file);
        else if (file->kind == TREE_FILE && tree_is_yaml(file) && tree_read(file) &&
                 str_contains(file->text, "apiVersion"))
            add_file(survey, file);
    }
}

static int order(const void *a, const void *b)
{
    return text_order(*(const struct str *)a, *(const struct str *)b);
}

struct str api_versions_of(struct renderer *renderer, struct tree *tree)
{
    struct arena *arena = renderer->findings->arena;
    const struct str *known = notes_get(&renderer->api_versions, tree);
    if (known)
        return *known;
    struct arena scratch = {0};
    struct survey survey = {&scratch};
    struct buf list = {0};
    add_folder(&survey, &tree->root);
    if (survey.all.len)
        qsort(survey.all.at, survey.all.len, sizeof *survey.all.at, order);
    for (size_t i = 0; i < survey.all.len && list.len < MAX_LIST; i++)
        buf_printf(&list, "%s%.*s", i ? "," : "", SV(survey.all.at[i]));
    struct str text = buf_finish(&list, arena);
    notes_put(arena, &renderer->api_versions, tree, arena_copy(arena, &text, sizeof text));
    arena_free(&scratch);
    return text;
}
