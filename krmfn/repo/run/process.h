/* The one place that starts a program: by argument list, in a session of its own, with limits on its
 * memory and its output, and with no environment but the one given. */
#pragma once

#include <sys/types.h>

#include "base/finding.h"
#include "source/paths.h"

enum program { PROGRAM_FLUX, PROGRAM_KUSTOMIZE, PROGRAM_HELM, PROGRAM_GIT, PROGRAM_TAR, PROGRAM_COUNT };

struct process {
    const char *path, *folder;
    struct paths arguments, environment; /* the arguments start with the program's name */
    int input, output, errors;
};

const char *program_name(enum program program);
/* Only absolute folders on PATH count, since the working folder may be the checkout. Returns NULL after
 * reporting. */
const char *program_find(struct findings *findings, enum program program);

/* How many seconds a program may take. */
unsigned process_time_limit(void);
/* How many bytes a program can write to one file. It need not notice that the rest is lost. */
size_t process_file_limit(void);
/* Passes on those of these variables that claimpin has. `names` ends in NULL. */
void process_inherit(struct arena *arena, struct process *process, const char *const *names);
/* Returns -1, with the cause in errno, if there is no new process. */
pid_t process_start(struct arena *arena, struct process process);
/* Ends it, with all that it started, and waits for it. */
void process_kill(pid_t id);
