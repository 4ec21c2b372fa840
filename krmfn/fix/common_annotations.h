/* Argo CD's keep markers share one annotation with its other sync options. Where commonAnnotations sets that
 * annotation, it overrides whatever the object's own document says, so the markers have to go there. */
#pragma once

#include "fix/worktree.h"

struct common_setter {
    struct target *target; /* a kustomization or an Application; NULL if nothing sets the annotation */
    struct path path;      /* to the value in it */
};

/* What gives the object its present value of the annotation `key`. */
struct common_setter common_setter_find(struct worktree *worktree, const struct rendered *object,
                                        const char *key);
