/* Changes that the renders of two states cannot show, though each unit was rendered on both sides. */
#pragma once

#include "repo/task.h"

struct blind_spot {
    const struct unit *unit;       /* of the new state */
    const struct rendered *object; /* or NULL, if it is about the whole unit */
    const char *reason, *remedy;
    bool is_doubtful; /* the files differ, and what they stand for may not */
};

struct blind_spots {
    struct blind_spot *at;
    size_t len, cap;
};

/* `strays` are the changed files that speak of storage, and that no unit reads. */
struct blind_spots blind_spots_find(const struct repo *old, const struct repo *now,
                                    const struct tree_files *strays);
