#include "edit/apply.h"

#include <stdlib.h>

#include "edit/refusals.h"
#include "yaml/compare.h"
#include "yaml/draft.h"

struct edited_object {
    const struct object *object;
    struct object_state *state;
    size_t order;
};

struct writer {
    struct analysis *analysis;
    struct rewriter rewriter;
};

static int compare(uintptr_t a, uintptr_t b)
{
    return (a > b) - (a < b);
}

/* By file and offset, with a created object in front of the one whose place it shares. */
static int compare_changes(const void *first, const void *second)
{
    const struct edited_object *a = first;
    const struct edited_object *b = second;
    int order = compare((uintptr_t)a->object->document->source, (uintptr_t)b->object->document->source);
    order = order ? order : compare(a->object->root->start, b->object->root->start);
    order = order ? order : compare(b->object->origin == ORIGIN_CREATED, a->object->origin == ORIGIN_CREATED);
    return order ? order : compare(a->order, b->order);
}

static void give_up(struct analysis *analysis, struct object_state *state)
{
    const struct object *object = object_as_written(state->object);
    if (object->origin == ORIGIN_CREATED)
        findings_add(analysis->findings, &rule_unsafe_edit, ERROR, object_place(object),
                     "cannot be added here: the text does not read back as intended");
    else if (state->first_edit->is_carried) /* without these edits, the data would be left behind */
        findings_fail(analysis->findings, &rule_unsafe_edit, object_place(object),
                      "cannot be carried over: the edited text does not read back as intended");
    else
        edit_give_up(analysis, state, "the edited text does not read back as intended", object->root->start);
}

static void apply_to_document(struct writer *writer, struct object_state *state)
{
    const struct object *object = object_as_written(state->object);
    struct rewriter *rewriter = &writer->rewriter;
    struct arena mark = rewriter->scratch;
    struct node draft = state_draft(&rewriter->scratch, state);
    bool ok = object->origin == ORIGIN_CREATED ? rewrite_insert_document(rewriter, object->document, &draft)
              : state_is_dropped(state)        ? rewrite_remove_document(rewriter, object->document)
                                               : rewrite_document(rewriter, object->document, &draft);
    if (!ok)
        give_up(writer->analysis, state);
    arena_rewind(&rewriter->scratch, mark);
}

/* Returns the item as it then is, folded, so that the list's own rewrite leaves it alone. */
static struct node apply_to_item(struct writer *writer, struct object_state *state, const struct node *item)
{
    const struct object *object = object_as_written(state->object);
    struct rewriter *rewriter = &writer->rewriter;
    struct arena mark = rewriter->scratch;
    struct node draft = state_draft(&rewriter->scratch, state);
    struct node result = *item;
    if (rewrite_item(rewriter, object->document, object->root, &draft)) {
        result = node_fold(&draft);
        result.flags = item->flags;
    } else {
        give_up(writer->analysis, state);
    }
    arena_rewind(&rewriter->scratch, mark);
    return result;
}

static struct node with_items(struct arena *arena, struct node root, const struct node *items,
                              bool is_changed)
{
    struct path path = PATH("items");
    draft_set_items(arena, &root, &path, items);
    struct node *list = &root.children[node_find_key(&root, STR("items")) + 1 - root.children];
    if (!is_changed)
        list->flags &= (uint16_t)~NODE_CHANGED;
    return root;
}

/* Adds and drops items, once the others have been edited. */
static void reshape_list(struct writer *writer, const struct edited_list *list, const struct node *new_items,
                         const struct edited_object *changes, size_t count)
{
    struct arena *arena = writer->analysis->arena;
    const struct document *document = list->document;
    struct node old_items = *NODE_AT(&document->root, "items");
    old_items.children = arena_copy(arena, old_items.children, old_items.len * sizeof old_items);
    for (size_t i = 0; i < count; i++)
        if (changes[i].object->origin != ORIGIN_CREATED && state_is_dropped(changes[i].state))
            old_items.children[changes[i].object->item] = *changes[i].object->root;
    struct node before = with_items(arena, document->root, &old_items, false);
    struct node after = with_items(arena, document->root, new_items, true);
    if (rewrite_envelope(&writer->rewriter, document, &before, &after, list->first_splice, list->unchanged))
        return;
    for (size_t i = 0; i < count; i++)
        if (changes[i].object->origin == ORIGIN_CREATED || state_is_dropped(changes[i].state))
            give_up(writer->analysis, changes[i].state);
}

static struct edited_list apply_to_list(struct writer *writer, const struct edited_object *changes,
                                        size_t count)
{
    struct arena *arena = writer->analysis->arena;
    const struct document *document = changes->object->document;
    const struct node *items = NODE_AT(&document->root, "items");
    struct edited_list list = {document, .first_splice = writer->rewriter.out->len, .unchanged = items->len};
    struct node new_items = {.children = arena_alloc(arena, (items->len + count) * sizeof *items)};
    for (size_t i = 0, next = 0; i < items->len; i++) {
        struct node item = items->children[i];
        bool stays = true;
        for (; next < count && changes[next].object->item == i; next++) {
            const struct object *object = changes[next].object;
            struct object_state *state = changes[next].state;
            if (object->origin != ORIGIN_CREATED && !state_is_dropped(state)) {
                item = apply_to_item(writer, state, &item);
                continue;
            }
            list.unchanged = i < list.unchanged ? i : list.unchanged;
            stays = object->origin == ORIGIN_CREATED;
            if (stays)
                new_items.children[new_items.len++] = state_draft(arena, state);
        }
        if (stays)
            new_items.children[new_items.len++] = item;
    }
    if (list.unchanged < items->len)
        reshape_list(writer, &list, &new_items, changes, count);
    list.root = with_items(arena, document->root, &new_items, false);
    return list;
}

void apply_nothing(struct input *input, struct edited_list *resource_list)
{
    const struct document *document = input->resource_list;
    for (size_t i = 0; i < input->outputs.len; i++)
        input->outputs.at[i]->splices.len = 0;
    if (document)
        *resource_list =
            (struct edited_list){document, document->root, 0, node_items(NODE_AT(&document->root, "items"))};
}

void apply_edits(struct analysis *analysis, struct input *input, struct edited_list *resource_list)
{
    struct writer writer = {analysis, {.arena = analysis->arena}};
    struct edited_object *changes = arena_alloc(analysis->arena, analysis->states.used * sizeof *changes);
    size_t count = 0;
    size_t at = 0;
    for (struct object_state *state; (state = edit_next_state(analysis, &at));)
        if (state->first_edit)
            changes[count++] = (struct edited_object){object_as_written(state->object), state, at};
    qsort(changes, count, sizeof *changes, compare_changes);
    apply_nothing(input, resource_list);
    arena_alloc(&writer.rewriter.scratch, 1); /* so that a rewind keeps the first block */
    for (size_t i = 0, end = 1; i < count; i = end++) {
        const struct document *document = changes[i].object->document;
        writer.rewriter.out = &file_of(document->source)->splices;
        if (changes[i].object->item == NOT_AN_ITEM) {
            apply_to_document(&writer, changes[i].state);
            continue;
        }
        while (end < count && changes[end].object->document == document)
            end++;
        struct edited_list list = apply_to_list(&writer, &changes[i], end - i);
        if (document == input->resource_list)
            *resource_list = list;
    }
    rewriter_free(&writer.rewriter);
}
