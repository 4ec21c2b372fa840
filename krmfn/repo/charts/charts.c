#include "repo/charts/charts.h"

#include "repo/files/data.h"
#include "repo/rules.h"

enum { MAX_DEPTH = 30, MAX_FILES = 50000 };

static const struct job *pull_from_index(struct task *task, struct chart_address address, struct job *pull)
{
    struct arena *arena = task->graph->arena;
    struct job add = job_new(arena, PROGRAM_HELM, KEYS("repo", "add", "--", "source"));
    job_add(&add, "%.*s", SV(address.repository));
    add.result_ends = "index.yaml";
    add.downloads = add.is_volatile = true;
    const struct job *index = task_run(task, &add);
    if (!index)
        return NULL;
    struct node *entry = value_entry(arena, "name", value_string(arena, STR("source")));
    value_put_text(arena, entry, "url", address.repository);
    struct node *entries = value_list(arena);
    value_push(arena, entries, entry);
    stage_text(&pull->stage, STR(JOB_REPOSITORIES),
               data_text(arena, value_entry(arena, "repositories", entries)));
    chart_stage_archive(&pull->stage, STR(JOB_DOWNLOADS "/source-index.yaml"),
                        &(struct chart){.archive = index->output, .digest = index->output_digest});
    job_add(pull, "--version=%.*s", SV(address.version));
    job_add(pull, "--");
    job_add(pull, "source/%.*s", SV(address.name));
    return task_run(task, pull);
}

static const struct job *pull_from_registry(struct task *task, struct chart_address address, struct job *pull)
{
    struct str suffix = {0};
    bool is_tag = address.is_tag && !version_is_exact(address.version);
    if (address.digest.len || is_tag)
        suffix = address.digest.len ? str_format(task->graph->arena, "@%.*s", SV(address.digest))
                                    : str_format(task->graph->arena, ":%.*s", SV(address.version));
    else
        job_add(pull, "--version=%.*s", SV(address.version));
    if (address.is_plain_http)
        job_add(pull, "--plain-http");
    address.repository.len -= str_ends(address.repository, "/");
    job_add(pull, "--");
    job_add(pull, "%.*s/%.*s%.*s", SV(address.repository), SV(address.name), SV(suffix));
    pull->is_volatile = !address.digest.len;
    return task_run(task, pull);
}

static bool download(struct task *task, struct chart_address address, struct chart *chart)
{
    struct job pull = job_new(task->graph->arena, PROGRAM_HELM, KEYS("pull", "--destination=" JOB_DOWNLOADS));
    pull.result_ends = ".tgz";
    pull.downloads = true;
    /* The index changes with every chart that is published, and says nothing of this release. */
    struct digest inputs = task->inputs;
    const struct job *job = str_starts(address.repository, "oci://")
                                ? pull_from_registry(task, address, &pull)
                                : pull_from_index(task, address, &pull);
    task->inputs = inputs;
    if (!job)
        return false;
    *chart =
        (struct chart){address.name, address.version, .archive = job->output, .digest = job->output_digest};
    return (version_is_exact(address.version) && !address.digest.len) || chart_identify(task, chart);
}

static bool has_only(struct str text, const char *punctuation)
{
    for (size_t i = 0; i < text.len; i++)
        if (!char_is_letter(text.ptr[i]) && !char_is_digit(text.ptr[i]) && !char_in(text.ptr[i], punctuation))
            return false;
    return !str_starts(text, "-");
}

