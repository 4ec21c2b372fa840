/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for memfd_create */
#define _GNU_SOURCE

#include "repo/run/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "repo/files/data.h"
#include "source/file.h"

enum { MAX_COMPLAINT = 400 };

/* Each is set to a path in the sandbox. */
static const struct {
    const char *name, *path;
} private_paths[] = {
    {"HOME", "home"},
    {"TMPDIR", "home"},
    {"KUBECONFIG", "home/kubeconfig"},
    {"HELM_PLUGINS", "home/plugins"},
    {"HELM_REPOSITORY_CACHE", JOB_DOWNLOADS},
    {"HELM_REPOSITORY_CONFIG", JOB_REPOSITORIES},
};

static const char *inside(struct arena *arena, const struct sandbox *sandbox, const char *path)
{
    return str_format(arena, "%s/%s", sandbox->folder, path).ptr;
}

static void set_environment(struct arena *arena, const struct sandbox *sandbox, struct process *process)
{
    for (size_t i = 0; i < COUNT(private_paths); i++)
        VEC_PUSH(
            arena, process->environment,
            str_format(arena, "%s=%s/%s", private_paths[i].name, sandbox->folder, private_paths[i].path).ptr);
    process_inherit(arena, process, KEYS("PATH"));
    /* The programs are written in Go and live for a moment, so collecting garbage early is wasted work. */
    VEC_PUSH(arena, process->environment, "GOGC=400");
    VEC_PUSH(arena, process->environment, "GIT_TERMINAL_PROMPT=0");
    VEC_PUSH(arena, process->environment,
             sandbox->job->downloads ? "GIT_ALLOW_PROTOCOL=http:https:ssh" : "GIT_ALLOW_PROTOCOL=none");
    if (sandbox->job->downloads)
        process_inherit(arena, process,
                        KEYS("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
                             "SSL_CERT_FILE", "SSL_CERT_DIR", "HELM_REGISTRY_CONFIG"));
}

/* Helm and flux exit with 0 when a full disk cuts their output short, so the output goes to no disk. */
static bool launch(struct arena *arena, struct sandbox *sandbox, const char *program)
{
    const struct job *job = sandbox->job;
    struct process process = {program, sandbox->folder};
    VEC_PUSH(arena, process.arguments, program);
    for (size_t i = 0; i < job->arguments.len; i++)
        VEC_PUSH(arena, process.arguments, job->arguments.at[i]);
    set_environment(arena, sandbox, &process);
    process.input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    process.output = sandbox->output = memfd_create("output", MFD_CLOEXEC);
    process.errors = sandbox->errors = memfd_create("errors", MFD_CLOEXEC);
    bool ok = process.input >= 0 && process.output >= 0 && process.errors >= 0 &&
              (sandbox->process = process_start(arena, process)) > 0;
    if (process.input >= 0)
        close(process.input);
    if (ok)
        sweeper_note(sandbox->sweeper, sandbox->process);
    return ok;
}

bool sandbox_start(struct findings *findings, struct sandbox *sandbox, const char *program)
{
    struct arena *arena = findings->arena;
    struct str pattern = str_format(arena, "%s/XXXXXX", sandbox->sweeper->folder);
    sandbox->output = sandbox->errors = -1;
    if (!(sandbox->folder = mkdtemp(arena_copy(arena, pattern.ptr, pattern.len + 1))))
        return report_errno(findings, "make a folder in", sandbox->sweeper->folder);
    if (stage_write(&sandbox->job->stage, sandbox->folder) &&
        disk_create(inside(arena, sandbox, "home/kubeconfig"), STR("")) &&
        (!sandbox->job->result_ends || mkdir(inside(arena, sandbox, JOB_DOWNLOADS), 0700) == 0 ||
         errno == EEXIST) &&
        launch(arena, sandbox, program))
        return true;
    report_errno(findings, "start a render in", sandbox->folder);
    sandbox_remove(sandbox);
    return false;
}

