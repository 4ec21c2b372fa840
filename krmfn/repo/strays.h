/* A changed file that no unit is seen to read. An applier that only a chart makes, or a source that is filled
 * from the checkout, may read it all the same. */
#pragma once

#include "repo/changed.h"

enum strays {
    STRAYS_NONE,
    STRAYS_PLAIN,
    STRAYS_WITH_STORAGE, /* one of them speaks of storage or of an applier */
};

/* A file does not count if it lies in the folder of an applier that this cluster lacks: one of another
 * cluster, or one that is switched off. */
enum strays strays_find(const struct changed *changed, const struct graph *old, const struct graph *now);
