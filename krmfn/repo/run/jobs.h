/* Runs of programs: each is made once, side by side with others, or taken from the cache. */
#pragma once

#include "repo/run/process.h"
#include "repo/run/stage.h"

struct job {
    enum program program;
    struct paths arguments;
    struct staging stage;
    const char *result_ends; /* the output is the file in JOB_DOWNLOADS whose name ends so, not stdout */
    bool yields_manifests;   /* so its Secrets are concealed */
    bool downloads;          /* it gets the user's proxy and certificates */
    bool is_volatile;        /* its output depends on more than its arguments and files */
    bool is_private;         /* it is given secret values: nothing of it is cached or quoted */
    bool quotes_secrets;     /* its files hold a Secret, so what it complains of is not shown */

    /* Set by the queue. */
    struct digest key;
    bool is_done;
    const char *problem;
    struct str output;
    struct digest output_digest;
    struct str unconcealed; /* unless it came from the cache */
    struct strs secrets;    /* likewise: see struct concealed */
    bool shows_secrets;     /* one of them is in the output still */
    bool is_unsaved;        /* it is fit for the cache, and not there yet */
    bool is_withheld;       /* its output turned out to hold what becomes a Secret, so it leaves the cache */
    struct outputs *parsed; /* pieces.c's own */
};

#define JOB_VALUES "values/"
#define JOB_DOWNLOADS "downloads"
#define JOB_REPOSITORIES "repositories.yaml"

/* Zero, but for the first four fields, is ready for use. */
struct jobs {
    struct findings *findings;
    const char *cache; /* NULL for none */
    size_t width;
    bool shows_progress;

    bool is_broken; /* a fatal error has been reported */
    const char *programs[PROGRAM_COUNT];
    struct table by_key;
    VEC(struct job *) all, queue;
    size_t finished;
};

/* `arguments` ends in NULL. */
struct job job_new(struct arena *arena, enum program program, const char *const *arguments);
void job_add(struct job *job, const char *format, ...) PRINTF(2, 3);

/* The finished job with the same program, arguments and files; or NULL, until jobs_run has been called. */
struct job *jobs_ask(struct jobs *jobs, const struct job *wish);
/* Whether `unconcealed` is there. If not, the job is queued to run again. */
bool jobs_reveal(struct jobs *jobs, struct job *job);
/* Whether a Secret in its output has a value from its files in JOB_VALUES. The cache remembers this. */
bool job_makes_secret_of_values(const struct job *job);
/* Runs all that is queued. */
void jobs_run(struct jobs *jobs);
/* Ends the progress line, and writes the cache. */
void jobs_finish(struct jobs *jobs);
