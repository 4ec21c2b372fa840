/* The part of an object that can matter to a claim, to its backup or to the program on it. Only what is known
 * not to matter is taken away. */
#pragma once

#include "repo/repo.h"

/* Whether it is a workload that keeps no data, and is no storage software either. */
bool essence_is_stateless(const struct rendered *object);
/* The object without its version labels and checksums. A workload also loses its probes, ports and resources,
 * its mounted ConfigMaps and the minor versions of its images, unless it runs a program of the catalog. */
const struct node *essence_of(struct arena *arena, const struct rendered *object);
/* Whether that part may refer to a ConfigMap or Secret of this name. */
bool essence_names(struct arena *arena, const struct rendered *object, struct str name);
