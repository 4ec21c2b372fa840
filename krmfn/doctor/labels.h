/* Finds objects by their labels, so that many selectors against many objects do not cost their product. */
#pragma once

#include "base/table.h"
#include "kube/object.h"

struct labelled {
    struct objects all;
    struct table by_label;
};

void labelled_add(struct arena *arena, struct labelled *labelled, const struct object *object);
/* The first object that has this label, or NULL. */
const struct object *labelled_with(const struct labelled *labelled, struct str key, struct str value);
/* Shows `visit` the objects that match the selector until it returns true, and tells whether it did. */
bool labelled_visit(const struct labelled *labelled, const struct node *selector,
                    bool (*visit)(void *context, const struct object *object), void *context);