/* People paste the command into a shell, so there is none for an address that holds anything unusual. */
static const char *fetch_hint(struct arena *arena, struct chart_address address)
{
    bool is_registry = str_starts(address.repository, "oci://");
    if (!(is_registry || str_starts(address.repository, "https://") ||
          str_starts(address.repository, "http://")) ||
        !has_only(address.repository, "-._/:") || !address.name.len || !has_only(address.name, "-._/") ||
        !has_only(address.version, "-._+*^~<>=|, ") || (address.is_tag && !version_is_exact(address.version)))
        return "";
    struct buf hint = {0};
    const char *quote = has_only(address.version, "-._+") ? "" : "'";
    address.repository.len -= str_ends(address.repository, "/");
    buf_puts(&hint, FETCH_HINT "mkdir -p charts && helm pull ");
    if (is_registry)
        buf_printf(&hint, "%.*s/%.*s", SV(address.repository), SV(address.name));
    else
        buf_printf(&hint, "%.*s --repo %.*s", SV(address.name), SV(address.repository));
    if (address.version.len)
        buf_printf(&hint, " --version %s%.*s%s", quote, SV(address.version), quote);
    buf_puts(&hint, address.is_plain_http && is_registry ? " --plain-http" FETCH_HINT_END : FETCH_HINT_END);
    return buf_finish(&hint, arena).ptr;
}

static bool find_or_download(struct task *task, struct chart_address address, struct chart *chart)
{
    struct arena *arena = task->graph->arena;
    bool has_name =
        address.is_tag ? version_is_exact(address.version) : address.version.len || !address.digest.len;
    const struct chart *shelved = has_name ? local_charts_find(task, address.name, address.version) : NULL;
    if (shelved)
        *chart = *shelved;
    if (shelved || task_halts(task))
        return !task_halts(task);
    const char *title = str_format(arena, "chart %.*s %.*s", SV(address.name),
                                   SV(str_or(address.version, str_or(address.digest, STR("*")))))
                            .ptr;
    if (task->graph->renderer->settings->is_offline)
        return task_fail(task, "%s is not in --charts, and --offline is set%s%s", title,
                         local_charts_hint(task, address.name), fetch_hint(arena, address));
    if (!str_starts(address.repository, "oci://") && !str_starts(address.repository, "https://") &&
        !str_starts(address.repository, "http://"))
        return task_fail(task, "%s is not in --charts, and the repository gives no address for it%s", title,
                         local_charts_hint(task, address.name));
    if (str_contains(address.repository, "@"))
        return task_fail(task, "%s is not in --charts, and its address holds credentials", title);
    if (download(task, address, chart))
        return true;
    if (task->unit.unexamined)
        task->unit.unexamined =
            str_format(arena, "%s cannot be downloaded: %s", title, task->unit.unexamined).ptr;
    return false;
}

bool chart_get(struct task *task, struct chart_address address, struct chart *chart)
{
    if (!find_or_download(task, address, chart))
        return false;
    if (!address.digest.len && !version_is_exact(address.version))
        chart->range = str_or(address.version, STR("*"));
    return true;
}

bool chart_of_file(struct task *task, struct tree_file *file, struct chart *chart)
{
    if (file->kind == TREE_FOLDER)
        return chart_of_folder(task, file, chart);
    *chart = (struct chart){.archive = file->text, .digest = file->digest};
    return chart_identify(task, chart);
}

bool chart_unpack_file(struct task *task, const struct chart *chart, struct str path, bool is_optional,
                       struct str *text)
{
    struct arena *arena = task->graph->arena;
    struct job wish = job_new(arena, PROGRAM_TAR, KEYS("-xzOf", "chart.tgz", "--"));
    struct str clean;
    if (task_halts(task))
        return false;
    if (!path_join(arena, STR(""), path, &clean))
        return task_fail(task, "the values file %.*s leads out of the chart", SV(path));
    job_add(&wish, "%.*s/%s", SV(chart->name), clean.ptr);
    chart_stage_archive(&wish.stage, STR("chart.tgz"), chart);
    const struct job *job = task_run(task, &wish);
    if (job)
        *text = job->output;
    if (job || task->waits)
        return job;
    task->unit.unexamined = NULL;
    return !is_optional && task_fail(task, "chart %.*s has no file %.*s", SV(chart->name), SV(path));
}

