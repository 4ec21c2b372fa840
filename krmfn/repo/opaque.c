#include "repo/opaque.h"

#include "repo/files/data.h"
#include "repo/kustomize/kustomize.h"
#include "repo/sources.h"

static void digest_files(struct task *task, struct tree_file *file, struct job *job)
{
    tree_read(file);
    digest_add(&task->inputs, file->path);
    digest_add(&task->inputs, digest_view(&file->digest));
    if (file->kind == TREE_FOLDER && kustomize_file(file))
        kustomize_stage_base(task, job, file, "", STR("."));
    for (size_t i = 0; i < file->children.len; i++)
        digest_files(task, file->children.at[i], job);
}

void opaque_digest_folder(struct task *task, struct tree_file *folder)
{
    struct job job = {.stage.arena = task->graph->arena};
    digest_files(task, folder, &job);
    struct digest named = stage_digest(&job.stage);
    digest_add(&task->inputs, digest_view(&named));
}

void opaque_digest_manifests(struct task *task, struct tree_file *folder)
{
    tree_read(folder);
    for (size_t i = 0; i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        if (file->kind == TREE_FOLDER) {
            opaque_digest_manifests(task, file);
        } else if ((tree_is_yaml(file) || str_ends(file->name, ".tpl")) && tree_read(file)) {
            digest_add(&task->inputs, file->path);
            digest_add(&task->inputs, digest_view(&file->digest));
        }
    }
}

/* `is_vague` is set for a path that starts with a wildcard or a template. */
static void digest_paths(struct task *task, const struct node *node, bool *has_folder, bool *is_vague)
{
    struct str path = TEXT_AT(node, "path");
    struct str fixed = source_fixed_part(path);
    struct tree_file *folder = fixed.len ? tree_find(&task->graph->tree->root, fixed).file : NULL;
    *has_folder |= fixed.len > 0;
    *is_vague |= path.len && !fixed.len;
    if (folder)
        opaque_digest_folder(task, folder);
    node = node_resolve(node);
    for (size_t i = 0; node && i < node_child_count(node); i++)
        digest_paths(task, &node->children[i], has_folder, is_vague);
}

void opaque_digest_paths(struct task *task, const struct node *node)
{
    bool has_folder = false;
    bool is_vague = false;
    digest_paths(task, node, &has_folder, &is_vague);
    if (is_vague && !has_folder)
        opaque_digest_manifests(task, &task->graph->tree->root);
}

static void render(struct task *task)
{
    task_fail(task, "its controller works out what it applies, and claimpin does not; %s",
              str_is(task->unit.owner.id.kind, "ResourceSet")
                  ? "give claimpin what flux-operator build resourceset prints"
                  : "give claimpin what helm template prints for it");
    opaque_digest_paths(task, task_spec(task));
}

void opaque_prepare(struct task *task)
{
    struct owner *owner = &task->unit.owner;
    owner->applier = APPLIER_UNKNOWN;
    owner->prunes = owner->uninstalls = true;
    task->render = render;
}
