/* A deleted object that holds data or serves it, although it is no claim and no volume. */
#pragma once

#include "change/compare.h"

struct ground {
    const char *effect; /* of the deletion */
    bool destroys_data;
    bool is_bucket;
    VEC(const struct item *) claims; /* those in sight that stay, and stand on it */
};

/* "apps/photos and 2 more claims stand on it; EFFECT". */
const char *describe_ground(struct arena *arena, const struct ground *ground);
