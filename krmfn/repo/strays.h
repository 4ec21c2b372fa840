/* A changed file that no unit is seen to read. An applier that only a chart makes, or a source that is filled
 * from the checkout, may read it all the same. */
#pragma once

#include "repo/changed.h"

struct strays {
    bool has_manifest;              /* one is a manifest, or lies with a kustomization or in a chart */
    struct tree_files with_storage; /* those that speak of storage or of an applier */
};

/* A file does not count if it lies in the folder of an applier that this cluster lacks: one of another
 * cluster, or one that is switched off. */
struct strays strays_find(const struct changed *changed, const struct graph *old, const struct graph *now);
