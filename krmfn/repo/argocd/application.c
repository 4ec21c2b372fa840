#include "repo/argocd/application.h"

#include <fnmatch.h>

#include "policy/policy.h"
#include "repo/argocd/kustomize_options.h"
#include "repo/argocd/templates.h"
#include "repo/charts/helm_template.h"
#include "repo/files/data.h"
#include "repo/kustomize/kustomize.h"
#include "repo/opaque.h"
#include "repo/sources.h"
#include "repo/unit_objects.h"
#include "repo/unknown.h"

/* One source of an Application. The root and the folder are NULL for a chart from a chart repository. */
struct application {
    struct task *task;
    const struct node *source;
    struct tree_file *root, *folder;
    struct notes left_out; /* of the folder's files */
};

/* "$NAME/path" is in the source whose `ref` is NAME. */
static struct tree_file *referenced_root(struct task *task, struct str *path)
{
    const struct node *sources = source_list(task->graph->arena, task_spec(task));
    struct str name = *path;
    str_cut(*path, '/', &name, path);
    for (size_t i = 0; i < node_items(sources); i++)
        if (str_equal(TEXT_AT(node_item(sources, i), "ref"), str_slice(name, 1, name.len)))
            return source_of_argo(task, node_item(sources, i));
    task_fail(task, "no source has the ref %.*s", SV(name));
    return NULL;
}

static bool read_values(const struct application *app, struct helm_call *call, struct str path,
                        struct str *text)
{
    struct task *task = app->task;
    bool is_optional = data_is_true(NODE_AT(app->source, "helm", "ignoreMissingValueFiles"));
    struct tree_file *from = app->folder ? app->folder : call->chart.folder;
    if (str_contains(path, "://"))
        return task_fail(task, "it takes a values file from a URL");
    if (str_starts(path, "$") && !(from = referenced_root(task, &path)))
        return false;
    if (str_contains(path, "$"))
        return task_fail(task, "the values file %.*s depends on Argo CD's environment", SV(path));
    if (!from)
        return call->has_chart && chart_unpack_file(task, &call->chart, path, is_optional, text);
    if (str_starts(path, "/") && app->root) {
        from = app->root;
        path = str_slice(path, 1, path.len);
    }
    struct tree_found found = tree_find(from, path);
    if (!found.file && !found.leaves && is_optional && !str_contains(path, "*"))
        return false;
    const struct tree_file *file = task_read(task, found, "helm.valueFiles", path);
    *text = file ? file->text : STR("");
    return file;
}

/* Argo CD passes a list in braces as it is, and escapes the commas of any other value. */
static struct str escaped(struct arena *arena, struct str value)
{
    struct buf text = {0};
    bool is_list = str_starts(value, "{") && str_ends(value, "}");
    for (size_t i = 0; i < value.len; i++) {
        if (!is_list && value.ptr[i] == ',' && (!i || value.ptr[i - 1] != '\\'))
            buf_char(&text, '\\');
        buf_char(&text, value.ptr[i]);
    }
    return buf_finish(&text, arena);
}

static void add_values(const struct application *app, struct helm_call *call)
{
    struct arena *arena = app->task->graph->arena;
    const struct node *helm = NODE_AT(app->source, "helm");
    const struct node *list = NODE_AT(helm, "valueFiles");
    struct str text = {0};
    for (size_t i = 0; i < node_items(list); i++)
        if (read_values(app, call, node_text(node_item(list, i)), &text))
            helm_add_values(call, text);
    if (NODE_AT(helm, "valuesObject"))
        helm_add_values(call, data_text(arena, node_flatten(arena, NODE_AT(helm, "valuesObject"))));
    else if (NODE_AT(helm, "values"))
        helm_add_values(call, TEXT_AT(helm, "values"));
    list = NODE_AT(helm, "parameters");
    for (size_t i = 0; i < node_items(list); i++) {
        const struct node *parameter = node_item(list, i);
        text = TEXT_AT(parameter, "value");
        helm_set(call, TEXT_AT(parameter, "name"),
                 str_contains(text, "ARGOCD_") && str_contains(text, "$") ? unknown_mark(arena, STR(""))
                                                                          : escaped(arena, text),
                 data_is_true(NODE_AT(parameter, "forceString")));
    }
    list = NODE_AT(helm, "fileParameters");
    for (size_t i = 0; i < node_items(list); i++)
        if (read_values(app, call, TEXT_AT(node_item(list, i), "path"), &text))
            helm_set_file(call, TEXT_AT(node_item(list, i), "name"), text);
}

