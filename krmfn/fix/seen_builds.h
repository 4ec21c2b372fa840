/* The builds that a run has rendered. Any other build of a file may need other edits than these do. */
#pragma once

#include "repo/repo.h"
#include "source/overlays/other_builds.h"

struct seen_builds {
    struct seen_build *at;
    size_t len, cap;
};

/* Adds the entries, which are paths from `root`, and the units of the render. Nothing is borrowed. */
void seen_builds_add(struct arena *arena, struct seen_builds *seen, struct str root,
                     const struct paths *entries, const struct repo *repo);
/* Finds the builds that are not among those seen, with the Applications that `repo` did not follow. */
void seen_builds_find_others(struct other_builds *others, struct findings *findings, struct str root,
                             const struct seen_builds *seen, const struct repo *repo);
