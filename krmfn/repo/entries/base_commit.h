/* What plan compares with when no commit is named. */
#pragma once

#include "repo/repo.h"

struct base_commit {
    const char *ref;
    const char *branch; /* the default branch of which `ref` is the merge base, or NULL if `ref` is HEAD */
};

/* The merge base of HEAD and the default branch, or HEAD on that branch. False after reporting. */
bool base_commit_find(struct renderer *renderer, struct base_commit *base);
