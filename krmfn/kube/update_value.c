/* 1024Mi for 1Gi, or `labels: {}` for no labels, must not be called a change. */
#include "kube/update_value.h"

#include <stdlib.h>

#include "kube/names.h"
#include "kube/quantity.h"
#include "yaml/scalar.h"
#include "yaml/value.h"

static bool holds_folded(const struct node *node)
{
    node = node_resolve(node);
    for (size_t i = 0; i < node_child_count(node); i++)
        if (holds_folded(&node->children[i]))
            return true;
    return node->kind == NODE_FOLDED;
}

const struct node *value_detached(struct arena *arena, const struct node *node)
{
    return node && holds_folded(node) ? value_plain(arena, STR("null")) : node_flatten(arena, node);
}

int value_key_order(struct str a, struct str b)
{
    int order = memcmp(str_chars(a), str_chars(b), a.len < b.len ? a.len : b.len);
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

static int by_key(const void *a, const void *b)
{
    return value_key_order(((const struct entry_pair *)a)->key, ((const struct entry_pair *)b)->key);
}

struct entry_pairs value_pair_entries(struct arena *arena, const struct node *a, const struct node *b)
{
    struct entry_pairs all = {0};
    for (size_t i = 0; a && i < node_entries(a); i++)
        VEC_PUSH(arena, all, (struct entry_pair){node_key(a, i), .a = &a->children[2 * i + 1]});
    for (size_t i = 0; b && i < node_entries(b); i++)
        VEC_PUSH(arena, all, (struct entry_pair){node_key(b, i), .b = &b->children[2 * i + 1]});
    if (!all.len)
        return all;
    qsort(all.at, all.len, sizeof *all.at, by_key);
    struct entry_pair *last = all.at;
    for (const struct entry_pair *entry = all.at + 1; entry < all.at + all.len; entry++) {
        if (!str_equal(entry->key, last->key))
            *++last = *entry;
        else if (entry->a)
            last->a = entry->a;
        else
            last->b = entry->b;
    }
    all.len = (size_t)(last - all.at) + 1;
    return all;
}

static bool to_bool(const struct node *node, bool *value)
{
    return node && !(node->flags & NODE_STRING) && scalar_to_bool(node_text(node), value);
}

static bool is_absent(enum value_type type, const struct node *node)
{
    bool truth = true;
    if (!node || node->kind != NODE_SCALAR || node_is_null(node))
        return node_is_null(node);
    if (!node->len)
        return type == VALUE_TEXT || type == VALUE_FLAT;
    return type == VALUE_FLAT && !(node->flags & NODE_STRING) &&
           (str_is(node_text(node), "0") || (to_bool(node, &truth) && !truth));
}

static enum likeness liken_scalars(enum value_type type, const struct node *a, const struct node *b)
{
    struct quantity sizes[2];
    bool truths[2];
    bool is_same = str_equal(node_text(a), node_text(b));
    if (type == VALUE_QUANTITY && quantity_parse(node_text(a), &sizes[0]) &&
        quantity_parse(node_text(b), &sizes[1]))
        is_same = quantity_compare(sizes[0], sizes[1]) == 0;
    else if (to_bool(a, &truths[0]) && to_bool(b, &truths[1]))
        is_same = truths[0] == truths[1];
    return is_same ? LIKE_SAME : LIKE_DIFFERENT;
}

static enum likeness greater(enum likeness a, enum likeness b)
{
    return a > b ? a : b;
}

static enum likeness liken(struct arena *arena, enum value_type type, const struct node *a,
                           const struct node *b);

static enum likeness liken_maps(struct arena *arena, enum value_type type, const struct node *a,
                                const struct node *b)
{
    struct entry_pairs pairs = value_pair_entries(arena, a, b);
    enum likeness all = LIKE_SAME;
    for (const struct entry_pair *pair = pairs.at; pair && pair < pairs.at + pairs.len; pair++) {
        if (text_is_unknown(pair->key) && !(pair->a && pair->b))
            return LIKE_UNKNOWN;
        /* A label that is written as null is stored as "". */
        bool is_blank = pair->a && pair->b && (node_is_null(pair->a) || node_is_null(pair->b));
        all = greater(all, liken(arena, is_blank ? VALUE_TEXT : type, pair->a, pair->b));
    }
    return all;
}

static enum likeness liken(struct arena *arena, enum value_type type, const struct node *a,
                           const struct node *b)
{
    a = is_absent(type, a) ? NULL : a;
    b = is_absent(type, b) ? NULL : b;
    bool are_fingerprints =
        str_starts(node_text(a), SECRET_DERIVED) && str_starts(node_text(b), SECRET_DERIVED);
    if (text_is_unknown(node_text(a)) || text_is_unknown(node_text(b)))
        return str_equal(node_text(a), node_text(b)) ? LIKE_SAME
               : are_fingerprints                    ? LIKE_DIFFERENT
                                                     : LIKE_UNKNOWN;
    if (node_is(a, NODE_SCALAR) && node_is(b, NODE_SCALAR))
        return liken_scalars(type, a, b);
    if (node_is(a, NODE_SCALAR) || node_is(b, NODE_SCALAR) || node_items(a) != node_items(b))
        return LIKE_DIFFERENT;
    enum likeness all = liken_maps(arena, type, a, b);
    for (size_t i = 0; i < node_items(a); i++)
        all = greater(all, liken(arena, type, node_item(a, i), node_item(b, i)));
    return all;
}

enum likeness value_likeness(struct arena *arena, enum value_type type, const struct node *a,
                             const struct node *b)
{
    if (a == b)
        return LIKE_SAME;
    if (type == VALUE_STRUCT && !(a && b) && node_is(a ? a : b, NODE_MAP))
        return LIKE_DIFFERENT;
    if (node_is(a, NODE_SCALAR) && node_is(b, NODE_SCALAR))
        return liken(arena, type, node_resolve(a), node_resolve(b));
    struct arena mark = *arena;
    const struct node *first = value_detached(arena, a);
    enum likeness likeness = liken(arena, type, first, value_detached(arena, b));
    arena_rewind(arena, mark);
    return likeness;
}
