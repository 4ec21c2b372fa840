#include "repo/strays.h"

#include "repo/files/data.h"
#include "repo/kustomize/kustomize.h"
#include "repo/kustomize/origin.h"
#include "repo/opaque.h"
#include "repo/own_source.h"

static const struct tree_file *original_of(const struct tree_file *file)
{
    while (file->original)
        file = file->original;
    return file;
}

static void note_read(struct arena *arena, struct notes *read, const struct graph *graph)
{
    for (size_t i = 0; i < graph->tasks.len; i++) {
        const struct tree_files *files = &graph->tasks.at[i]->sight.files;
        for (size_t j = 0; j < files->len; j++)
            notes_put(arena, read, original_of(files->at[j]), files->at[j]);
    }
}

static bool is_kustomization(const struct tree_file *file)
{
    return str_in(file->name, KEYS("kustomization.yaml", "kustomization.yml", "Kustomization"));
}

static bool is_read(const struct notes *read, const struct tree_file *file)
{
    return file && notes_get(read, original_of(is_kustomization(file) ? file->parent : file));
}

static bool may_be_input(const struct tree_file *file)
{
    return !file || (opaque_may_be_input(file) && may_be_input(file->parent));
}

static bool speaks_of_storage(struct tree_file *file)
{
    if (!file || file->kind != TREE_FILE || !tree_read(file))
        return file;
    for (const char *const *word = KEYS("PersistentVolume", "olumeClaim", "torageClass", "persistence",
                                        "storage:", "kind: Namespace", "fluxcd.io/v");
         *word; word++)
        if (text_find(file->text, str_of(*word)))
            return true;
    return is_kustomization(file) || text_leads_on(file->text);
}

static bool is_manifest(struct tree_file *file)
{
    for (struct tree_file *folder = file ? file->parent : NULL; folder; folder = folder->parent)
        if (kustomize_file(folder) || tree_child(folder, STR("Chart.yaml")))
            return true;
    return file && (!tree_read(file) || text_find(file->text, STR("apiVersion")));
}

static void add_path(struct arena *arena, struct texts *paths, struct str path)
{
    if (path_join(arena, STR(""), source_path(path), &path) && path.len)
        texts_add(arena, paths, path);
}

static void add_paths(struct arena *arena, struct texts *paths, const struct node *root)
{
    const struct node *spec = NODE_AT(root, "spec");
    const struct node *sources = data_is_kind(root, ARGO, "Application") ? source_list(arena, spec) : NULL;
    if (data_is_kind(root, FLUX_KUSTOMIZE, "Kustomization"))
        add_path(arena, paths, TEXT_AT(spec, "path"));
    for (size_t i = 0; i < node_items(sources); i++)
        add_path(arena, paths, TEXT_AT(node_item(sources, i), "path"));
}

static void add_written_paths(struct arena *arena, struct texts *paths, struct tree_file *file)
{
    if (!opaque_may_be_input(file) || (file->kind != TREE_FOLDER && !tree_is_yaml(file)) ||
        !tree_read(file) || (file->kind == TREE_FOLDER && tree_child(file, STR("Chart.yaml"))))
        return;
    for (size_t i = 0; i < file->children.len; i++)
        add_written_paths(arena, paths, file->children.at[i]);
    const char *problem = NULL;
    const struct documents *documents = text_leads_on(file->text) ? written_documents(file, &problem) : NULL;
    for (size_t i = 0; documents && i < documents->len; i++)
        add_paths(arena, paths, &documents->at[i].root);
}

struct folders {
    bool is_filled;
    struct texts written, applied;
};

static bool belongs_elsewhere(struct arena *arena, struct folders *folders, const struct graph *graph,
                              const struct tree_file *file)
{
    if (!folders->is_filled) {
        add_written_paths(arena, &folders->written, &graph->tree->root);
        for (size_t i = 0; i < graph->tasks.len; i++)
            add_paths(arena, &folders->applied, graph->tasks.at[i]->unit.owner.root);
    }
    folders->is_filled = true;
    while (file && !texts_have(&folders->written, file->path) && !texts_have(&folders->applied, file->path))
        file = file->parent;
    return file && !texts_have(&folders->applied, file->path);
}

struct strays strays_find(const struct changed *changed, const struct graph *old, const struct graph *now)
{
    struct arena scratch = {0};
    struct notes read = {0};
    struct folders folders = {0};
    struct strays strays = {0};
    note_read(&scratch, &read, old);
    note_read(&scratch, &read, now);
    for (size_t i = 0; i < changed->files.len; i++) {
        const struct changed_file *file = &changed->files.at[i];
        struct tree_file *any = file->now ? file->now : file->old;
        if (is_read(&read, file->old) || is_read(&read, file->now) || !may_be_input(any) ||
            belongs_elsewhere(&scratch, &folders, now, any))
            continue;
        strays.has_manifest = strays.has_manifest || is_manifest(file->old) || is_manifest(file->now);
        if (speaks_of_storage(file->old) || speaks_of_storage(file->now))
            VEC_PUSH(now->arena, strays.with_storage, any);
    }
    arena_free(&scratch);
    return strays;
}
