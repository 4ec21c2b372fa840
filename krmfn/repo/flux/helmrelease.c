#include "repo/flux/helmrelease.h"

#include "base/dict.h"
#include "repo/files/data.h"
#include "repo/flux/values.h"
#include "repo/run/secrets.h"
#include "repo/sources.h"
#include "repo/unit_objects.h"
#include "repo/unknown.h"

enum { MAX_RELEASE_NAME = 53, REVISION_DIGITS = 12 };

static bool from_oci_repository(struct task *task, const struct subject *id, struct chart *chart)
{
    struct tree_file *given = source_given(task, (struct given_source){*id});
    if (given)
        return chart_of_folder(task, given, chart);
    const struct piece *source = task_find(task, id->kind, id->namespace, id->name);
    if (!source)
        return task_fail(
            task, "its OCIRepository %.*s is not in the repository; give --source OCIRepository/%.*s=DIR",
            SV(id->name), SV(id->name));
    const struct node *spec = NODE_AT(source->rendered.root, "spec");
    const struct node *ref = NODE_AT(spec, "ref");
    struct chart_address address = {.version = str_or(TEXT_AT(ref, "semver"), TEXT_AT(ref, "tag")),
                                    .digest = TEXT_AT(ref, "digest"),
                                    .is_tag = !NODE_AT(ref, "semver"),
                                    .is_plain_http = data_is_true(NODE_AT(spec, "insecure"))};
    if (!address.version.len && !address.digest.len)
        address.version = STR("latest");
    if (address.is_tag && !address.digest.len)
        str_cut(address.version, '@', &address.version, &address.digest);
    str_cut_last(TEXT_AT(spec, "url"), '/', &address.repository, &address.name);
    if (NODE_AT(ref, "semverFilter") && !address.digest.len)
        return task_fail(task,
                         "the version of chart %.*s is chosen by a semverFilter, which Helm cannot apply",
                         SV(address.name));
    return unknown_check(task, ref, "the version of its chart") &&
           unknown_check(task, NODE_AT(spec, "url"), "the address of its chart") &&
           chart_get(task, address, chart);
}

static bool from_helm_repository(struct task *task, const struct node *template, struct str namespace,
                                 struct chart *chart)
{
    const struct node *reference = NODE_AT(template, "sourceRef");
    const struct piece *source =
        task_find(task, STR("HelmRepository"), str_or(TEXT_AT(reference, "namespace"), namespace),
                  TEXT_AT(reference, "name"));
    const struct node *spec = source ? NODE_AT(source->rendered.root, "spec") : NULL;
    struct task aside = {.graph = task->graph};
    struct chart_address address = {.name = TEXT_AT(template, "chart"),
                                    .version = TEXT_AT(template, "version"),
                                    .is_plain_http = data_is_true(NODE_AT(spec, "insecure"))};
    if (unknown_check(&aside, NODE_AT(spec, "url"), ""))
        address.repository = TEXT_AT(spec, "url");
    return chart_get(task, address, chart);
}

/* They take the place of the chart's own values.yaml. `folder` is what their paths count from, if any. */
static void add_values_files(struct helm_call *call, const struct node *template, struct tree_file *folder)
{
    struct task *task = call->task;
    struct arena *arena = task->graph->arena;
    const struct node *files = NODE_AT(template, "valuesFiles");
    bool is_optional = data_is_true(NODE_AT(template, "ignoreMissingValuesFiles"));
    bool has_defaults = false;
    struct node *merged = value_map(arena);
    for (size_t i = 0; i < node_items(files); i++) {
        struct str path = node_text(node_item(files, i));
        struct str text = {0};
        const char *problem = NULL;
        has_defaults |= str_is(path, "values.yaml") || str_is(path, "./values.yaml");
        if (!folder) {
            chart_unpack_file(task, &call->chart, path, is_optional, &text);
        } else if (!is_optional || tree_find(folder, path).file) {
            const struct tree_file *file = source_read(task, folder, "valuesFiles", path);
            text = file ? file->text : text;
        }
        data_merge(arena, merged, data_map(arena, str_copy(arena, path).ptr, text, &problem));
        if (problem)
            task_fail(task, "%s", problem);
    }
    if (node_items(files) && call->chart.folder)
        call->chart_values = data_text(arena, merged);
    else if (has_defaults)
        helm_add_values(call, data_text(arena, merged));
    else if (node_items(files))
        task_fail(task,
                  "its valuesFiles replace the values.yaml of a packaged chart; unpack %.*s into --charts",
                  SV(call->chart.name));
}

