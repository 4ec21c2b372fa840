#include "fix/common_annotations.h"

#include "kube/names.h"
#include "repo/entries/survey.h"
#include "repo/own_source.h"

/* commonAnnotations reach a Job's pod template too, which cannot change. */
static bool has_lasting_job(const struct unit *unit)
{
    for (size_t i = 0; i < unit->objects.len; i++) {
        const struct node *annotations = NODE_AT(unit->objects.at[i]->root, "metadata", "annotations");
        if (str_is(unit->objects.at[i]->id.kind, "Job") && !NODE_AT(annotations, ARGOCD_HOOK) &&
            !NODE_AT(annotations, HELM_HOOK))
            return true;
    }
    return false;
}

static bool leads_to(struct survey *survey, struct spot *from, const struct tree_file *file)
{
    struct spots reach = survey_reach(survey, from);
    for (size_t i = 0; i < reach.len; i++)
        if (reach.at[i]->file == file)
            return true;
    return false;
}

/* The outermost comes first, and has the last word. */
static struct common_setter in_kustomizations(struct worktree *worktree, struct tree_file *file,
                                              struct str path, struct path field, struct str value)
{
    struct arena *arena = worktree->files->findings->arena;
    struct survey survey = {{arena, &file->tree->root}};
    struct tree_file *folder = tree_find(survey.targets.root, source_path(path)).file;
    struct spots reach =
        folder ? survey_reach(&survey, survey_spot(&survey, folder, false)) : (struct spots){0};
    for (size_t i = 0; i < reach.len; i++) {
        struct spot *spot = reach.at[i];
        if ((spot->kind != SPOT_KUSTOMIZATION && spot->kind != SPOT_COMPONENT) ||
            !str_contains(spot->file->text, "commonAnnotations") ||
            (spot->kind == SPOT_KUSTOMIZATION && !leads_to(&survey, spot, file)))
            continue;
        struct target *target = worktree_find_file(
            worktree, str_format(arena, "%s/%s", file->tree->folder, spot->file->path.ptr).ptr);
        if (target && str_equal(node_text(path_get(target->root, &field)), value))
            return (struct common_setter){target, field};
    }
    return (struct common_setter){0};
}

struct common_setter common_setter_find(struct worktree *worktree, const struct rendered *object,
                                        const char *key)
{
    struct str value = TEXT_AT(object->root, "metadata", "annotations", key);
    struct tree_file *file = ((const struct piece *)object)->file;
    const struct unit *unit = object->unit;
    struct common_setter found = {0};
    if (!value.len || has_lasting_job(unit))
        return found;
    struct path own = PATH("spec", "source", "kustomize", "commonAnnotations", key);
    if (path_get(unit->owner.root, &own)) {
        struct target *target = worktree_find(worktree, unit->manifest);
        bool is_written = target && str_equal(node_text(path_get(target->root, &own)), value);
        return is_written ? (struct common_setter){target, own} : found;
    }
    const struct node *sources =
        source_list(worktree->files->findings->arena, NODE_AT(unit->owner.root, "spec"));
    for (size_t i = 0; file && file->tree->is_editable && !found.target && i < node_items(sources); i++)
        if (NODE_AT(node_item(sources, i), "path"))
            found = in_kustomizations(worktree, file, TEXT_AT(node_item(sources, i), "path"),
                                      PATH("commonAnnotations", key), value);
    return found;
}
