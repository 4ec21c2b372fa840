/* Runs of programs: each is made once, side by side with others, or taken from the cache. */
#pragma once

#include "repo/run/process.h"
#include "repo/run/secrets.h"
#include "repo/run/stage.h"

struct job {
    enum program program;
    struct paths arguments;
    struct staging stage;
    const char *result_ends; /* the output is the file in JOB_DOWNLOADS whose name ends so, not stdout */
    bool yields_manifests;   /* so its Secrets are concealed */
    bool downloads;          /* it gets the user's proxy and certificates */
    bool is_volatile;        /* it is never cached */
    bool is_private;         /* a --var went into it: it is never cached, and its message is not shown */
    bool quotes_secrets;     /* its files hold a Secret's values, so its message is not shown */
    bool is_repeat;          /* it is a second run of a job, to see what differs */

    /* Set by the queue. */
    struct digest key;
    bool is_done;
    const char *problem;
    struct str output;
    struct digest output_digest;
    bool has_secrets;       /* its output has an object of that kind */
    struct outputs *parsed; /* unit_objects.c's own */
};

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
    struct secrets secrets;
    struct table by_key;
    VEC(struct job *) queue;
    size_t finished;
    bool has_stored;
};

/* `arguments` ends in NULL. */
struct job job_new(struct arena *arena, enum program program, const char *const *arguments);
void job_add(struct job *job, const char *format, ...) PRINTF(2, 3);
/* A copy of a finished job, with other manifests for its output. */
struct job *job_with_output(struct arena *arena, const struct job *job, struct str output);

/* The finished job with the same program, arguments and files; or NULL, until jobs_run has been called. */
struct job *jobs_ask(struct jobs *jobs, const struct job *wish);
/* The values of the Secrets that jobs and files have yielded. */
struct secrets *jobs_secrets(struct jobs *jobs);
/* NULL, or why nothing more can be rendered: claimpin's own memory has reached its limit. */
const char *jobs_lack_memory(const struct jobs *jobs);
/* Runs all that is queued. */
void jobs_run(struct jobs *jobs);
/* Ends the progress line, and removes old entries from the cache. */
void jobs_finish(struct jobs *jobs);
