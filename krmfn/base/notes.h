/* From addresses to one value each. It keeps what an analysis knows about an object off the object. Zero is
 * empty. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

struct notes {
    struct note_slot *slots;
    size_t used, cap;
};

/* Makes room for so many notes at once. */
void notes_reserve(struct arena *arena, struct notes *notes, size_t count);
void notes_put(struct arena *arena, struct notes *notes, const void *key, void *value);
/* Puts the note only if the key has none yet, and returns whether the key had none. */
bool notes_add(struct arena *arena, struct notes *notes, const void *key, void *value);
/* NULL if there is none. */
void *notes_get(const struct notes *notes, const void *key);
