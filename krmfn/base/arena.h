/* Memory that lives until its arena is freed. No allocation returns NULL: running out ends the
 * program with exit 2, in one place, before anything has been written. */
#pragma once

#include <stddef.h>

struct arena_block;

/* Zero is an empty arena. A copy of the struct is a mark that arena_rewind returns to. */
struct arena {
    struct arena_block *block;
    size_t used;
};

_Noreturn void out_of_memory(void);

/* Uninitialised, and aligned for any of the program's structs. */
void *arena_alloc(struct arena *arena, size_t size);
void *arena_zeroed(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *from, size_t size);
/* How many bytes it has taken from the system. */
size_t arena_size(const struct arena *arena);
void arena_rewind(struct arena *arena, struct arena mark);
void arena_free(struct arena *arena);

#define NEW(arena, type) ((type *)arena_zeroed(arena, 1, sizeof(type)))

/* A growing array in an arena. A push may move the elements. */
#define VEC(type)        \
    struct {             \
        type *at;        \
        size_t len, cap; \
    }
#define VEC_PUSH(arena, vec, ...)                                                   \
    ((vec).at = vec_grow(arena, (vec).at, (vec).len, &(vec).cap, sizeof *(vec).at), \
     (vec).at[(vec).len] = (__VA_ARGS__), (void)(vec).len++)

void *vec_grow(struct arena *arena, void *items, size_t len, size_t *cap, size_t size);
