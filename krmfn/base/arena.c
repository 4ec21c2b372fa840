#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define ARENA_POISONS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS
#endif
#endif

#ifdef ARENA_POISONS
#include <sanitizer/asan_interface.h>
#define RED_ZONE 8
#else
#define ASAN_POISON_MEMORY_REGION(at, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(at, size) ((void)0)
#define RED_ZONE 0
#endif

enum { ALIGNMENT = 8, BLOCK_SIZE = 120 * 1024 };

struct arena_block {
    struct arena_block *previous;
    size_t size, total; /* the total is of this block and all before it */
    _Alignas(ALIGNMENT) char bytes[];
};

void out_of_memory(void)
{
    (void)fputs("claimpin: error: out of memory [io-error]\n"
                "  Allow about three times the size of the input, or split it.\n",
                stderr);
    _Exit(2);
}

size_t arena_size(const struct arena *arena)
{
    return arena->block ? arena->block->total : 0;
}

static void add_block(struct arena *arena, size_t least)
{
    size_t size = least > BLOCK_SIZE ? least : BLOCK_SIZE;
    struct arena_block *block = malloc(sizeof *block + size);
    if (!block)
        out_of_memory();
    block->previous = arena->block;
    block->size = size;
    block->total = arena_size(arena) + size;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    *arena = (struct arena){block, 0};
}

void *arena_alloc(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        out_of_memory();
    size_t padded = (size + RED_ZONE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->block || arena->block->size - arena->used < padded)
        add_block(arena, padded);
    char *memory = arena->block->bytes + arena->used;
    arena->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_zeroed(struct arena *arena, size_t count, size_t size)
{
    if (count > SIZE_MAX / size)
        out_of_memory();
    return memset(arena_alloc(arena, count * size), 0, count * size);
}

void *arena_copy(struct arena *arena, const void *from, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, from, size) : copy;
}

void arena_rewind(struct arena *arena, struct arena mark)
{
    while (arena->block != mark.block) {
        struct arena_block *block = arena->block;
        arena->block = block->previous;
        free(block);
    }
    arena->used = mark.used;
    if (arena->block)
        ASAN_POISON_MEMORY_REGION(arena->block->bytes + arena->used, arena->block->size - arena->used);
}

void arena_free(struct arena *arena)
{
    arena_rewind(arena, (struct arena){0});
}

void *vec_grow(struct arena *arena, void *items, size_t len, size_t *cap, size_t size)
{
    if (len < *cap)
        return items;
    *cap = len ? len * 2 : 2;
    void *grown = arena_alloc(arena, *cap * size);
    return len ? memcpy(grown, items, len * size) : grown;
}
