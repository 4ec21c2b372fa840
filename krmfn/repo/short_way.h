/* Nearly every change touches one application and no storage. The short way renders only what such a change
 * can reach, in both states side by side, and concludes only if what differs is harmless. */
#pragma once

#include "repo/task.h"

enum short_way {
    SHORT_WAY_HARMLESS,  /* `old` and `now` are set */
    SHORT_WAY_UNDECIDED, /* everything must be rendered; the renderer remembers what has been */
    SHORT_WAY_FAILED,    /* and that has been reported */
};

enum short_way short_way_render(struct renderer *renderer, struct tree *before, struct tree *after,
                                struct repo *old, struct repo *now);
