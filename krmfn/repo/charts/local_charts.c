#include "repo/charts/local_charts.h"

#include "repo/files/data.h"
#include "repo/sources.h"

enum { MAX_DEPTH = 5 };

struct shelved {
    struct chart chart;
    struct tree_file *file;
};

struct local_charts {
    VEC(struct shelved) all;
};

/* So that a range means just what it means to Helm, Helm resolves it. */
#define CHOOSER                                                   \
    "{{- $best := \"\" }}{{ range .Values.versions }}"            \
    "{{ if and (semverCompare $.Values.range .) (or (not $best) " \
    "(gt ((semver .).Compare (semver (default . $best))) 0)) }}"  \
    "{{ $best = . }}{{ end }}{{ end }}\nversion: {{ quote $best }}\n"

static struct str without_v(struct str version)
{
    return str_slice(version, str_starts(version, "v"), version.len);
}

bool version_is_exact(struct str version)
{
    version = without_v(version);
    size_t at = 0;
    for (size_t part = 0; part < 3; part++) {
        size_t start = at;
        while (at < version.len && char_is_digit(version.ptr[at]))
            at++;
        if (at == start || (part < 2 && (at == version.len || version.ptr[at++] != '.')))
            return false;
    }
    return at == version.len || (char_in(version.ptr[at], "-+_") && !str_contains(version, " "));
}

/* An OCI tag has "_" for "+", and what follows either does not tell versions apart. */
static struct str comparable(struct str version)
{
    struct str build;
    if (!str_cut(version, '+', &version, &build))
        str_cut(version, '_', &version, &build);
    return without_v(version);
}

static const char *read_folder(struct tree_file *folder, struct chart *chart)
{
    struct tree_file *file = tree_file_in(folder, "Chart.yaml");
    const char *problem = NULL;
    if (!file)
        return str_format(folder->tree->arena, "%s has no Chart.yaml", tree_name(folder)).ptr;
    if (!tree_read(file))
        return file->problem;
    const struct node *root = data_map(folder->tree->arena, tree_name(file), file->text, &problem);
    *chart = (struct chart){TEXT_AT(root, "name"), TEXT_AT(root, "version"), folder};
    return problem;
}

bool chart_of_folder(struct task *task, struct tree_file *folder, struct chart *chart)
{
    const char *problem = read_folder(folder, chart);
    return !problem || task_fail(task, "%s", problem);
}

void chart_stage_archive(struct staging *stage, struct str path, const struct chart *chart)
{
    struct staged *staged = stage_text(stage, path, STR(""));
    staged->text = chart->archive;
    staged->digest = chart->digest;
}

static const struct node *answer(struct task *task, struct job *wish)
{
    const struct job *job = task_run(task, wish);
    const char *problem = NULL;
    const struct node *map =
        job ? data_map(task->graph->arena, "the output of helm", job->output, &problem) : NULL;
    if (problem)
        task_fail(task, "%s", problem);
    return map;
}

bool chart_identify(struct task *task, struct chart *chart)
{
    struct job job = job_new(task->graph->arena, PROGRAM_HELM, KEYS("show", "chart", "./chart.tgz"));
    chart_stage_archive(&job.stage, STR("chart.tgz"), chart);
    const struct node *root = answer(task, &job);
    chart->name = TEXT_AT(root, "name");
    chart->version = TEXT_AT(root, "version");
    return root;
}

/* Helm names an archive NAME-VERSION.tgz. Of one that is named otherwise, the name stays empty for now. */
static struct chart chart_of_name(struct str name)
{
    name.len -= strlen(".tgz");
    for (size_t i = 1; i < name.len; i++)
        if (name.ptr[i] == '-' && version_is_exact(str_slice(name, i + 1, name.len)))
            return (struct chart){str_slice(name, 0, i), str_slice(name, i + 1, name.len)};
    return (struct chart){0};
}

static void stock(struct graph *graph, struct tree_file *file, size_t depth)
{
    struct chart chart = {0};
    if (!file)
        return;
    if (file->kind == TREE_FILE && str_ends(file->name, ".tgz")) {
        VEC_PUSH(graph->arena, graph->local->all, (struct shelved){chart_of_name(file->name), file});
    } else if (file->kind == TREE_FOLDER && !read_folder(file, &chart)) {
        VEC_PUSH(graph->arena, graph->local->all, (struct shelved){chart, file});
    } else if (file->kind == TREE_FOLDER && depth < MAX_DEPTH && tree_read(file)) {
        for (size_t i = 0; i < file->children.len; i++)
            stock(graph, tree_find(file, file->children.at[i]->name).file, depth + 1);
    }
}

