#include "repo/entry.h"

#include "repo/argocd/application.h"
#include "repo/files/data.h"
#include "repo/flux/kustomization.h"
#include "repo/sources.h"
#include "repo/unit_objects.h"

static void render(struct task *task)
{
    struct graph *graph = task->graph;
    struct tree_found found = tree_find(&graph->tree->root, graph->renderer->entry);
    if (!found.file && !found.leaves)
        return;
    struct tree_file *entry = task_read(task, found, "--repo", graph->renderer->entry);
    struct node *recursive = value_entry(graph->arena, "recurse", value_plain(graph->arena, STR("true")));
    if (entry && entry->kind == TREE_FILE)
        unit_take_file(task, entry);
    else if (entry && task->unit.owner.applier == APPLIER_FLUX)
        flux_build(task, &graph->tree->root, entry);
    else if (entry)
        argocd_build(task, &graph->tree->root, entry, value_entry(graph->arena, "directory", recursive));
    if (task->unit.unexamined && !graph->renderer->entry.len)
        task->unit.unexamined = str_format(graph->arena,
                                           "%s (--repo names the whole checkout; it usually names the folder "
                                           "that the cluster's first Kustomization or Application points at)",
                                           task->unit.unexamined)
                                    .ptr;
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
    bool by_argo = manifest ? str_is(manifest->id.kind, "Application") : is_argo(task->graph);
    (by_argo ? argocd_prepare : flux_prepare)(task);
    if (manifest)
        return;
    struct subject bootstrapped = {STR("Kustomization"), STR(FLUX_SYSTEM), STR(FLUX_SYSTEM)};
    struct subject path = {STR("Path"), .name = str_or(task->graph->renderer->entry, STR("."))};
    task->unit.owner.id = by_argo || holds(first, &bootstrapped) ? path : bootstrapped;
    task->render = render;
    if (by_argo)
        task->unit.namespace = STR("argocd");
}

const struct rendered *entry_manifest(struct graph *graph)
{
    const struct unit *entry = &graph->tasks.at[0]->unit;
    for (size_t i = 0; i < entry->objects.len; i++)
        if (source_is_entry(graph, entry->objects.at[i]))
            return entry->objects.at[i];
    return NULL;
}
