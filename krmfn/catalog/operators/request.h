/* Whether a resource that the catalog does not know asks for storage. Its operator may then make claims, and
 * may delete them. */
#pragma once

#include "kube/object.h"

struct storage_request {
    struct str key;  /* of the first class, claim template, claim spec or size; empty if it asks for none */
    uint64_t digest; /* of all such parts, and of nothing else */
};

/* It is empty for Kubernetes' own kinds, for kinds that only describe other objects, and for those that
 * operator.h or foundation.h knows. */
struct storage_request storage_request_of(struct arena *arena, const struct object *resource);
