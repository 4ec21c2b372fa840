/* Whether a resource that the catalog does not know asks for storage. Its operator may then make claims, and
 * may delete them. */
#pragma once

#include "kube/object.h"

struct storage_request {
    struct str key;  /* the first in the spec that holds a class, a claim or a size; empty if none does */
    uint64_t digest; /* of all such parts, and of nothing else */
};

/* It is empty for Kubernetes' own kinds, for kinds that only describe other objects, and for those that
 * foundation.h knows. */
struct storage_request storage_request_of(struct arena *arena, const struct object *resource);
/* A quick test on an object of any kind: the catalog knows the kind, or the object is some project's own form
 * of StatefulSet. The plain filter keeps such objects. */
bool resource_may_make_claims(const struct node *root);
/* Whether it makes claims, or asks for storage. */
bool resource_has_storage(struct arena *arena, const struct object *resource);