static struct str without(struct arena *arena, struct str text, struct str part)
{
    struct buf rest = {0};
    for (const char *at; (at = text_find(text, part));) {
        buf_add(&rest, str_slice(text, 0, (size_t)(at - text.ptr)));
        text = str_slice(text, (size_t)(at - text.ptr) + part.len, text.len);
    }
    buf_add(&rest, text);
    return buf_finish(&rest, arena);
}

/* On one line, without warnings and without the name of the sandbox, which differs from run to run. */
static struct str complaint(struct arena *arena, const struct sandbox *sandbox)
{
    struct str text = {0};
    struct buf out = {0};
    disk_read_open(arena, sandbox->errors, &text);
    text = str_slice(text, 0, text.len < 1 << 16 ? text.len : 1 << 16);
    for (const char *const *path = KEYS("tree/", ""); *path; path++)
        text = without(arena, text, str_of(inside(arena, sandbox, *path)));
    for (const char *const *noise = KEYS("Error: ", "✗ ", "Use --debug flag to render out invalid YAML");
         *noise; noise++)
        text = without(arena, text, str_of(*noise));
    for (struct str line; str_next_part(&text, '\n', &line);)
        if (str_trim(line).len && !str_starts(line, "# Warning") && !str_starts(line, "WARNING") &&
            !str_contains(line, "level=") && !str_contains(line, ": warning: "))
            buf_printf(&out, "%s%.*s", out.len ? " " : "", SV(str_trim(line)));
    if (out.len > MAX_COMPLAINT) {
        for (out.len = MAX_COMPLAINT; out.len && (out.ptr[out.len] & 0xC0) == 0x80;)
            out.len--;
        buf_puts(&out, "...");
    }
    return buf_finish(&out, arena);
}

static const char *failure(struct arena *arena, const struct sandbox *sandbox, int status)
{
    const struct job *job = sandbox->job;
    const char *name = program_name(job->program);
    if (WIFSIGNALED(status))
        return str_format(arena, "%s was ended by signal %d", name, WTERMSIG(status)).ptr;
    if (job->is_private || job->quotes_secrets)
        return str_format(arena, "%s failed; its message is left out, since it may quote %s", name,
                          job->quotes_secrets ? "a Secret" : "a value of --var")
            .ptr;
    struct str text = complaint(arena, sandbox);
    return text.len ? str_format(arena, "%s failed: %s", name, text.ptr).ptr
                    : str_format(arena, "%s failed with exit code %d", name, WEXITSTATUS(status)).ptr;
}

static const char *result_path(struct arena *arena, const struct sandbox *sandbox)
{
    const char *folder = inside(arena, sandbox, JOB_DOWNLOADS);
    struct strs names = {0};
    disk_list(arena, folder, &names);
    for (size_t i = 0; i < names.len; i++)
        if (str_ends(names.at[i], sandbox->job->result_ends))
            return str_format(arena, "%s/%s", folder, names.at[i].ptr).ptr;
    return "";
}

const char *sandbox_collect(struct arena *arena, const struct sandbox *sandbox, int status,
                            struct str *output)
{
    const char *name = program_name(sandbox->job->program);
    if (status != 0)
        return failure(arena, sandbox, status);
    if (sandbox->job->result_ends ? !disk_read(arena, result_path(arena, sandbox), output)
                                  : !disk_read_open(arena, sandbox->output, output))
        return str_format(arena, "cannot read what %s wrote: %s", name, strerror(errno)).ptr;
    if (output->len >= process_file_limit())
        return str_format(arena, "the output of %s was cut off at the limit of %zu bytes for a file", name,
                          process_file_limit())
            .ptr;
    return NULL;
}

void sandbox_remove(const struct sandbox *sandbox)
{
    if (sandbox->process > 0)
        sweeper_note(sandbox->sweeper, -sandbox->process);
    if (sandbox->output >= 0)
        close(sandbox->output);
    if (sandbox->errors >= 0)
        close(sandbox->errors);
    disk_remove_all(sandbox->folder);
}
