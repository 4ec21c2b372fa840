/* Parts of trees. The trees are flat ones, from node_flatten, and a result shares their nodes. */
#pragma once

#include "yaml/value.h"

/* Whether the key is in the list, which ends in NULL. An entry that ends in * is a prefix. */
bool key_is_listed(struct str key, const char *const *keys);

/* These give a new map, which value_put can extend, and keep an entry whose value is null. */
struct node *trim_to(struct arena *arena, const struct node *map, const char *const *keys);
struct node *trim_off(struct arena *arena, const struct node *map, const char *const *keys);

/* NULL for an empty collection, which value_put then skips. */
const struct node *unless_empty(const struct node *collection);
/* A copy with the keys of every map in order, and with each short collection of scalars in flow style. */
struct node *trim_sorted(struct arena *arena, const struct node *node);
/* As strcmp. */
int text_order(struct str a, struct str b);