/* A folder in the checkout counts as the state has it, and then as it is on disk: it may not be tracked. */
static struct local_charts *local_charts_of(struct graph *graph)
{
    const struct paths *folders = &graph->renderer->settings->charts;
    if (graph->local)
        return graph->local;
    graph->local = NEW(graph->arena, struct local_charts);
    for (size_t i = 0; i < folders->len; i++) {
        const char *real = path_resolve(graph->arena, folders->at[i]);
        struct str path;
        if (real && path_within(str_of(real), str_of(graph->renderer->root), &path)) {
            stock(graph, tree_find(&graph->tree->root, path).file, 0);
            stock(graph, tree_find(source_folder_on_disk(graph, graph->renderer->root), path).file, 0);
        } else if (real) {
            struct tree *tree = tree_new(graph->arena, real, folders->at[i]);
            tree->is_trusted = true;
            stock(graph, &tree->root, 0);
        }
    }
    return graph->local;
}

static bool load(struct task *task, struct shelved *shelved)
{
    if (shelved->chart.folder)
        return true;
    if (!tree_read(shelved->file))
        return task_fail(task, "%s", shelved->file->problem);
    shelved->chart.archive = shelved->file->text;
    shelved->chart.digest = shelved->file->digest;
    return true;
}

static struct str choose(struct task *task, struct str range, struct node *versions)
{
    struct arena *arena = task->graph->arena;
    struct job job = job_new(arena, PROGRAM_HELM, KEYS("template", "./chart"));
    struct node *values = value_entry(arena, "versions", versions);
    value_put_text(arena, values, "range", str_or(range, STR("*")));
    stage_text(&job.stage, STR("chart/Chart.yaml"), STR("apiVersion: v2\nname: chooser\nversion: 1.0.0\n"));
    stage_text(&job.stage, STR("chart/values.yaml"), data_text(arena, values));
    stage_text(&job.stage, STR("chart/templates/choice.yaml"), STR(CHOOSER));
    return TEXT_AT(answer(task, &job), "version");
}

const struct chart *local_charts_find(struct task *task, struct str name, struct str range)
{
    struct arena *arena = task->graph->arena;
    struct local_charts *local = local_charts_of(task->graph);
    struct node *versions = value_list(arena);
    for (size_t i = 0; i < local->all.len; i++) {
        struct shelved *shelved = &local->all.at[i];
        /* An archive that is no chart is nobody's problem. */
        struct task aside = {.graph = task->graph};
        if (!shelved->chart.name.len && load(&aside, shelved))
            chart_identify(&aside, &shelved->chart);
        task->waits |= aside.waits;
        if (str_equal(shelved->chart.name, name) && shelved->chart.version.len)
            value_push(arena, versions, value_string(arena, shelved->chart.version));
    }
    if (!versions->len || task->waits || str_is(range, "latest"))
        return NULL;
    struct str version = version_is_exact(range) ? range : choose(task, range, versions);
    for (size_t i = 0; version.len && i < local->all.len; i++) {
        struct shelved *shelved = &local->all.at[i];
        if (str_equal(shelved->chart.name, name) &&
            str_equal(comparable(shelved->chart.version), comparable(version)))
            return load(task, shelved) ? &shelved->chart : NULL;
    }
    return NULL;
}

const char *local_charts_hint(struct task *task, struct str name)
{
    const struct local_charts *local = local_charts_of(task->graph);
    struct buf hint = {0};
    struct texts listed = {0};
    for (size_t i = 0; i < local->all.len && hint.len < 80; i++)
        if (str_equal(local->all.at[i].chart.name, name) &&
            texts_add(task->graph->arena, &listed, local->all.at[i].chart.version))
            buf_printf(&hint, "%s%.*s", hint.len ? ", " : "; --charts has ",
                       SV(local->all.at[i].chart.version));
    return buf_finish(&hint, task->graph->arena).ptr;
}
