/* Versions as image tags have them. A tag such as 8 or 7.2 moves with each release, so a part that is missing
 * stands for the newest. */
#pragma once

#include "catalog/programs/descriptor.h"

struct version {
    size_t parts[3];
    size_t len; /* 0 if it is unknown */
    struct str text;
};

/* From the start of the text, after an optional v: 16.4 of "16.4-alpine". */
struct version version_read(struct str text);
/* A range with a bound holds no unknown version. */
bool version_is_in(struct version version, struct version_range range);
/* False for an unknown version, and where one tag only pins the other, as 8.4 does 8. */
bool version_moves(const struct program *program, struct version old, struct version next,
                   enum version_move move);
