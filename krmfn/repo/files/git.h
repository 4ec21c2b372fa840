/* Reads commits from Git's objects. Nothing is checked out, so no hook or filter runs and the index and
 * the working tree stay as they are. Nothing is fetched. */
#pragma once

#include <stdio.h>

#include "repo/files/disk.h"
#include "repo/run/process.h"

/* Zero, but for the first two fields, is ready for use; git_close ends it. */
struct git {
    struct findings *findings;
    const char *root;
    const char *program;
    bool is_missing; /* and that has been reported */
    pid_t reader;
    FILE *blobs;
};

/* `git ls-tree -r -z` of a commit. On false, `listing` is Git's complaint. */
bool git_list(struct git *git, struct str ref, struct str *listing);
bool git_read(struct git *git, struct str blob, struct str *text);
/* The addresses of the checkout's remotes. */
struct strs git_remotes(struct git *git);
void git_close(struct git *git);
