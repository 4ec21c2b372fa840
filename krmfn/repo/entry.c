#include "repo/entry.h"

#include "base/dict.h"
#include "repo/argocd/application.h"
#include "repo/entries/roots.h"
#include "repo/files/data.h"
#include "repo/flux/kustomization.h"
#include "repo/kustomize/kustomize.h"
#include "repo/sources.h"
#include "repo/unit_objects.h"

/* Those of the cluster's entries that this state of the checkout has. */
static struct strs present_entries(const struct graph *graph)
{
    const struct paths *all = &graph->renderer->settings->entries;
    struct strs present = {0};
    for (size_t i = 0; i < all->len; i++) {
        struct tree_found found = tree_find(&graph->tree->root, str_of(all->at[i]));
        if (found.file || found.leaves)
            VEC_PUSH(graph->arena, present, str_of(all->at[i]));
    }
    return present;
}

static void read_own_files(struct task *task, struct tree_file *folder)
{
    struct survey survey = survey_open(task->graph->renderer, task->graph->tree);
    argocd_read_folder(task, folder, roots_applied_files(&survey, folder));
}

static void render_one(struct task *task, struct str path)
{
    struct tree_file *root = &task->graph->tree->root;
    struct tree_file *entry = task_read(task, tree_find(root, path), "--repo", path);
    if (entry && entry->kind == TREE_FILE)
        unit_take_file(task, entry);
    else if (entry && task->unit.owner.applier == APPLIER_FLUX)
        flux_build(task, root, entry);
    else if (entry && (kustomize_file(entry) || tree_file_in(entry, "Chart.yaml")))
        argocd_build(task, root, entry, NULL);
    else if (entry)
        read_own_files(task, entry);
    if (task->unit.unexamined && !path.len)
        task->unit.unexamined = str_format(task->graph->arena,
                                           "%s (the checkout's root is taken for the entry; if the cluster "
                                           "starts in a folder, name that with --repo)",
                                           task->unit.unexamined)
                                    .ptr;
}

static void render(struct task *task)
{
    struct strs entries = present_entries(task->graph);
    if (entries.len == 1) {
        render_one(task, entries.at[0]);
        return;
    }
    for (size_t i = 0; i < entries.len; i++) {
        struct task_part part = task_begin_part(task, value_string(task->graph->arena, entries.at[i]));
        render_one(task, entries.at[i]);
        task_end_part(task, part);
    }
}

static bool mentions(struct tree_file *file, const char *word)
{
    if ((file->kind != TREE_FOLDER && !tree_is_yaml(file)) || !tree_read(file))
        return false;
    for (size_t i = 0; i < file->children.len; i++)
        if (mentions(file->children.at[i], word))
            return true;
    return str_contains(file->text, word);
}

static bool is_argo(const struct graph *graph)
{
    struct tree_file *entry = tree_find(&graph->tree->root, graph->renderer->entry).file;
    if (entry && entry->kind == TREE_FOLDER && tree_file_in(entry, "Chart.yaml"))
        return true;
    if (graph->renderer->settings->entries.len > 1)
        return graph->renderer->settings->applier == APPLIER_ARGOCD;
    if (entry && mentions(entry, "toolkit.fluxcd.io/v"))
        return false;
    return graph->renderer->settings->applier == APPLIER_ARGOCD ||
           (entry && (mentions(entry, ARGO "/v") || mentions(entry, "\nhelmCharts:")));
}

static bool holds(const struct unit *unit, const struct subject *id)
{
    for (size_t i = 0; unit && i < unit->objects.len; i++)
        if (subject_equal(&unit->objects.at[i]->id, id))
            return true;
    return false;
}

void entry_prepare(struct task *task, const struct unit *first)
{
    const struct rendered *manifest = task->unit.manifest;
    struct renderer *renderer = task->graph->renderer;
    struct strs entries = present_entries(task->graph);
    struct str first_entry = str_of(renderer->settings->entries.at[0]);
    renderer->entry = entries.len ? entries.at[0] : first_entry;
    bool by_argo = manifest ? str_is(manifest->id.kind, "Application") : is_argo(task->graph);
    (by_argo ? argocd_prepare : flux_prepare)(task);
    if (manifest)
        return;
    struct subject bootstrapped = {STR("Kustomization"), STR(FLUX_SYSTEM), STR(FLUX_SYSTEM)};
    struct subject path = {STR("Path"), .name = str_or(first_entry, STR("."))};
    task->unit.owner.id = by_argo || holds(first, &bootstrapped) ? path : bootstrapped;
    task->render = render;
    if (by_argo)
        task->unit.namespace = STR("argocd");
}

const struct rendered *entry_manifest(struct graph *graph)
{
    const struct unit *entry = &graph->tasks.at[0]->unit;
    bool is_alone = present_entries(graph).len == 1;
    for (size_t i = 0; is_alone && i < entry->objects.len; i++)
        if (source_is_entry(graph, entry->objects.at[i]))
            return entry->objects.at[i];
    return NULL;
}

/* The entries that the unit builds once more. */
static void note_taken_over(struct graph *graph, const struct unit *unit, const struct texts *entries,
                            struct texts *folders, struct dict *objects)
{
    const struct node *source = node_item(source_list(graph->arena, NODE_AT(unit->owner.root, "spec")), 0);
    struct str path;
    if (unit->unexamined || !NODE_AT(source, "path") ||
        !path_join(graph->arena, STR(""), source_path(TEXT_AT(source, "path")), &path) ||
        !texts_have(entries, path) || !source_has_own_url(graph, TEXT_AT(source, "repoURL")))
        return;
    texts_add(graph->arena, folders, path);
    for (size_t i = 0; i < unit->objects.len; i++)
        dict_add(graph->arena, objects, KEY(unit->objects.at[i]->id.kind, unit->objects.at[i]->id.name),
                 unit);
}

void entry_finish(struct graph *graph)
{
    struct unit *entry = &graph->tasks.at[0]->unit;
    struct strs paths = present_entries(graph);
    struct texts entries = {0};
    struct texts folders = {0};
    struct dict objects = {0};
    size_t kept = 0;
    if (entry->manifest || entry->owner.applier != APPLIER_ARGOCD)
        return;
    for (size_t i = 0; i < paths.len; i++)
        texts_add(graph->arena, &entries, paths.at[i]);
    for (size_t i = 1; i < graph->tasks.len; i++)
        note_taken_over(graph, &graph->tasks.at[i]->unit, &entries, &folders, &objects);
    for (size_t i = 0; i < entry->objects.len; i++) {
        struct rendered *object = entry->objects.at[i];
        const struct source *written = object->written.source;
        bool is_taken = dict_find(&objects, KEY(object->id.kind, object->id.name)) ||
                        (written && texts_have(&folders, path_folder(str_of(written->name))));
        if (!is_taken || str_starts(object->id.api_version, ARGO "/"))
            entry->objects.at[kept++] = object;
    }
    entry->objects.len = kept;
}
