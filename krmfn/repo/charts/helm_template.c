#include "repo/charts/helm_template.h"

#include "repo/files/data.h"
#include "repo/unknown.h"

/* Helm's own default depends on how it was built, and may be too old for a chart. */
#define NEWEST_KUBERNETES "1.34"

struct helm_call helm_begin(struct task *task)
{
    /* A schema may refer to any URL or file, and Helm would read it. */
    struct helm_call call = {task, job_new(task->graph->arena, PROGRAM_HELM,
                                           KEYS("template", "--skip-tests", "--skip-schema-validation"))};
    call.job.yields_manifests = true;
    return call;
}

static const char *add_file(struct helm_call *call, struct str text)
{
    struct str path = str_format(call->job.stage.arena, JOB_VALUES "%zu", call->files++);
    stage_text(&call->job.stage, path, text);
    return path.ptr;
}

void helm_add_values(struct helm_call *call, struct str text)
{
    const char *problem = NULL;
    unknown_check_switches(call->task, data_map(call->job.stage.arena, "values", text, &problem));
    job_add(&call->job, "--values=%s", add_file(call, text));
}

void helm_set(struct helm_call *call, struct str path, struct str value, bool is_string)
{
    job_add(&call->job, "--set%s=%.*s=%.*s", is_string ? "-string" : "", SV(path), SV(value));
}

void helm_set_file(struct helm_call *call, struct str path, struct str value)
{
    /* With either, the path could name a second file. */
    if (str_contains(path, "=") || str_contains(path, ",") || str_ends(path, "\\"))
        task_fail(call->task, "%.*s is no path of a value", SV(path));
    job_add(&call->job, "--set-file=%.*s=%s", SV(path), add_file(call, value));
}

/* A parent's patches and variables may have brought the value there. */
static void withhold(const struct piece *piece)
{
    if (piece && str_is(piece->rendered.unit->owner.id.kind, "ApplicationSet"))
        piece = (const struct piece *)piece->rendered.unit->manifest;
    if (!piece || !piece->job)
        return;
    piece->job->is_withheld = true;
    const struct unit *unit = piece->rendered.unit;
    if (unit->owner.applier != APPLIER_FLUX || NODE_AT(unit->owner.root, "spec", "patches") ||
        NODE_AT(unit->owner.root, "spec", "postBuild"))
        withhold((const struct piece *)unit->manifest);
    const struct node *references = NODE_AT(unit->owner.root, "spec", "postBuild", "substituteFrom");
    for (size_t i = 0; i < node_items(references); i++) {
        struct subject id = {STR("ConfigMap"), unit->owner.id.namespace,
                             TEXT_AT(node_item(references, i), "name")};
        const struct piece *source = graph_find(((const struct task *)unit)->graph, &id);
        if (source && source->job)
            source->job->is_withheld = true;
    }
}

struct job *helm_render(struct helm_call *call, struct str release, struct str namespace)
{
    struct task *task = call->task;
    struct job *job = &call->job;
    struct str version = str_or(call->kubernetes, task->graph->renderer->settings->kubernetes);
    struct str chart = call->has_chart ? chart_stage(task, &job->stage, &call->chart, STR("chart")) : STR("");
    if (call->chart_values.ptr)
        stage_text(&job->stage, STR("chart/values.yaml"), call->chart_values);
    if (call->has_chart) {
        task->unit.chart = call->chart.name;
        task->unit.chart_version = call->chart.version;
        task->unit.chart_range = call->chart.range;
    }
    job_add(job, "--kube-version=%.*s", SV(str_or(version, STR(NEWEST_KUBERNETES))));
    job_add(job, "--namespace=%.*s", SV(namespace));
    job_add(job, "--");
    job_add(job, "%.*s", SV(release));
    job_add(job, "./%s", chart.ptr);
    if ((job = task_run(task, job)) && job_makes_secret_of_values(job)) {
        withhold((const struct piece *)task->unit.manifest);
        for (size_t i = 0; i < call->holders.len; i++)
            withhold(call->holders.at[i]);
    }
    return job;
}