/* With reconcileStrategy: Revision, the chart's version ends in 12 digits of the commit, and so do the labels
 * that are made of it. The working tree has no commit yet, so these digits only tell the states apart. */
static struct str revision_of(const struct task *task, const struct tree_file *root)
{
    const struct renderer *renderer = task->graph->renderer;
    while (root->original)
        root = root->original;
    struct str state = root->tree->is_editable ? STR("working tree") : STR("commit");
    for (size_t i = 0; i < renderer->trees.len; i++)
        if (renderer->trees.at[i].tree == root->tree)
            state = renderer->trees.at[i].name;
    struct digest digest = digest_of(state);
    return str_slice(digest_hex(task->graph->arena, &digest), 0, REVISION_DIGITS);
}

/* `template` is the spec of a HelmChart. */
static void from_template(struct helm_call *call, const struct node *template, struct str namespace)
{
    struct task *task = call->task;
    const struct node *reference = NODE_AT(template, "sourceRef");
    struct tree_file *root = NULL;
    unknown_check_fields(task, template, KEYS("interval"));
    if (str_is(TEXT_AT(reference, "kind"), "HelmRepository")) {
        call->has_chart = from_helm_repository(task, template, namespace, &call->chart);
    } else {
        root = source_of_flux(task, reference, namespace);
        struct tree_file *file = source_read(task, root, "its chart", TEXT_AT(template, "chart"));
        call->has_chart = file && chart_of_file(task, file, &call->chart);
        if (call->has_chart && str_is(TEXT_AT(template, "reconcileStrategy"), "Revision"))
            call->revision = revision_of(task, file);
    }
    if (call->has_chart)
        add_values_files(call, template, root && call->chart.folder ? root : call->chart.folder);
}

static void find_chart(struct helm_call *call)
{
    struct task *task = call->task;
    const struct node *reference = NODE_AT(task_spec(task), "chartRef");
    struct subject id = {TEXT_AT(reference, "kind"),
                         str_or(TEXT_AT(reference, "namespace"), task->unit.owner.id.namespace),
                         TEXT_AT(reference, "name")};
    if (!reference && !NODE_AT(task_spec(task), "chart", "spec", "sourceRef")) {
        task_fail(task, "it has no spec.chartRef, and no spec.chart with a sourceRef");
    } else if (!reference) {
        from_template(call, NODE_AT(task_spec(task), "chart", "spec"), id.namespace);
    } else if (str_is(id.kind, "OCIRepository")) {
        call->has_chart = from_oci_repository(task, &id, &call->chart);
    } else if (str_is(id.kind, "HelmChart")) {
        const struct piece *template = task_find(task, id.kind, id.namespace, id.name);
        if (template)
            from_template(call, NODE_AT(template->rendered.root, "spec"), id.namespace);
        else
            task_fail(task, "its HelmChart %.*s is not in the repository", SV(id.name));
    } else {
        struct tree_file *root = source_of_flux(task, reference, id.namespace);
        call->has_chart = root && chart_of_folder(task, root, &call->chart);
    }
}

static const struct node *as_patch(struct arena *arena, const struct node *patch, const struct node *target)
{
    struct node *entry = value_map(arena);
    value_put_text(arena, entry, "patch",
                   node_is(patch, NODE_SCALAR) ? node_text(patch)
                                               : data_text(arena, node_flatten(arena, patch)));
    value_put(arena, entry, STR("target"), node_flatten(arena, target));
    return entry;
}

