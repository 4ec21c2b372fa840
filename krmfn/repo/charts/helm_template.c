#include "repo/charts/helm_template.h"

#include "appliers/applier.h"
#include "repo/charts/api_versions.h"
#include "repo/files/data.h"
#include "repo/unit_objects.h"
#include "repo/unknown.h"

/* Helm's own default depends on how it was built, and may be too old for a chart. */
#define NEWEST_KUBERNETES "1.34"

struct helm_call helm_begin(struct task *task)
{
    /* A schema may refer to any URL or file, and Helm would read it. */
    struct helm_call call = {task, job_new(task->graph->arena, PROGRAM_HELM,
                                           KEYS("template", "--skip-tests", "--skip-schema-validation"))};
    call.job.yields_manifests = true;
    call.job.is_private = rendered_is_private(task->unit.manifest);
    return call;
}

static struct str file_path(const struct helm_call *call, size_t index)
{
    return str_format(call->job.stage.arena, "values/%zu", index);
}

static const char *add_file(struct helm_call *call, struct str text)
{
    struct str path = file_path(call, call->files++);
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

static void stage_revision(struct helm_call *call)
{
    struct arena *arena = call->job.stage.arena;
    const struct staged *file = stage_find(&call->job.stage, STR("chart/Chart.yaml"));
    const char *problem = NULL;
    struct node *fields = file ? data_map(arena, "", file->text, &problem) : NULL;
    struct str version = call->chart.version;
    struct str build;
    if (!fields)
        return;
    str_cut(version, '+', &version, &build);
    data_set(arena, fields, STR("version"),
             value_string(arena, str_format(arena, "%.*s+%.*s", SV(version), SV(call->revision))));
    stage_text(&call->job.stage, file->path, data_text(arena, fields));
}

static struct job with_last_file(const struct helm_call *call, struct str text)
{
    struct job job = call->job;
    job.stage = stage_copy(&job.stage);
    stage_text(&job.stage, file_path(call, call->files - 1), text);
    return job;
}

static size_t count_objects(struct str text)
{
    size_t count = 0;
    for (struct str line; str_next_part(&text, '\n', &line);)
        count += str_is(line, "---");
    return count;
}

/* A chart can encode, cut or join a value, so no search for the value's text finds all that is made of it.
 * The chart is rendered again with stand-ins, and only what such a render has too is shown. A chart may
 * refuse a stand-in, or make other objects for it, as for `type: pvc`. Its own defaults are then tried as
 * well. */
static struct job *run_with_secrets(const struct helm_call *call)
{
    struct task *task = call->task;
    struct arena *arena = task->graph->arena;
    struct jobs *jobs = &task->graph->renderer->jobs;
    struct job wish = with_last_file(call, call->with_secrets);
    bool can_run = !task_halts(task);
    wish.is_volatile = wish.quotes_secrets = true;
    const struct job *job = task_run(task, &wish);
    const struct job *twin = can_run ? jobs_ask(jobs, &call->job) : NULL;
    const struct job *bare = twin;
    if (twin && job && (twin->problem || count_objects(twin->output) != count_objects(job->output))) {
        wish = with_last_file(call, call->without_secrets);
        bare = jobs_ask(jobs, &wish);
    }
    if ((task->waits |= can_run && !bare) || !bare)
        return NULL;
    if (twin->problem && bare->problem)
        task->unit.unexamined =
            str_format(arena, "with stand-ins for the values from its Secrets, %s", twin->problem).ptr;
    if (task_halts(task) || !job)
        return NULL;
    struct str public =
        bare == twin ? twin->output : str_format(arena, "%.*s%.*s", SV(twin->output), SV(bare->output));
    return job_with_output(arena, job, secrets_hide_derived(arena, job->output, public));
}

/* Argo CD renders without `lookup`, so a value that the chart draws at random is new at every sync. */
static struct job *run_for_argocd(struct helm_call *call)
{
    struct task *task = call->task;
    struct job *job = task_run(task, &call->job);
    if (!job || !(job->has_secrets || secrets_has_clear_password(job->output)))
        return job;
    call->job.is_repeat = true;
    const struct job *again = jobs_ask(&task->graph->renderer->jobs, &call->job);
    if ((task->waits = !again) || (again->problem && !task_fail(task, "%s", again->problem)))
        return NULL;
    return job_with_output(task->graph->arena, job,
                           secrets_mark_drawn(task->graph->arena, job->output, again->output));
}

struct job *helm_render(struct helm_call *call, struct str release, struct str namespace)
{
    struct task *task = call->task;
    struct job *job = &call->job;
    struct str version = str_or(call->kubernetes, task->graph->renderer->settings->kubernetes);
    struct str chart = call->has_chart ? chart_stage(task, &job->stage, &call->chart, STR("chart")) : STR("");
    if (call->chart_values.ptr)
        stage_text(&job->stage, STR("chart/values.yaml"), call->chart_values);
    if (call->revision.len && call->chart.folder)
        stage_revision(call);
    if (call->has_chart) {
        task->unit.chart = call->chart.name;
        task->unit.chart_version = call->chart.version;
        task->unit.chart_range = call->chart.range;
    }
    struct str apis = api_versions_of(task->graph->renderer, task->graph->tree);
    if (apis.len)
        job_add(job, "--api-versions=%s", apis.ptr);
    job_add(job, "--kube-version=%.*s", SV(str_or(version, STR(NEWEST_KUBERNETES))));
    job_add(job, "--namespace=%.*s", SV(namespace));
    job_add(job, "--");
    job_add(job, "%.*s", SV(release));
    job_add(job, "./%s", chart.ptr);
    if (call->with_secrets.len)
        return run_with_secrets(call);
    return applier_rules(task->unit.owner.applier)->lacks_lookup ? run_for_argocd(call) : task_run(task, job);
}
