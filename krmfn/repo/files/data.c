#include "repo/files/data.h"

#include "base/dict.h"
#include "yaml/emit.h"
#include "yaml/scalar.h"

/* Helm and kustomize refuse a document of which more than 99 in 100 nodes come from aliases. */
enum { FREE_ALIASED = 1000, MAX_ALIAS_FACTOR = 100 };

struct items {
    struct arena *arena;
    VEC(struct node) all;
};

/* The reader folds the items of a top-level `items`, so they are taken as they pass. */
static bool keep_item(void *context, const struct node *item)
{
    struct items *items = context;
    if (items->all.len && item->start <= items->all.at[items->all.len - 1].start)
        items->all.len = 0;
    VEC_PUSH(items->arena, items->all, *item);
    return true;
}

static void unfold_items(struct node *root, const struct items *items)
{
    const struct node *list = NODE_AT(root, "items");
    size_t next = 0;
    for (size_t i = 0; i < node_items(list); i++) {
        while (next < items->all.len && items->all.at[next].start < list->children[i].start)
            next++;
        if (next < items->all.len && list->children[i].kind == NODE_FOLDED)
            list->children[i] = items->all.at[next];
    }
}

static void add_document(struct arena *arena, struct documents *documents, struct document document)
{
    const struct node *items = NODE_AT(&document.root, "items");
    if (!str_ends(TEXT_AT(&document.root, "kind"), "List") || !node_is(items, NODE_LIST)) {
        if (!node_is_null(&document.root))
            VEC_PUSH(arena, *documents, document);
        return;
    }
    for (size_t i = 0; i < node_items(items); i++) {
        document.root = items->children[i];
        add_document(arena, documents, document);
    }
}

const char *data_parse(struct arena *arena, const struct source *source, struct documents *documents)
{
    struct arena scratch = {0};
    struct items items = {&scratch};
    struct stream stream = stream_open(source, arena);
    stream.reader.keeps_bulk = true;
    stream.reader.on_item = keep_item;
    stream.reader.context = &items;
    struct document document;
    enum stream_status status;
    while ((status = stream_next(&stream, &document)) == STREAM_DOCUMENT &&
           stream.reader.aliased <= FREE_ALIASED + MAX_ALIAS_FACTOR * stream.reader.nodes) {
        unfold_items(&document.root, &items);
        items.all.len = 0;
        add_document(arena, documents, document);
    }
    struct read_error error = stream.reader.error;
    if (status == STREAM_DOCUMENT)
        error = (struct read_error){.offset = document.root.start,
                                    .problem = "aliases make the text more than 100 times as large"};
    stream_close(&stream);
    arena_free(&scratch);
    if (status == STREAM_END)
        return NULL;
    return str_format(arena, "%s:%zu: %s", source->name, source_line(source, error.offset), error.problem)
        .ptr;
}

struct node *data_map(struct arena *arena, const char *name, struct str text, const char **problem)
{
    struct documents documents = {0};
    if ((*problem = data_parse(arena, source_new(arena, name, text), &documents)))
        return NULL;
    if (!documents.len)
        return value_map(arena);
    if (node_is(&documents.at[0].root, NODE_MAP))
        return node_flatten(arena, &documents.at[0].root);
    *problem = str_format(arena, "%s holds no YAML map", name).ptr;
    return NULL;
}

struct str data_text(struct arena *arena, const struct node *node)
{
    struct buf text = {0};
    if (node && node_child_count(node))
        emit_block(&text, &style_yaml, node, 0);
    else
        buf_puts(&text, "{}\n");
    return buf_finish(&text, arena);
}

void data_set(struct arena *arena, struct node *map, struct str key, const struct node *value)
{
    const struct node *old = node_find_key(map, key);
    if (old && value)
        map->children[old - map->children + 1] = *value;
    else
        value_put(arena, map, key, value);
}

void data_append(struct arena *arena, struct node *map, const char *key, const struct node *items)
{
    const struct node *old = NODE_AT(map, key);
    struct node *list = value_list(arena);
    for (size_t i = 0; i < node_items(old); i++)
        value_push(arena, list, node_item(old, i));
    for (size_t i = 0; i < node_items(items); i++)
        value_push(arena, list, node_flatten(arena, node_item(items, i)));
    if (list->len)
        data_set(arena, map, str_of(key), list);
}

/* The maps below `map` may be shared, so each is copied before it changes. */
static void merge_flat(struct arena *arena, struct node *map, const struct node *over)
{
    struct arena scratch = {0};
    struct dict given = {0};
    bool *is_used = arena_zeroed(&scratch, node_entries(over) + 1, sizeof *is_used);
    for (size_t i = 0; i < node_entries(over); i++)
        dict_add(&scratch, &given, KEY(node_key(over, i)), &is_used[i]);
    for (size_t i = 0; i < node_entries(map); i++) {
        bool *used = dict_get(&given, KEY(node_key(map, i)));
        if (!used)
            continue;
        *used = true;
        const struct node *value = &over->children[2 * (used - is_used) + 1];
        if (node_is(node_value(map, i), NODE_MAP) && node_is(value, NODE_MAP)) {
            struct node *merged = node_flatten(arena, node_value(map, i));
            merge_flat(arena, merged, value);
            value = merged;
        }
        map->children[2 * i + 1] = *value;
    }
    for (size_t i = 0; i < node_entries(over); i++)
        if (!is_used[i])
            value_put(arena, map, node_key(over, i), &over->children[2 * i + 1]);
    arena_free(&scratch);
}

void data_merge(struct arena *arena, struct node *map, const struct node *over)
{
    merge_flat(arena, map, node_flatten(arena, over));
}

struct node *data_pick(struct arena *arena, const struct node *map, const char *const *keys)
{
    struct node *picked = value_map(arena);
    for (; *keys; keys++)
        value_put(arena, picked, str_of(*keys), node_flatten(arena, NODE_AT(map, *keys)));
    return picked;
}

bool data_is_true(const struct node *node)
{
    bool value = false;
    return scalar_to_bool(node_text(node), &value) && value;
}

bool data_is_false(const struct node *node)
{
    bool value = false;
    return scalar_to_bool(node_text(node), &value) && !value;
}

bool data_is_kind(const struct node *root, const char *group, const char *kind)
{
    struct str own = {0};
    struct str version;
    str_cut(TEXT_AT(root, "apiVersion"), '/', &own, &version);
    return str_is(TEXT_AT(root, "kind"), kind) && str_is(own, group);
}

const char *text_find(struct str text, struct str part)
{
    while (part.len && text.len >= part.len) {
        const char *at = memchr(text.ptr, part.ptr[0], text.len - part.len + 1);
        if (!at || memcmp(at, part.ptr, part.len) == 0)
            return at;
        text = str_slice(text, (size_t)(at - text.ptr) + 1, text.len);
    }
    return NULL;
}