/* Only these fields are passed on: with a `path`, a patch would read a file. */
static struct node *kustomization_of(struct arena *arena, const struct node *renderer)
{
    struct node *kustomization = data_pick(arena, renderer, KEYS("images"));
    struct node *patches = value_list(arena);
    for (const char *const *key = KEYS("patchesStrategicMerge", "patches", "patchesJson6902"); *key; key++) {
        const struct node *list = NODE_AT(renderer, *key);
        for (size_t i = 0; i < node_items(list); i++) {
            const struct node *item = node_item(list, i);
            value_push(arena, patches,
                       NODE_AT(item, "patch")
                           ? as_patch(arena, NODE_AT(item, "patch"), NODE_AT(item, "target"))
                           : as_patch(arena, item, NULL));
        }
    }
    data_append(arena, kustomization, "patches", patches);
    return kustomization;
}

static const struct node *common_metadata(struct arena *arena, const struct node *common)
{
    struct node *metadata = data_pick(arena, common, KEYS("labels", "annotations"));
    if (!metadata->len)
        return NULL;
    value_put_text(arena, metadata, "name", STR("any"));
    struct node *patch = value_entry(arena, "metadata", metadata);
    value_put_text(arena, patch, "kind", STR("Any"));
    struct node *patches = value_list(arena);
    value_push(arena, patches,
               as_patch(arena, patch, value_entry(arena, "name", value_string(arena, STR(".*")))));
    return value_entry(arena, "patches", patches);
}

static void add_stage(struct job *job, const struct node *renderer, size_t *count)
{
    struct arena *arena = job->stage.arena;
    struct node *kustomization = kustomization_of(arena, renderer);
    struct node *resources = value_list(arena);
    if (!kustomization->len)
        return;
    value_push(arena, resources,
               value_string(arena, *count ? str_format(arena, "../%zu", *count) : STR("chart.yaml")));
    value_put(arena, kustomization, STR("resources"), resources);
    stage_text(&job->stage, str_format(arena, "%zu/kustomization.yaml", ++*count),
               data_text(arena, kustomization));
}

static struct key identity(const struct node *root)
{
    return KEY(TEXT_AT(root, "kind"), TEXT_AT(root, "metadata", "namespace"),
               TEXT_AT(root, "metadata", "name"));
}

/* Helm allows a hook to have no name, or that of another object, and kustomize does not. Such a hook is left
 * out, unless it is storage: then the release is not examined. */
static struct str without_ambiguous_hooks(struct arena *arena, struct str text)
{
    struct arena scratch = {0};
    struct documents documents = {0};
    struct dict namesakes = {0};
    struct buf kept = {0};
    data_parse(&scratch, source_new(&scratch, "", text), &documents);
    for (size_t i = 0; i < documents.len; i++)
        dict_add(&scratch, &namesakes, identity(&documents.at[i].root), NULL);
    for (size_t i = 0; i < documents.len; i++) {
        const struct node *root = &documents.at[i].root;
        if (!NODE_AT(root, "metadata", "annotations", "helm.sh/hook") ||
            (NODE_AT(root, "metadata", "name") && !dict_find(&namesakes, identity(root))->next) ||
            str_in(TEXT_AT(root, "kind"),
                   KEYS("PersistentVolumeClaim", "PersistentVolume", "StatefulSet", "Namespace")))
            buf_add(&kept, str_slice(text, documents.at[i].start, documents.at[i].end));
    }
    arena_free(&scratch);
    return buf_finish(&kept, arena);
}

