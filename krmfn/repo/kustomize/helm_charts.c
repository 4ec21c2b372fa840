#include "repo/kustomize/helm_charts.h"

#include "repo/charts/helm_template.h"
#include "repo/files/data.h"

/* Since 5.8, kustomize leaves the namespace of such an object to Helm. It removes the annotation. */
#define HELM_GENERATED "internal.config.kubernetes.io/helm-generated"

struct inflation {
    struct helm_call call;
    struct tree_file *file; /* the kustomization */
    const struct node *settings;
};

static bool find_chart(struct inflation *own, struct str home)
{
    struct task *task = own->call.task;
    struct arena *arena = task->graph->arena;
    struct chart_address address = {TEXT_AT(own->settings, "repo"), TEXT_AT(own->settings, "name"),
                                    TEXT_AT(own->settings, "version")};
    if (address.repository.len && address.version.len)
        home = str_format(arena, "%.*s/%.*s-%.*s", SV(home), SV(address.name), SV(address.version));
    struct str path = str_format(arena, "%.*s/%.*s", SV(home), SV(address.name));
    struct tree_found found = tree_find(own->file->parent, path);
    if (!found.file && address.repository.len)
        return chart_get(task, address, &own->call.chart);
    struct tree_file *folder = task_read(task, found, tree_name(own->file), path);
    return folder && chart_of_file(task, folder, &own->call.chart);
}

static void add_file(struct inflation *own, struct str path)
{
    struct task *task = own->call.task;
    const struct tree_file *file = NULL;
    if (str_contains(path, "://"))
        task_fail(task, "%s takes a values file from a URL", tree_name(own->file));
    else if (path.len)
        file = task_read(task, tree_find(own->file->parent, path), tree_name(own->file), path);
    if (file)
        helm_add_values(&own->call, file->text);
}

static void add_values(struct inflation *own)
{
    struct arena *arena = own->call.task->graph->arena;
    const struct node *written = node_flatten(arena, NODE_AT(own->settings, "valuesInline"));
    const struct node *more = NODE_AT(own->settings, "additionalValuesFiles");
    struct str path = TEXT_AT(own->settings, "valuesFile");
    struct str mode = node_entries(written) ? TEXT_AT(own->settings, "valuesMerge") : STR("");
    bool file_wins = str_is(mode, "merge");
    if (file_wins && !path.len)
        task_fail(own->call.task, "%s merges its valuesInline under the chart's own values",
                  tree_name(own->file));
    if (!file_wins && !str_is(mode, "replace"))
        add_file(own, path);
    if (node_entries(written))
        helm_add_values(&own->call, data_text(arena, written));
    if (file_wins)
        add_file(own, path);
    for (size_t i = 0; i < node_items(more); i++)
        add_file(own, node_text(node_item(more, i)));
}

static const struct job *render(struct inflation *own, struct str home, struct str namespace)
{
    const struct node *settings = own->settings;
    const struct node *versions = NODE_AT(settings, "apiVersions");
    if (NODE_AT(settings, "nameTemplate"))
        task_fail(own->call.task, "%s names a release by nameTemplate", tree_name(own->file));
    own->call.has_chart = find_chart(own, home);
    own->call.kubernetes = TEXT_AT(settings, "kubeVersion");
    add_values(own);
    for (size_t i = 0; i < node_items(versions); i++)
        job_add(&own->call.job, "--api-versions=%.*s", SV(node_text(node_item(versions, i))));
    if (data_is_true(NODE_AT(settings, "skipHooks")))
        job_add(&own->call.job, "--no-hooks");
    return helm_render(&own->call, str_or(TEXT_AT(settings, "releaseName"), STR("release-name")),
                       str_or(TEXT_AT(settings, "namespace"), str_or(namespace, STR("default"))));
}

static struct str as_resource(struct arena *arena, struct str output)
{
    struct arena scratch = {0};
    struct documents documents = {0};
    struct buf text = {0};
    const struct node *mark = value_entry(&scratch, HELM_GENERATED, value_string(&scratch, STR("true")));
    mark = value_entry(&scratch, "metadata", value_entry(&scratch, "annotations", mark));
    data_parse(&scratch, source_new(&scratch, "", output), &documents);
    for (size_t i = 0; i < documents.len; i++) {
        struct node *root = node_flatten(&scratch, &documents.at[i].root);
        data_merge(&scratch, root, mark);
        buf_puts(&text, "---\n");
        buf_add(&text, data_text(&scratch, root));
    }
    arena_free(&scratch);
    return buf_finish(&text, arena);
}

const struct node *helm_charts_stage(struct task *task, struct job *job, struct tree_file *file,
                                     const struct node *kustomization, struct str namespace)
{
    struct arena *arena = task->graph->arena;
    const struct node *charts = NODE_AT(kustomization, "helmCharts");
    struct str home = str_or(TEXT_AT(kustomization, "helmGlobals", "chartHome"), STR("charts"));
    struct node *resources = value_list(arena);
    for (size_t i = 0; i < node_items(charts); i++) {
        struct inflation own = {helm_begin(task), file, node_item(charts, i)};
        struct task_part part = task_begin_part(task, own.settings);
        const struct job *chart = render(&own, home, namespace);
        task_end_part(task, part);
        if (!chart)
            continue;
        job->is_private |= chart->is_private;
        stage_text(&job->stage, str_format(arena, "tree/%s" INFLATION_SUFFIX "%zu", file->path.ptr, i),
                   as_resource(arena, chart->output));
        value_push(arena, resources,
                   value_string(arena, str_format(arena, "./%s" INFLATION_SUFFIX "%zu", file->name.ptr, i)));
    }
    return resources;
}
