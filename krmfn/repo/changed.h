/* What differs between two states of a repository, in the terms in which a unit can refer to it. */
#pragma once

#include "repo/task.h"

/* Either side may be NULL. */
struct changed_file {
    struct tree_file *old, *now;
};

struct changed {
    VEC(struct changed_file) files;
    struct strs charts;         /* the names of the charts that hold those files, and of their folders */
    bool is_wide;               /* a release may read one of the files under a name that is not among these */
    struct strs leading_charts; /* changed or not: the charts that may make Kustomizations or Applications */

    /* Set by changed_objects. */
    VEC(struct subject) objects; /* of the kinds that a render looks up */
    struct strs absent; /* the names of such objects that a unit with changed inputs looks for in vain */
};

struct changed changed_files(const struct renderer *renderer, struct tree *old, struct tree *now);
/* It may be called again when the graphs have grown. */
void changed_objects(struct changed *changed, const struct graph *old, const struct graph *now);
