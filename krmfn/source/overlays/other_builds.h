/* A render starts at one cluster's entry, but a file may be built for other clusters too, or by something
 * that could not be rendered. An edit that suits the builds in sight may be wrong for those. */
#pragma once

#include "source/overlays/kustomization.h"

/* A build that was rendered. All paths are resolved. */
struct seen_build {
    struct str file, name; /* of its Flux Kustomization or Application as that is written, if it has one */
    struct str folder;
    const struct texts *only; /* if it was examined in part: the files that it gave objects of */
};

/* The folders that an Application builds out of sight. */
struct unseen_folders {
    const char *pattern, *title;
    bool recurses;
};

struct other_builds {
    struct kustomizations all;
    struct notes titles; /* by part */
    struct dict flux_by_file;
    struct str root, entry;
    VEC(struct unseen_folders) folders;
};

/* The first of `seen` is the entry. */
void other_builds_find(struct other_builds *builds, struct findings *findings, struct str root,
                       const struct seen_build *seen, size_t count);
/* After that: an Application or ApplicationSet that the render reached, but did not follow. */
void other_builds_add(struct other_builds *builds, const struct node *application, const char *title);
/* The title of something that builds the file out of sight, or NULL. */
const char *other_builds_of(const struct other_builds *builds, struct str file);
