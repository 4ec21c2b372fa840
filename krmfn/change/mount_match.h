/* Which mount of a new pod succeeds a mount of the old one: the one at the same path, else the one of the
 * same volume name. */
#pragma once

#include "base/table.h"
#include "kube/pod.h"

struct mount_match {
    /* Each has an entry without a `node` for every volume that no container mounts. */
    struct container_mounts before, after;
    struct table after_by_place;
    struct texts containers; /* those of `after` */
    /* For each of `after`: */
    bool *was_there;    /* its container had a mount at that path */
    bool *keeps_folder; /* it shows the folder of a mount that is no longer in its place */
};

struct mount_match mounts_match(struct arena *arena, const struct object *old, const struct object *next);
/* NULL if there is none, or if mounts of two volumes fit equally well. */
const struct container_mount *mount_successor(const struct mount_match *match,
                                              const struct container_mount *before);
/* Whether the mount of `after` at this index may succeed `before`, and does not succeed another for certain.
 */
bool mount_is_free(const struct mount_match *match, size_t index, const struct container_mount *before);
/* A mountPath or subPath without a leading ./ or a trailing slash. */
struct str mount_folder(struct str path);