/* Nothing tells under which name a chart that is the entry was installed. Most often it is its folder's. */
static struct str entry_release(const struct application *app)
{
    return str_or(templates_normalize(app->task->graph->arena, app->folder->name), STR("root"));
}

static void build_chart(const struct application *app)
{
    struct task *task = app->task;
    const struct node *helm = NODE_AT(app->source, "helm");
    struct helm_call call = helm_begin(task);
    struct chart_address address = {TEXT_AT(app->source, "repoURL"), TEXT_AT(app->source, "chart"),
                                    TEXT_AT(app->source, "targetRevision")};
    if (!address.name.len)
        str_cut_last(address.repository, '/', &address.repository, &address.name);
    if (!str_contains(address.repository, "://"))
        address.repository = str_format(task->graph->arena, "oci://%.*s", SV(address.repository));
    call.has_chart =
        app->folder ? chart_of_folder(task, app->folder, &call.chart) : chart_get(task, address, &call.chart);
    call.kubernetes = TEXT_AT(helm, "kubeVersion");
    add_values(app, &call);
    const struct node *versions = NODE_AT(helm, "apiVersions");
    for (size_t i = 0; i < node_items(versions); i++)
        job_add(&call.job, "--api-versions=%.*s", SV(node_text(node_item(versions, i))));
    struct str name = task->unit.manifest || !app->folder ? task->unit.owner.id.name : entry_release(app);
    struct job *job = helm_render(&call, str_or(TEXT_AT(helm, "releaseName"), name),
                                  str_or(TEXT_AT(helm, "namespace"), task->unit.namespace));
    if (!job)
        return;
    size_t first = task->unit.objects.len;
    unit_take_output(task, job, NULL);
    /* The entry has no manifest to put its objects down to. */
    for (size_t i = first; !task->unit.manifest && i < task->unit.objects.len; i++)
        task->unit.objects.at[i]->written.source =
            source_new(task->graph->arena, tree_name(tree_file_in(app->folder, "Chart.yaml")), STR(""));
}

/* "*" matches across slashes, and braces hold alternatives. */
static bool matches(struct arena *arena, struct str pattern, const char *path, size_t *budget)
{
    struct str before;
    struct str choices;
    struct str after;
    if (!str_cut(pattern, '{', &before, &choices) || !str_cut(choices, '}', &choices, &after))
        return fnmatch(str_copy(arena, pattern).ptr, path, 0) == 0;
    for (struct str choice; *budget && str_next_part(&choices, ',', &choice);)
        if (--*budget && matches(arena, str_format(arena, "%.*s%.*s%.*s", SV(before), SV(choice), SV(after)),
                                 path, budget))
            return true;
    return false;
}

static bool is_included(const struct application *app, const struct tree_file *file)
{
    struct arena *arena = app->task->graph->arena;
    struct str include = TEXT_AT(app->source, "directory", "include");
    struct str exclude = TEXT_AT(app->source, "directory", "exclude");
    struct str path;
    size_t budget = 1000;
    path_within(file->path, app->folder->path, &path);
    bool is_manifest = tree_is_yaml(file) || str_ends(path, ".jsonnet");
    bool answer = is_manifest && !str_is(file->name, ".claimpin.yaml") &&
                  (!include.len || matches(arena, include, path.ptr, &budget)) &&
                  !(exclude.len && matches(arena, exclude, path.ptr, &budget));
    return budget ? answer : task_fail(app->task, "its include or exclude has too many alternatives");
}

static void digest_jsonnet(const struct application *app)
{
    const struct node *libraries = NODE_AT(app->source, "directory", "jsonnet", "libs");
    opaque_digest_folder(app->task, app->folder);
    for (size_t i = 0; i < node_items(libraries); i++)
        opaque_digest_path(app->task, app->root, node_text(node_item(libraries, i)));
}

