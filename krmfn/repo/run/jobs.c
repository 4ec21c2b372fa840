#include "repo/run/jobs.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "repo/rules.h"
#include "repo/run/cache.h"
#include "repo/run/sandbox.h"
#include "source/file.h"

/* Part of every key. It changes with the form of what is stored. */
#define CACHE_FORMAT "claimpin " CLAIMPIN_VERSION " 4"

enum { MAX_MEMORY_GIB = 2, MAX_MANIFESTS_MIB = 64, MAX_VALUES = 4000000, MAX_STAGED_MIB = 1024 };

struct job job_new(struct arena *arena, enum program program, const char *const *arguments)
{
    struct job job = {.program = program, .stage.arena = arena};
    for (; *arguments; arguments++)
        VEC_PUSH(arena, job.arguments, *arguments);
    return job;
}

void job_add(struct job *job, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *argument = str_vformat(job->stage.arena, format, values).ptr;
    va_end(values);
    VEC_PUSH(job->stage.arena, job->arguments, argument);
}

struct job *job_with_output(struct arena *arena, const struct job *job, struct str output)
{
    struct job *copy = arena_copy(arena, job, sizeof *job);
    copy->output = output;
    copy->parsed = NULL;
    return copy;
}

struct secrets *jobs_secrets(struct jobs *jobs)
{
    if (!jobs->secrets.findings)
        jobs->secrets = secrets_open(jobs->findings);
    return &jobs->secrets;
}

const char *jobs_lack_memory(const struct jobs *jobs)
{
    struct arena *arena = jobs->findings->arena;
    if (arena_size(arena) <= (size_t)MAX_MEMORY_GIB << 30)
        return NULL;
    return str_format(arena, "rendering the repository takes more than %d GiB of memory", MAX_MEMORY_GIB).ptr;
}

static bool is_cached(const struct jobs *jobs, const struct job *job)
{
    return jobs->cache && !job->is_volatile && !job->is_private;
}

/* An entry for manifests holds their concealed text, a NUL, and their Secrets. */
static void store(struct jobs *jobs, const struct job *job, struct str secrets)
{
    struct buf entry = {0};
    buf_add(&entry, job->output);
    if (job->yields_manifests)
        buf_char(&entry, '\0');
    buf_add(&entry, secrets);
    cache_store(jobs->cache, &job->key, buf_view(&entry));
    buf_free(&entry);
    jobs->has_stored = true;
}

static bool load(struct jobs *jobs, struct job *job)
{
    struct secrets *known = jobs_secrets(jobs);
    struct str secrets = {0};
    if (!is_cached(jobs, job) || !cache_load(jobs->findings->arena, jobs->cache, &job->key, &job->output))
        return false;
    if (job->yields_manifests)
        str_cut(job->output, '\0', &job->output, &secrets);
    if ((job->has_secrets = secrets.len))
        secrets_conceal(known, "", secrets, &(struct concealed){0});
    job->output_digest = job->yields_manifests ? job->key : digest_of(job->output);
    return true;
}

static struct job *find_or_queue(struct jobs *jobs, const struct job *wish, struct str version)
{
    struct arena *arena = jobs->findings->arena;
    struct digest key = stage_digest(&wish->stage);
    const char flags[] = {(char)wish->is_private, (char)wish->quotes_secrets, (char)wish->is_repeat};
    digest_add(&key, STR(CACHE_FORMAT));
    digest_add(&key, (struct str){flags, sizeof flags});
    digest_add(&key, str_of(program_name(wish->program)));
    digest_add(&key, version);
    for (size_t i = 0; i < wish->arguments.len; i++)
        digest_add(&key, str_of(wish->arguments.at[i]));
    for (const struct link *link = table_find(&jobs->by_key, digest_short(&key)); link; link = link->next) {
        struct job *job = link->value;
        if (digest_equal(&job->key, &key))
            return job->is_done ? job : NULL;
    }
    struct job *job = arena_copy(arena, wish, sizeof *wish);
    job->key = key;
    table_add(arena, &jobs->by_key, digest_short(&key), job);
    /* Links can make a small checkout stand for more files than the disk holds. */
    if (stage_size(&job->stage) > (size_t)MAX_STAGED_MIB << 20)
        job->problem = str_format(arena, "its files take more than %d MiB", MAX_STAGED_MIB).ptr;
    if ((job->is_done = job->problem || load(jobs, job)))
        return job;
    VEC_PUSH(arena, jobs->queue, job);
    return NULL;
}

/* The program is asked, since the file on PATH may be a shim that stays the same through an upgrade. */
static const struct job *version_of(struct jobs *jobs, enum program program)
{
    if (!jobs->programs[program] && !(jobs->programs[program] = program_find(jobs->findings, program))) {
        jobs->is_broken = true;
        return NULL;
    }
    bool has_command = program == PROGRAM_HELM || program == PROGRAM_KUSTOMIZE;
    struct job wish = job_new(jobs->findings->arena, program, KEYS(has_command ? "version" : "--version"));
    wish.is_volatile = true;
    const struct job *job = find_or_queue(jobs, &wish, STR(""));
    if (!job || !job->problem)
        return job;
    findings_add(jobs->findings, &rule_program_missing, ERROR, NOWHERE, "%s does not tell its version: %s",
                 jobs->programs[program], job->problem)
        ->remedy = "Put the program itself on PATH. A version manager's shim cannot work without your home.";
    jobs->is_broken = true;
    return NULL;
}

