#include "repo/flux/kustomization.h"

#include "repo/files/data.h"
#include "repo/flux/packed.h"
#include "repo/flux/variables.h"
#include "repo/kustomize/build.h"
#include "repo/kustomize/kustomize.h"
#include "repo/sources.h"
#include "repo/unknown.h"

/* flux would do the same for a folder with no kustomization, but its objects would not tell their files. */
static void list_resources(struct task *task, const struct tree_file *top, struct tree_file *folder,
                           struct node *resources)
{
    struct arena *arena = task->graph->arena;
    if (!tree_read(folder))
        task_fail(task, "%s", folder->problem);
    for (size_t i = 0; i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        struct tree_file *own = file->kind == TREE_FOLDER ? kustomize_file(file) : file;
        struct str path;
        path_within(file->path, top->path, &path);
        if (!own)
            list_resources(task, top, file, resources);
        else if ((own != file || str_ends(file->name, ".yaml") || str_ends(file->name, ".yml")) &&
                 !str_is(file->name, ".claimpin.yaml"))
            value_push(arena, resources, value_string(arena, str_format(arena, "./%s", path.ptr)));
    }
}

static void stage_components(struct task *task, struct job *job, struct tree_file *folder, struct node *spec)
{
    struct arena *arena = task->graph->arena;
    const struct node *components = NODE_AT(task_spec(task), "components");
    struct node *present = value_list(arena);
    for (size_t i = 0; i < node_items(components); i++) {
        struct str path = node_text(node_item(components, i));
        struct tree_found found = tree_find(folder, path);
        if (!found.file && !found.leaves && data_is_true(NODE_AT(task_spec(task), "ignoreMissingComponents")))
            continue;
        kustomize_stage_base(task, job, folder, "spec.components", path);
        value_push(arena, present, value_string(arena, path));
    }
    value_put(arena, spec, STR("components"), present);
}

/* An entry that has no manifest is built under the name that `flux bootstrap` gives it. */
static struct subject build_id(const struct task *task)
{
    return task->unit.manifest ? task->unit.owner.id
                               : (struct subject){.namespace = STR(FLUX_SYSTEM), .name = STR(FLUX_SYSTEM)};
}

/* Only what shapes the build, so that a change of `prune` or `interval` renders nothing anew. */
static void stage_manifest(struct task *task, struct job *job, struct tree_file *folder)
{
    struct arena *arena = task->graph->arena;
    struct subject id = build_id(task);
    struct node *spec =
        data_pick(arena, task_spec(task),
                  KEYS("targetNamespace", "namePrefix", "nameSuffix", "patches", "images", "commonMetadata"));
    stage_components(task, job, folder, spec);
    const struct node *variables = variables_resolve(task, job, spec);
    task->sight.variables = variables;
    if (variables)
        value_put(arena, spec, STR("postBuild"), value_entry(arena, "substitute", variables));
    struct node *metadata = value_entry(arena, "name", value_string(arena, id.name));
    value_put_text(arena, metadata, "namespace", id.namespace);
    struct node *manifest = value_entry(arena, "apiVersion", value_string(arena, STR(FLUX_KUSTOMIZE "/v1")));
    value_put_text(arena, manifest, "kind", STR("Kustomization"));
    value_put(arena, manifest, STR("metadata"), metadata);
    value_put(arena, manifest, STR("spec"), spec);
    stage_text(&job->stage, STR(FLUX_MANIFEST), data_text(arena, manifest));
    /* The variables in a remote base could not be looked for, so flux has to refuse those that are unset. */
    if (variables && job->downloads)
        job_add(job, "--strict-substitute");
}

static void build(struct task *task, struct tree_file *folder)
{
    struct arena *arena = task->graph->arena;
    struct subject id = build_id(task);
    struct job job =
        job_new(arena, PROGRAM_FLUX,
                KEYS("build", "kustomization", "--dry-run", "--kustomization-file", FLUX_MANIFEST));
    struct tree_file *file = kustomize_file(folder);
    struct node *kustomization = file ? kustomize_read(task, file) : value_map(arena);
    if (!kustomization)
        return;
    if (!file) {
        struct node *resources = value_list(arena);
        list_resources(task, folder, folder, resources);
        value_put(arena, kustomization, STR("resources"), resources);
    }
    kustomize_stage(task, &job, folder, kustomization);
    stage_manifest(task, &job, folder);
    job_add(&job, "--path=%s", kustomize_path(arena, folder).ptr);
    job_add(&job, "--namespace=%.*s", SV(id.namespace));
    job_add(&job, "--");
    job_add(&job, "%.*s", SV(id.name));
    kustomize_run(task, &job, folder);
}

void flux_build(struct task *task, struct tree_file *root, struct tree_file *folder)
{
    const struct piece *source =
        task_peek(task, (struct subject){STR("GitRepository"), STR(FLUX_SYSTEM), STR(FLUX_SYSTEM)});
    root = packed_root(task, root, source ? NODE_AT(source->rendered.root, "spec") : NULL);
    struct tree_found found = root ? tree_find(&root->tree->root, folder->path) : (struct tree_found){0};
    if (found.file)
        build(task, found.file);
    else
        task_fail(task, "its source leaves out %s, by sparseCheckout, ignore or a .sourceignore",
                  tree_name(folder));
}

/* After a failure it goes on, so that all that the build would read counts among the inputs. */
static void render(struct task *task)
{
    const struct node *spec = task_spec(task);
    const struct node *references = NODE_AT(spec, "postBuild", "substituteFrom");
    unknown_check(task, NODE_AT(task->unit.owner.root, "metadata", "name"), "its name");
    unknown_check(task, references, "its substituteFrom");
    unknown_check_fields(task, spec,
                         KEYS("postBuild", "patches", "images", "commonMetadata", "healthChecks",
                              "healthCheckExprs", "dependsOn", "interval", "timeout"));
    if (NODE_AT(spec, "kubeConfig"))
        task_fail(task, "it applies to another cluster, by spec.kubeConfig; give its folder to --repo");
    struct tree_file *root = source_of_flux(task, NODE_AT(spec, "sourceRef"), task->unit.owner.id.namespace);
    struct tree_file *folder = source_read(task, root, "spec.path", TEXT_AT(spec, "path"));
    if (folder && folder->kind != TREE_FOLDER)
        task_fail(task, "spec.path names %s, which is no folder", tree_name(folder));
    else if (folder)
        build(task, folder);
    for (size_t i = 0; task->unit.unexamined && i < node_items(references); i++)
        task_find(task, TEXT_AT(node_item(references, i), "kind"), task->unit.owner.id.namespace,
                  TEXT_AT(node_item(references, i), "name"));
}

void flux_prepare(struct task *task)
{
    struct owner *owner = &task->unit.owner;
    const struct node *spec = task_spec(task);
    struct str policy = str_or(TEXT_AT(spec, "deletionPolicy"), STR("MirrorPrune"));
    owner->applier = APPLIER_FLUX;
    owner->is_server_side = true;
    owner->is_suspended = data_is_true(NODE_AT(spec, "suspend"));
    owner->forces = data_is_true(NODE_AT(spec, "force"));
    owner->prunes = !spec || data_is_true(NODE_AT(spec, "prune")); /* as `flux bootstrap` sets it */
    owner->uninstalls =
        !owner->is_suspended && (str_is(policy, "MirrorPrune") ? owner->prunes : !str_is(policy, "Orphan"));
    task->unit.namespace = str_or(TEXT_AT(spec, "targetNamespace"), STR("default"));
    task->render = render;
}