static struct job *post_render(struct task *task, struct job *chart)
{
    struct arena *arena = task->graph->arena;
    const struct node *renderers = NODE_AT(task_spec(task), "postRenderers");
    struct job job = job_new(arena, PROGRAM_KUSTOMIZE, KEYS("build"));
    size_t count = 0;
    for (size_t i = 0; i < node_items(renderers); i++)
        add_stage(&job, NODE_AT(node_item(renderers, i), "kustomize"), &count);
    add_stage(&job, common_metadata(arena, NODE_AT(task_spec(task), "commonMetadata")), &count);
    if (!count || !chart->output.len)
        return chart;
    for (size_t i = 0; i < job.stage.files.len; i++)
        job.quotes_secrets |= secrets_may_be_in(job.stage.files.at[i]->text);
    stage_text(&job.stage, STR("1/chart.yaml"), without_ambiguous_hooks(arena, chart->output));
    job_add(&job, "./%zu", count);
    job.yields_manifests = true;
    job.is_private = chart->is_private;
    job.is_volatile = chart->is_volatile;
    /* A chart's random values are no input. */
    struct digest inputs = task->inputs;
    struct job *done = task_run(task, &job);
    task->inputs = inputs;
    if (task->unit.unexamined)
        task->unit.unexamined = str_format(arena, "in its postRenderers, %s", task->unit.unexamined).ptr;
    return done;
}

static void render(struct task *task)
{
    const struct node *spec = task_spec(task);
    const struct owner *owner = &task->unit.owner;
    struct helm_call call = helm_begin(task);
    unknown_check(task, NODE_AT(owner->root, "metadata", "name"), "its name");
    unknown_check(task, NODE_AT(owner->root, "metadata", "namespace"), "its namespace");
    unknown_check_fields(task, spec,
                         KEYS("values", "postRenderers", "commonMetadata", "dependsOn", "interval", "timeout",
                              "chart", "driftDetection", "healthCheckExprs"));
    if (NODE_AT(spec, "kubeConfig"))
        task_fail(task, "it installs into another cluster, by spec.kubeConfig");
    find_chart(&call);
    values_add(&call);
    if (data_is_true(NODE_AT(spec, "install", "disableHooks")) &&
        data_is_true(NODE_AT(spec, "upgrade", "disableHooks")))
        job_add(&call.job, "--no-hooks");
    struct job *job = helm_render(&call, owner->release, owner->release_namespace);
    if (job) {
        task->unit.before_post_render = job->output;
        unknown_check_choices(task, NODE_AT(spec, "values"), job->output);
    }
    if (job && (job = post_render(task, job)))
        unit_take_output(task, job, NULL);
}

static struct str release_name(struct arena *arena, const struct owner *owner)
{
    struct str target = TEXT_AT(owner->root, "spec", "targetNamespace");
    struct str name = str_format(arena, "%.*s%s%.*s", SV(target), target.len ? "-" : "", SV(owner->id.name));
    name = str_or(TEXT_AT(owner->root, "spec", "releaseName"), name);
    if (name.len <= MAX_RELEASE_NAME)
        return name;
    struct digest digest = digest_of(name);
    return str_format(arena, "%.40s-%.12s", name.ptr, digest_hex(arena, &digest).ptr);
}

void helmrelease_prepare(struct task *task)
{
    struct owner *owner = &task->unit.owner;
    const struct node *spec = task_spec(task);
    struct str upgrade = TEXT_AT(spec, "upgrade", "serverSideApply");
    owner->is_server_side = str_is(upgrade, "enabled") ||
                            (!str_is(upgrade, "disabled") && !str_contains(owner->id.api_version, "beta") &&
                             !data_is_false(NODE_AT(spec, "install", "serverSideApply")));
    owner->applier = owner->is_server_side ? APPLIER_HELM : APPLIER_HELM3;
    owner->is_suspended = data_is_true(NODE_AT(spec, "suspend"));
    owner->prunes = true;
    owner->uninstalls = !owner->is_suspended;
    owner->release = release_name(task->graph->arena, owner);
    owner->release_namespace = str_or(TEXT_AT(spec, "targetNamespace"), owner->id.namespace);
    owner->storage_namespace = str_or(TEXT_AT(spec, "storageNamespace"), owner->id.namespace);
    task->unit.namespace = owner->release_namespace;
    task->render = render;
}
