/* One job, in a temporary folder of its own. It has no kubeconfig, no home, no plugins and none of the
 * user's environment but PATH. */
#pragma once

#include "repo/run/jobs.h"
#include "repo/run/sweeper.h"

struct sandbox {
    struct job *job;
    const struct sweeper *sweeper;
    const char *folder;
    int output, errors; /* files in memory */
    pid_t process;
    time_t deadline; /* of the monotonic clock */
};

/* Returns false after reporting. */
bool sandbox_start(struct findings *findings, struct sandbox *sandbox, const char *program);
/* Reads all that the job's process wrote. Returns why there is no whole output, or NULL. */
const char *sandbox_collect(struct arena *arena, const struct sandbox *sandbox, int status,
                            struct str *output);
void sandbox_remove(const struct sandbox *sandbox);