static void read_directory(const struct application *app, struct tree_file *folder)
{
    struct task *task = app->task;
    if (!tree_read(folder))
        task_fail(task, "%s", folder->problem);
    for (size_t i = 0; i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        if (file->kind == TREE_FOLDER && data_is_true(NODE_AT(app->source, "directory", "recurse")))
            read_directory(app, file);
        if (file->kind == TREE_FOLDER || notes_get(&app->left_out, file) || !is_included(app, file))
            continue;
        if (str_ends(file->name, ".jsonnet")) {
            task_fail(task, "%s is Jsonnet, which claimpin does not run", tree_name(file));
            digest_jsonnet(app);
        } else if ((file = task_read(task, tree_find(folder, file->name), "its folder", file->path)) &&
                   file->kind == TREE_FILE && !str_contains(file->text, "+argocd:skip-file-rendering") &&
                   str_contains(file->text, "apiVersion")) {
            unit_take_file(task, file);
        }
    }
}

void argocd_read_folder(struct task *task, struct tree_file *folder, struct notes left_out)
{
    struct arena *arena = task->graph->arena;
    const struct node *recursive = value_entry(arena, "recurse", value_plain(arena, STR("true")));
    read_directory(
        &(struct application){task, value_entry(arena, "directory", recursive), NULL, folder, left_out},
        folder);
}

/* Files in the folder may override the source's settings. */
static const struct node *with_overrides(struct task *task, struct tree_file *folder,
                                         const struct node *source)
{
    struct arena *arena = task->graph->arena;
    const char *own = str_format(arena, ".argocd-source-%.*s.yaml", SV(task->unit.owner.id.name)).ptr;
    struct node *merged = source ? node_flatten(arena, source) : value_map(arena);
    for (const char *const *name = KEYS(".argocd-source.yaml", own); *name; name++) {
        struct tree_file *file = tree_file_in(folder, *name);
        const struct node *overrides = file ? kustomize_read(task, file) : NULL;
        if (!overrides)
            continue;
        struct node *application = data_pick(arena, task->unit.owner.root, KEYS("apiVersion", "kind"));
        value_put(arena, application, STR("spec"), value_entry(arena, "source", overrides));
        task_survey_fields(task, application, tree_name(file));
        digest_add(&task->inputs, file->text);
        data_merge(arena, merged,
                   data_pick(arena, overrides, KEYS("helm", "kustomize", "directory", "plugin")));
    }
    return merged;
}

static bool is_zero(const struct node *node)
{
    for (size_t i = 0; i < node_entries(node); i++)
        if (!is_zero(node_value(node, i)))
            return false;
    return !node_items(node) && (node_is_null(node) || !node_text(node).len || data_is_false(node));
}

/* Argo CD drops a tool's settings if they set nothing, and then tells the tool by the folder's files. */
static bool has_settings(const struct node *source, const char *tool)
{
    return !is_zero(NODE_AT(source, tool));
}

/* A script that stands for helm mostly takes its values from these. */
static void check_plugin_arguments(struct task *task, const struct node *plugin)
{
    if (task_halts(task) ||
        !(node_items(NODE_AT(plugin, "env")) || node_items(NODE_AT(plugin, "parameters"))))
        return;
    struct task_part part = task_begin_part(task, plugin);
    task_fail(task, "its plugin gets env or parameters, which claimpin cannot pass on to helm");
    task_end_part(task, part);
}

/* A plugin that Argo CD discovers by itself has no name. */
static void build_by_plugin(const struct application *app, bool has_kustomization)
{
    struct task *task = app->task;
    const struct policy *policy = task->graph->renderer->settings->policy;
    struct str name = TEXT_AT(app->source, "plugin", "name");
    enum plugin_program program = policy ? policy_plugin(policy, name) : PLUGIN_UNDECLARED;
    bool is_chart = tree_file_in(app->folder, "Chart.yaml");
    if (program == PLUGIN_HELM && is_chart) {
        build_chart(app);
        check_plugin_arguments(task, NODE_AT(app->source, "plugin"));
    } else if (program == PLUGIN_KUSTOMIZE && has_kustomization) {
        argocd_kustomize(task, app->folder, NODE_AT(app->source, "kustomize"));
    } else if (program == PLUGIN_DIRECTORY) {
        read_directory(app, app->folder);
    } else {
        if (program == PLUGIN_UNDECLARED)
            task_fail(task,
                      "it is rendered by a plugin, and claimpin runs none; if the plugin stands for "
                      "kustomize, helm or directory, say so in the spec of the policy .claimpin.yaml, as in "
                      "plugins: {%.*s: kustomize}",
                      SV(str_or(name, STR("\"\""))));
        else
            task_fail(task, "its plugin stands for %s, and %s has no %s",
                      program == PLUGIN_HELM ? "helm" : "kustomize", tree_name(app->folder),
                      program == PLUGIN_HELM ? "Chart.yaml" : "kustomization");
        opaque_digest_folder(task, app->folder);
    }
}

