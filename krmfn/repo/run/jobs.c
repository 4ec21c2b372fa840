#include "repo/run/jobs.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "repo/rules.h"
#include "repo/run/cache.h"
#include "repo/run/sandbox.h"
#include "repo/run/secrets.h"
#include "source/file.h"

/* Part of every key. It changes with the form of what is stored. */
#define CACHE_FORMAT "claimpin " CLAIMPIN_VERSION " 3"
#define SECRET_OF_VALUES "# a Secret was made of the values\n"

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

static struct job *find_or_queue(struct jobs *jobs, const struct job *wish, struct str version)
{
    struct arena *arena = jobs->findings->arena;
    struct digest key = stage_digest(&wish->stage);
    digest_add(&key, STR(CACHE_FORMAT));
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
    VEC_PUSH(arena, jobs->all, job);
    job->is_done = jobs->cache && !job->is_volatile && !job->is_private &&
                   cache_load(arena, jobs->cache, &key, &job->output);
    if (!job->is_done) {
        VEC_PUSH(arena, jobs->queue, job);
        return NULL;
    }
    job->output_digest = job->yields_manifests ? key : digest_of(job->output);
    return job;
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

bool jobs_reveal(struct jobs *jobs, struct job *job)
{
    if (job->is_done && (job->unconcealed.ptr || job->problem))
        return true;
    if (job->is_done)
        VEC_PUSH(jobs->findings->arena, jobs->queue, job);
    job->is_done = false;
    return false;
}

bool job_makes_secret_of_values(const struct job *job)
{
    return str_starts(job->output, SECRET_OF_VALUES);
}

static bool values_hold(const struct job *job, const struct concealed *concealed)
{
    for (size_t i = 0; i < job->stage.files.len; i++)
        if (str_starts(job->stage.files.at[i]->path, JOB_VALUES) &&
            concealed_occurs(concealed, job->stage.files.at[i]->text))
            return true;
    return false;
}

static void finish(struct jobs *jobs, struct job *job)
{
    struct arena *arena = jobs->findings->arena;
    struct concealed concealed = {job->unconcealed, .is_clean = true};
    job->is_done = true;
    jobs->finished++;
    if (job->output.ptr) /* it ran again, to be revealed */
        return;
    if (!job->problem && job->yields_manifests) {
        const char *name = str_format(arena, "the output of %s", program_name(job->program)).ptr;
        job->problem = secrets_conceal(arena, name, job->unconcealed, &concealed);
    }
    job->output = values_hold(job, &concealed) ? str_format(arena, SECRET_OF_VALUES "%s", concealed.text.ptr)
                                               : concealed.text;
    job->output_digest = job->yields_manifests ? job->key : digest_of(job->output);
    job->secrets = concealed.values;
    job->shows_secrets = !concealed.is_clean;
    job->is_unsaved = !job->problem && !job->is_volatile && !job->is_private && concealed.is_clean;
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
        sandbox_collect(arena, sandbox, status);
    } else if (now() > sandbox->deadline) {
        process_kill(sandbox->process);
        job->problem = str_format(arena, "%s was stopped at the time limit of %u seconds (CLAIMPIN_TIMEOUT)",
                                  program_name(job->program), process_time_limit())
                           .ptr;
    } else {
        return false;
    }
    sandbox_remove(sandbox);
    finish(jobs, job);
    return true;
}

/* Returns the signal that cut it short, or 0. */
static int run_queue(struct jobs *jobs, const sigset_t *signals)
{
    size_t width = jobs->width < jobs->queue.len ? jobs->width : jobs->queue.len;
    struct sandbox *running = arena_zeroed(jobs->findings->arena, width, sizeof *running);
    size_t count = 0;
    int stop = 0;
    for (size_t next = 0; !stop && !jobs->is_broken && (count || next < jobs->queue.len);) {
        show_progress(jobs, jobs->queue.len - next + count);
        if (count < width && next < jobs->queue.len) {
            struct job *job = jobs->queue.at[next++];
            running[count] = (struct sandbox){job, .deadline = now() + process_time_limit()};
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
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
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
    int stop = run_queue(jobs, &signals);
    jobs->queue.len = 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (stop)
        (void)raise(stop);
}

void jobs_finish(struct jobs *jobs)
{
    if (jobs->shows_progress && jobs->finished)
        write_all(STDERR_FILENO, STR("\r\033[K"));
    bool has_stored = false;
    for (size_t i = 0; jobs->cache && i < jobs->all.len; i++) {
        struct job *job = jobs->all.at[i];
        if (job->is_withheld)
            cache_remove(jobs->cache, &job->key);
        else if (job->is_unsaved)
            cache_store(jobs->cache, &job->key, job->output);
        has_stored |= job->is_unsaved;
        job->is_unsaved = false;
    }
    if (has_stored)
        cache_sweep(jobs->cache);
}
