#include "base/notes.h"

#include "base/str.h"

struct note_slot {
    uintptr_t key; /* the address plus one, so that 0 is a free slot */
    void *value;
};

static struct note_slot *slot_of(const struct notes *notes, uintptr_t key)
{
    size_t at = (size_t)hash_mix(0, key) & (notes->cap - 1);
    while (notes->slots[at].key && notes->slots[at].key != key)
        at = (at + 1) & (notes->cap - 1);
    return &notes->slots[at];
}

void notes_reserve(struct arena *arena, struct notes *notes, size_t count)
{
    struct notes old = *notes;
    while (notes->cap / 4 * 3 < count)
        notes->cap = notes->cap ? notes->cap * 2 : 16;
    if (notes->cap == old.cap)
        return;
    notes->slots = arena_zeroed(arena, notes->cap, sizeof *notes->slots);
    for (size_t i = 0; i < old.cap; i++)
        if (old.slots[i].key)
            *slot_of(notes, old.slots[i].key) = old.slots[i];
}

void notes_put(struct arena *arena, struct notes *notes, const void *key, void *value)
{
    notes_reserve(arena, notes, notes->used + 1);
    struct note_slot *slot = slot_of(notes, (uintptr_t)key + 1);
    notes->used += !slot->key;
    *slot = (struct note_slot){(uintptr_t)key + 1, value};
}

bool notes_add(struct arena *arena, struct notes *notes, const void *key, void *value)
{
    bool is_new = !notes_get(notes, key);
    if (is_new)
        notes_put(arena, notes, key, value);
    return is_new;
}

void *notes_get(const struct notes *notes, const void *key)
{
    return notes->cap ? slot_of(notes, (uintptr_t)key + 1)->value : NULL;
}
