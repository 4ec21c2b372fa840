/* What becomes of each Kustomization, HelmRelease and Application between two states of a repository. */
#pragma once

#include "change/compare.h"
#include "repo/repo.h"

struct repo_change {
    struct arena *arena;
    const struct repo *now;
    struct notes outlooks; /* starts empty */
};

/* For struct sides. `context` is a struct repo_change. */
struct owner_outlook repo_outlook(const void *context, const struct owner *old);
