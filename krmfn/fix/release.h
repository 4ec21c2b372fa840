/* A HelmRelease in a file. Patches that claimpin wrote are replaced; every other byte stays. */
#pragma once

#include "kube/overlay.h"
#include "source/file.h"

struct release {
    struct file *file;
    const struct document *document;
    bool goes_last; /* claimpin's entry is put behind all others */
};

/* `name` chooses among several HelmReleases, and may be NULL. */
bool release_read(struct files *files, const char *path, const char *name, struct release *release);
/* The namespace that its chart is installed into, if the file or the overlays of that file tell. */
struct str release_namespace(const struct release *release, const struct overlays *overlays);
/* What Helm calls it, before Flux shortens a long name. */
struct str release_name(struct arena *arena, const struct release *release);
/* At one of its nodes, or at its start if that is NULL. */
struct place release_place(const struct release *release, const struct node *node);
/* Whether claimpin's patches in it are just those of `entry`, which may be NULL. */
bool release_has(struct arena *arena, const struct release *release, const struct node *entry);
/* Makes `entry`, which may be NULL, claimpin's one entry of postRenderers. The file gets splices if
 * that changes it. */
bool release_update(struct findings *findings, const struct release *release, const struct node *entry);
