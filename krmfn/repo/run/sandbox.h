/* One job, in a temporary folder of its own. It has no kubeconfig, no home, no plugins and none of the
 * user's environment but PATH. */
#pragma once

#include "repo/run/jobs.h"

struct sandbox {
    struct job *job;
    const char *folder;
    pid_t process;
    time_t deadline; /* of the monotonic clock */
};

/* Returns false after reporting. */
bool sandbox_start(struct findings *findings, struct sandbox *sandbox, const char *program);
/* Gives the job its output or its problem, from the status of its process. */
void sandbox_collect(struct arena *arena, const struct sandbox *sandbox, int status);
void sandbox_remove(const struct sandbox *sandbox);