struct job *jobs_ask(struct jobs *jobs, const struct job *wish)
{
    const struct job *version = jobs->is_broken ? NULL : version_of(jobs, wish->program);
    return version ? find_or_queue(jobs, wish, version->output) : NULL;
}

/* About as many as the text has values. Each takes far more memory as a node than as text. */
static size_t count_separators(struct str text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.ptr[i] == '\n' || text.ptr[i] == ',' || text.ptr[i] == '[' || text.ptr[i] == '{';
    return count;
}

/* `written` is what the program wrote. */
static void take_output(struct jobs *jobs, struct job *job, struct str written)
{
    struct arena *arena = jobs->findings->arena;
    const char *name = str_format(arena, "the output of %s", program_name(job->program)).ptr;
    struct concealed concealed = {0};
    if ((job->problem = jobs_lack_memory(jobs)))
        return;
    if (!job->yields_manifests)
        concealed.text = str_copy(arena, written);
    else if (written.len > (size_t)MAX_MANIFESTS_MIB << 20)
        job->problem = str_format(arena, "%s is larger than %d MiB", name, MAX_MANIFESTS_MIB).ptr;
    else if (count_separators(written) > MAX_VALUES)
        job->problem = str_format(arena, "%s has more than %d lines and values", name, MAX_VALUES).ptr;
    else
        job->problem = secrets_conceal(jobs_secrets(jobs), name, written, &concealed);
    job->output = concealed.text;
    job->output_digest = job->yields_manifests ? job->key : digest_of(job->output);
    job->has_secrets = concealed.secrets.len;
    if (!job->problem && is_cached(jobs, job))
        store(jobs, job, concealed.secrets);
}

static void show_progress(const struct jobs *jobs, size_t left)
{
    if (!jobs->shows_progress)
        return;
    struct buf line = {0};
    buf_printf(&line, "\rrendering: %zu of %zu\033[K", jobs->finished, jobs->finished + left);
    write_all(STDERR_FILENO, buf_view(&line));
    buf_free(&line);
}

static time_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec;
}

/* Whether it has ended, or was ended for taking too long. */
static bool reap(struct jobs *jobs, const struct sandbox *sandbox)
{
    struct arena *arena = jobs->findings->arena;
    struct job *job = sandbox->job;
    int status = 0;
    if (waitpid(sandbox->process, &status, WNOHANG) == sandbox->process) {
        struct arena scratch = {0};
        struct str written = {0};
        const char *problem = sandbox_collect(&scratch, sandbox, status, &written);
        if (problem)
            job->problem = secrets_rekey(jobs_secrets(jobs), str_copy(arena, str_of(problem))).ptr;
        else
            take_output(jobs, job, written);
        arena_free(&scratch);
    } else if (now() > sandbox->deadline) {
        process_kill(sandbox->process);
        job->problem = str_format(arena, "%s was stopped at the time limit of %u seconds (CLAIMPIN_TIMEOUT)",
                                  program_name(job->program), process_time_limit())
                           .ptr;
    } else {
        return false;
    }
    sandbox_remove(sandbox);
    job->is_done = true;
    jobs->finished++;
    return true;
}

/* Returns the signal that cut it short, or 0. */
static int run_queue(struct jobs *jobs, const struct sweeper *sweeper, const sigset_t *signals)
{
    size_t width = jobs->width < jobs->queue.len ? jobs->width : jobs->queue.len;
    struct sandbox *running = arena_zeroed(jobs->findings->arena, width, sizeof *running);
    size_t count = 0;
    int stop = 0;
    for (size_t next = 0; !stop && !jobs->is_broken && (count || next < jobs->queue.len);) {
        show_progress(jobs, jobs->queue.len - next + count);
        if (count < width && next < jobs->queue.len) {
            struct job *job = jobs->queue.at[next++];
            running[count] = (struct sandbox){job, sweeper, .deadline = now() + process_time_limit()};
            jobs->is_broken = !sandbox_start(jobs->findings, &running[count], jobs->programs[job->program]);
            count += !jobs->is_broken;
            continue;
        }
        int signal = sigtimedwait(signals, NULL, &(struct timespec){.tv_sec = 1});
        stop = signal > 0 && signal != SIGCHLD ? signal : 0;
        for (size_t i = count; i-- > 0;)
            if (reap(jobs, &running[i]))
                running[i] = running[--count];
    }
    while (count--) {
        process_kill(running[count].process);
        sandbox_remove(&running[count]);
    }
    return stop;
}

/* Signals wait while sandboxes exist, so that an interrupt leaves no program and no copy of a Secret. */
void jobs_run(struct jobs *jobs)
{
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t signals;
    sigset_t before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT(stops); i++) {
        struct sigaction action;
        if (sigaction(stops[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, stops[i]);
    }
    sigprocmask(SIG_BLOCK, &signals, &before);
    struct sweeper sweeper;
    int stop = 0;
    if (sweeper_start(jobs->findings, &sweeper, jobs->width)) {
        stop = run_queue(jobs, &sweeper, &signals);
        sweeper_finish(&sweeper);
    } else {
        jobs->is_broken = true;
    }
    jobs->queue.len = 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (stop)
        (void)raise(stop);
}

void jobs_finish(struct jobs *jobs)
{
    if (jobs->shows_progress && jobs->finished)
        write_all(STDERR_FILENO, STR("\r\033[K"));
    if (jobs->has_stored)
        cache_sweep(jobs->cache);
    jobs->has_stored = false;
}