void argocd_build(struct task *task, struct tree_file *root, struct tree_file *folder,
                  const struct node *source)
{
    struct application app = {task, with_overrides(task, folder, source), root, folder};
    struct tree_file *kustomization = kustomize_file(folder);
    bool is_directory = has_settings(app.source, "directory");
    bool is_chart = kustomization ? has_settings(app.source, "helm") : !has_settings(app.source, "kustomize");
    if (NODE_AT(app.source, "plugin")) {
        build_by_plugin(&app, kustomization);
    } else if (!is_directory && is_chart && tree_file_in(folder, "Chart.yaml")) {
        build_chart(&app);
    } else if (!is_directory && kustomization) {
        argocd_kustomize(task, folder, NODE_AT(app.source, "kustomize"));
    } else {
        read_directory(&app, folder);
    }
}

static void build_source(struct task *task, const struct node *source)
{
    if (NODE_AT(source, "chart") || str_starts(TEXT_AT(source, "repoURL"), "oci://")) {
        build_chart(&(struct application){task, source});
        return;
    }
    if (NODE_AT(source, "ref") && !NODE_AT(source, "path"))
        return;
    struct tree_file *root = source_of_argo(task, source);
    struct tree_file *folder = source_read(task, root, "its path", TEXT_AT(source, "path"));
    if (folder && folder->kind != TREE_FOLDER)
        task_fail(task, "its path names %s, which is no folder", tree_name(folder));
    else if (folder)
        argocd_build(task, root, folder, source);
}

/* Of an object that several sources have, the last one counts. */
static void drop_overridden(struct task *task)
{
    struct unit *unit = &task->unit;
    struct graph last = {.arena = task->graph->arena};
    size_t kept = 0;
    for (size_t i = unit->objects.len; i-- > 0;)
        graph_add(&last, unit->objects.at[i]->id, (const struct piece *)unit->objects.at[i]);
    for (size_t i = 0; i < unit->objects.len; i++)
        if (&graph_find(&last, &unit->objects.at[i]->id)->rendered == unit->objects.at[i])
            unit->objects.at[kept++] = unit->objects.at[i];
    unit->objects.len = kept;
}

static void render(struct task *task)
{
    const struct node *sources = source_list(task->graph->arena, task_spec(task));
    if (!node_items(sources))
        task_fail(task, "it has no source");
    unknown_check(task, NODE_AT(task_spec(task), "destination", "namespace"), "its namespace");
    for (size_t i = 0; i < node_items(sources); i++)
        unknown_check_fields(task, node_item(sources, i), KEYS("helm", "kustomize", "plugin"));
    if (node_items(sources) == 1) {
        build_source(task, node_item(sources, 0));
        return;
    }
    for (size_t i = 0; i < node_items(sources); i++) {
        struct task_part part = task_begin_part(task, node_item(sources, i));
        build_source(task, node_item(sources, i));
        task_end_part(task, part);
    }
    drop_overridden(task);
}

static bool lists(const struct node *list, const char *start)
{
    for (size_t i = 0; i < node_items(list); i++)
        if (str_starts(node_text(node_item(list, i)), start))
            return true;
    return false;
}

void argocd_prepare(struct task *task)
{
    struct owner *owner = &task->unit.owner;
    const struct node *options = NODE_AT(task_spec(task), "syncPolicy", "syncOptions");
    owner->applier = APPLIER_ARGOCD;
    owner->is_server_side = lists(options, "ServerSideApply=true");
    owner->prunes = owner->uninstalls = true;
    task->unit.namespace = str_or(TEXT_AT(task_spec(task), "destination", "namespace"), STR("default"));
    task->render = render;
}
