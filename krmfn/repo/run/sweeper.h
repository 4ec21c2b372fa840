/* The folder that holds the sandboxes, and a process that outlives claimpin to remove it. However claimpin
 * ends, even by SIGKILL, no program keeps running and no copy of a Secret stays on the disk. */
#pragma once

#include <sys/types.h>

#include "base/finding.h"

struct sweeper {
    const char *folder;
    pid_t process;
    int socket;
};

/* At most `width` programs run at once. Returns false after reporting. */
bool sweeper_start(struct findings *findings, struct sweeper *sweeper, size_t width);
/* Tells of a program that has started, or with its id negated, of one that has ended. */
void sweeper_note(const struct sweeper *sweeper, pid_t program);
/* Returns once the folder is gone. */
void sweeper_finish(const struct sweeper *sweeper);
