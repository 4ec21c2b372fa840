/* What becomes of each Kustomization, HelmRelease and Application between two states of a repository. */
#pragma once

#include "change/compare.h"
#include "repo/repo.h"

struct repo_change {
    struct arena *arena;
    const struct repo *now;
};

/* For struct sides, with a struct repo_change as its context. */
struct owner_outlook repo_outlook(const void *context, const struct owner *old);
