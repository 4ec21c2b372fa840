/* Reads commits from Git's objects. Nothing is checked out, so no hook or filter runs and the index and
 * the working tree stay as they are. Nothing is fetched. */
#pragma once

#include <stdio.h>

#include "base/dict.h"
#include "repo/files/disk.h"
#include "repo/run/process.h"

/* A git that keeps running, and answers each line that it is sent. */
struct git_server {
    pid_t id;
    FILE *answers;
};

/* Zero, but for the first two fields, is ready for use; git_close ends it. */
struct git {
    struct findings *findings;
    const char *root;
    const char *program;
    bool is_missing; /* and that has been reported */
    struct git_server reader, hasher;
    VEC(struct git *) submodules;
    struct dict distances;
};

/* Whether the root is a checkout, and git is installed. It reports nothing. */
bool git_is_usable(struct git *git);
/* What git prints for these arguments, which end in NULL. On false, `output` is its complaint. */
bool git_capture(struct git *git, const char *const *arguments, struct str *output);
/* `git ls-tree -r -z` of a commit. On false, `listing` is Git's complaint. */
bool git_list(struct git *git, struct str ref, struct str *listing);
/* `git ls-files -t -s -z`, or the complaint. */
bool git_list_index(struct git *git, struct str *listing);
/* The untracked paths that Git ignores, each ending in NUL; or the complaint. */
bool git_list_ignored(struct git *git, struct str *listing);
bool git_read(struct git *git, struct str blob, struct str *text);
/* The id that a file of the working tree would have as a blob. Empty on failure. */
struct str git_hash(struct git *git, struct str path);
/* The id of the commit that is checked out, and the name of its branch. Either may be empty. */
struct str git_head(struct git *git);
struct str git_branch(struct git *git);
/* How many commits HEAD has that `ref` lacks; SIZE_MAX if the clone has no such ref. */
size_t git_distance(struct git *git, struct str ref);
/* The addresses of the checkout's remotes. */
struct strs git_remotes(struct git *git);
/* The repository of the submodule at `path`, or NULL if it is not checked out. */
struct git *git_submodule(struct git *git, struct str path);
void git_close(struct git *git);
