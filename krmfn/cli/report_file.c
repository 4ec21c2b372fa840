#include "cli/report_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/rules.h"
#include "source/overlays/kustomization.h"

const char *report_file_path(const struct run *run)
{
    const char *path = run->options.report ? run->options.report : getenv("CLAIMPIN_REPORT");
    return path && *path ? path : NULL;
}

bool path_is_input(const struct run *run, const char *path)
{
    struct stat output;
    struct stat input;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return false;
    for (const struct file *file = run->files.last; file; file = file->next) {
        bool is_stdin = strcmp(file->source.name, STDIN_NAME) == 0;
        if (file->memory && (is_stdin ? fstat(STDIN_FILENO, &input) : stat(file->source.name, &input)) == 0 &&
            input.st_dev == output.st_dev && input.st_ino == output.st_ino)
            return true;
    }
    return false;
}

/* A report may lie in a folder that is read, and may quote the claims that were created. */
static bool is_report(struct str text)
{
    struct str line = str_slice(text, 0, line_next(text, 0));
    return !str_trim(text).len || str_starts(text, "{\"findings\": [") ||
           (str_starts(text, "{") &&
            str_contains(str_slice(text, 0, line_next(text, line.len)), "/sarif-2.1.0.json")) ||
           (!str_starts(line, "#") && str_ends(line, "]\n") &&
            (str_contains(line, "error: ") || str_contains(line, "warning: ") ||
             str_contains(line, "notice: ") || str_contains(line, "edit: ")));
}

/* Values, patches and kustomizations have no apiVersion, and are as much someone's work. */
static bool holds_manifests(struct findings *unheard, const struct file *file)
{
    struct str text = file->source.text;
    struct str name = str_of(file->source.name);
    struct str folder;
    struct documents documents = {0};
    str_cut_last(name, '/', &folder, &name);
    if ((str_contains(text, "apiVersion") && str_contains(text, "kind")) || kustomization_is_file_name(name))
        return true;
    if (str_ends(name, ".yaml") || str_ends(name, ".yml"))
        stream_read_all(&file->source, unheard, &rule_bad_input, &documents);
    return documents.len && !node_is(&documents.at[0].root, NODE_SCALAR);
}

static bool is_same_path(struct arena *arena, const char *path, const char *other)
{
    const char *located = other ? path_locate(arena, other) : NULL;
    return located && str_is(str_of(path_locate(arena, path)), located);
}

/* What would be lost, or NULL. */
static const char *loss(struct run *run, const char *path)
{
    const struct options *options = &run->options;
    if (is_same_path(&run->arena, path, options->resources) ||
        is_same_path(&run->arena, path, options->pins_file))
        return "another output";
    if (!path_is_file(path))
        return NULL;
    struct findings unheard = {.arena = &run->arena};
    struct files files = {&unheard};
    const struct file *file = file_read(&files, strcmp(path, "-") == 0 ? "./-" : path);
    const char *lost = "a file that cannot be read";
    if (file && is_report(file->source.text))
        lost = NULL;
    else if (file && path_is_input(run, path))
        lost = "the input";
    else if (file)
        lost = holds_manifests(&unheard, file) ? "the manifests in" : NULL;
    files_close(&files);
    return lost;
}

void report_file_save(struct run *run, struct str text)
{
    const char *path = report_file_path(run);
    const char *lost = run->findings_saved ? NULL : loss(run, path);
    if (lost) {
        findings_add(&run->findings, &rule_bad_usage, ERROR, NOWHERE, "the report would overwrite %s %s",
                     lost, path)
            ->remedy =
            "Give the report a file of its own: --report takes one name, before the paths to read.";
        run->options.report = "";
        return;
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    bool ok = descriptor >= 0 && write_all(descriptor, text);
    if (!ok)
        report_errno(&run->findings, "write", path);
    if (descriptor >= 0 && close(descriptor) != 0 && ok)
        report_errno(&run->findings, "write", path);
    run->findings_saved = run->findings.all.len + 1;
}