static void stage_folder(struct task *task, struct staging *stage, struct tree_file *folder, struct str path,
                         size_t depth)
{
    texts_add(stage->arena, &stage->visited, path);
    if (depth > MAX_DEPTH || stage->files.len + stage->visited.table.used > MAX_FILES) {
        task_fail(task, "its chart is nested too deep or has too many files; a link may lead in a circle");
        return;
    }
    for (size_t i = 0; i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        struct str own = str_format(stage->arena, "%s/%s", path.ptr, file->name.ptr);
        if (file->kind == TREE_LINK)
            file = task_read(task, tree_find(folder, file->name), "a link in its chart",
                             str_of(tree_name(file)));
        if (file && !tree_read(file))
            task_fail(task, "%s", file->problem);
        else if (file && file->kind == TREE_FILE)
            stage_file(stage, own, file);
        else if (file && (file->parent == folder || !task->unit.unexamined))
            stage_folder(task, stage, file, own, depth + 1);
    }
}

static const struct node *dependencies_in(struct task *task, struct tree_file *folder, const char *name)
{
    struct tree_file *file = tree_file_in(folder, name);
    const char *problem = NULL;
    if (!file || !tree_read(file))
        return NULL;
    return NODE_AT(data_map(task->graph->arena, name, file->text, &problem), "dependencies");
}

static bool is_vendored(struct tree_file *folder, struct str name)
{
    struct tree_file *charts = tree_find(folder, STR("charts")).file;
    for (size_t i = 0; charts && i < charts->children.len; i++) {
        struct tree_file *file = tree_find(charts, charts->children.at[i]->name).file;
        struct str own = charts->children.at[i]->name;
        if (file && (str_equal(own, name) ||
                     (own.len > name.len + strlen(".tgz") && str_ends(own, ".tgz") &&
                      str_equal(str_slice(own, 0, name.len), name) &&
                      version_is_exact(str_slice(own, name.len + 1, own.len - strlen(".tgz"))))))
            return true;
    }
    return false;
}

static bool get_dependency(struct task *task, struct tree_file *folder, const struct node *dependency,
                           struct chart *chart)
{
    struct chart_address address = {TEXT_AT(dependency, "repository"), TEXT_AT(dependency, "name"),
                                    TEXT_AT(dependency, "version")};
    if (str_starts(address.repository, "file://")) {
        struct str path = str_slice(address.repository, strlen("file://"), address.repository.len);
        struct tree_found found = tree_find(folder, path);
        const struct chart *shelved =
            found.file ? NULL : local_charts_find(task, address.name, address.version);
        if (shelved)
            *chart = *shelved;
        struct tree_file *file = shelved ? NULL : task_read(task, found, "a dependency of its chart", path);
        return shelved || (file && chart_of_file(task, file, chart));
    }
    const struct node *locked = dependencies_in(task, folder, "Chart.lock");
    for (size_t i = 0; !version_is_exact(address.version) && i < node_items(locked); i++)
        if (str_equal(TEXT_AT(node_item(locked, i), "name"), address.name))
            address.version = TEXT_AT(node_item(locked, i), "version");
    return chart_get(task, address, chart);
}

static struct str stage_chart(struct task *task, struct staging *stage, const struct chart *chart,
                              struct str path, size_t depth)
{
    if (!chart->folder) {
        path = str_format(stage->arena, "%s.tgz", path.ptr);
        chart_stage_archive(stage, path, chart);
        return path;
    }
    stage_folder(task, stage, chart->folder, path, depth);
    const struct node *dependencies = dependencies_in(task, chart->folder, "Chart.yaml");
    if (!dependencies)
        dependencies = dependencies_in(task, chart->folder, "requirements.yaml");
    for (size_t i = 0; i < node_items(dependencies) && depth <= MAX_DEPTH; i++) {
        const struct node *dependency = node_item(dependencies, i);
        struct chart found = {0};
        if (!is_vendored(chart->folder, TEXT_AT(dependency, "name")) &&
            get_dependency(task, chart->folder, dependency, &found) && (!depth || !task_halts(task)))
            stage_chart(task, stage, &found,
                        str_format(stage->arena, "%s/charts/dependency-%zu", path.ptr, i), depth + 1);
    }
    return path;
}

struct str chart_stage(struct task *task, struct staging *stage, const struct chart *chart, struct str path)
{
    return stage_chart(task, stage, chart, path, 0);
}
