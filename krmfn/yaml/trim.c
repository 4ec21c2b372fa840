#include "yaml/trim.h"

#include <stdlib.h>

enum { FLOW_WIDTH = 80 };

bool key_is_listed(struct str key, const char *const *keys)
{
    for (; *keys; keys++) {
        struct str listed = str_of(*keys);
        struct str part = key;
        if (str_ends(listed, "*") && key.len >= --listed.len)
            part.len = listed.len;
        if (str_equal(part, listed))
            return true;
    }
    return false;
}

static struct node *trim(struct arena *arena, const struct node *map, const char *const *keys,
                         bool keeps_listed)
{
    struct node *kept = value_map(arena);
    for (size_t i = 0; i < node_entries(map); i++)
        if (key_is_listed(node_key(map, i), keys) == keeps_listed)
            value_put(arena, kept, node_key(map, i), &map->children[2 * i + 1]);
    return kept;
}

struct node *trim_to(struct arena *arena, const struct node *map, const char *const *keys)
{
    return trim(arena, map, keys, true);
}

struct node *trim_off(struct arena *arena, const struct node *map, const char *const *keys)
{
    return trim(arena, map, keys, false);
}

const struct node *unless_empty(const struct node *collection)
{
    return collection && collection->len ? collection : NULL;
}

int text_order(struct str a, struct str b)
{
    int order = memcmp(str_chars(a), str_chars(b), a.len < b.len ? a.len : b.len);
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

static int by_key(const void *a, const void *b)
{
    return text_order(node_text(a), node_text(b));
}

struct node *trim_sorted(struct arena *arena, const struct node *node)
{
    struct node *copy = arena_copy(arena, node, sizeof *node);
    size_t count = node_child_count(node);
    if (!count)
        return copy;
    copy->children = arena_alloc(arena, count * sizeof *node);
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        copy->children[i] = *trim_sorted(arena, &node->children[i]);
        width += node_child_count(&node->children[i]) ? FLOW_WIDTH : node->children[i].len + 2;
    }
    if (width < FLOW_WIDTH)
        copy->flags |= NODE_FLOW;
    if (node->kind == NODE_MAP)
        qsort(copy->children, node->len, 2 * sizeof *node, by_key);
    return copy;
}
