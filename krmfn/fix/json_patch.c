#include "fix/json_patch.h"

#include "yaml/value.h"

struct builder {
    struct arena *arena;
    const struct node *before;
    struct node after;
    struct node *operations;
    VEC(struct str) done; /* pointers that have been tested, or written whole */
};

static struct str pointer_to(struct arena *arena, const struct path *path)
{
    struct buf pointer = {0};
    for (const struct step *step = path->steps; step < path->steps + path->len; step++) {
        buf_char(&pointer, '/');
        if (!step->key)
            buf_printf(&pointer, "%zu", step->index);
        for (const char *c = step->key; c && *c; c++)
            buf_add(&pointer, *c == '~' ? STR("~0") : *c == '/' ? STR("~1") : (struct str){c, 1});
    }
    return buf_finish(&pointer, arena);
}

static struct node *operation(struct arena *arena, const char *op, const char *from, struct str pointer)
{
    struct node *entry = value_entry(arena, "op", value_string(arena, str_of(op)));
    value_put_text(arena, entry, "from", str_of(from));
    value_put_text(arena, entry, "path", pointer);
    entry->flags |= NODE_FLOW;
    return entry;
}

void json_patch_move(struct arena *arena, struct node *operations, const char *from, const char *to)
{
    value_push(arena, operations, operation(arena, "move", from, str_of(to)));
}

static void add(struct builder *builder, const char *op, const struct path *path, const struct node *value)
{
    struct node *entry = operation(builder->arena, op, NULL, pointer_to(builder->arena, path));
    value_put(builder->arena, entry, STR("value"), node_flatten(builder->arena, value));
    value_push(builder->arena, builder->operations, entry);
}

static bool is_first_time(struct builder *builder, const struct path *path)
{
    struct str pointer = pointer_to(builder->arena, path);
    for (size_t i = 0; i < builder->done.len; i++)
        if (str_equal(builder->done.at[i], pointer))
            return false;
    VEC_PUSH(builder->arena, builder->done, pointer);
    return true;
}

static void test_item(struct builder *builder, struct path item)
{
    bool is_template = NODE_AT(path_get(builder->before, &item), "metadata");
    struct path name = is_template ? PATH_UNDER(item, "metadata", "name") : PATH_UNDER(item, "name");
    if (is_first_time(builder, &name))
        add(builder, "test", &name, path_get(builder->before, &name));
}

/* A later version of the chart may have added an item, which must not go with the rest. */
static void empty_list(struct builder *builder, const struct path *path)
{
    for (size_t i = node_items(path_get(builder->before, path)); i-- > 0;) {
        struct path item = path_index(*path, i);
        test_item(builder, item);
        add(builder, "remove", &item, NULL);
    }
    add(builder, "test", path, value_list(builder->arena));
}

/* Where items in front of it have been removed, a list's item has another index in the draft. */
static const struct node *final_value(const struct builder *builder, const struct path *path)
{
    const struct node *before = builder->before;
    const struct node *after = &builder->after;
    for (const struct step *step = path->steps; step < path->steps + path->len; step++) {
        struct step moved = *step;
        before = path_step(before, *step);
        while (!moved.key && moved.index > 0 &&
               (moved.index >= node_items(after) || node_item(after, moved.index)->start != before->start))
            moved.index--;
        after = path_step(after, moved);
    }
    return after;
}

/* Writes a missing parent with all that the edits put into it. `add` would replace what a later version
 * of the chart has there, so that must be nothing, unless it is meant to be replaced. */
static bool add_whole_parent(struct builder *builder, const struct edit *edit)
{
    struct path path = edit_path(edit);
    size_t parents = path.len - (edit->op != EDIT_APPEND);
    for (path.len = 1; path.len <= parents; path.len++) {
        struct str key = str_of(path.steps[path.len - 1].key);
        /* While a patch runs, kustomize has annotations of its own on every object. */
        bool exists = path_get(builder->before, &path) || (path.len == 2 && str_is(key, "annotations"));
        if (exists && !str_is(key, "strategy"))
            continue;
        if (!is_first_time(builder, &path))
            return true;
        if (!str_in(key, KEYS("strategy", "persistentVolumeClaim")))
            add(builder, "test", &path, value_plain(builder->arena, STR("null")));
        add(builder, "add", &path, final_value(builder, &path));
        return true;
    }
    return false;
}

static void add_edit(struct builder *builder, const struct edit *edit)
{
    struct path path = edit_path(edit);
    for (struct path item = path; item.len > 0; item.len--)
        if (!item.steps[item.len - 1].key)
            test_item(builder, item);
    /* A claim that takes the place of a template suits only the number of replicas that there is now. */
    struct path replicas = PATH("spec", "replicas");
    if (edit->op == EDIT_REMOVE && path.len > 1 &&
        str_is(str_of(path.steps[1].key), "volumeClaimTemplates") && is_first_time(builder, &replicas)) {
        const struct node *count = path_get(builder->before, &replicas);
        add(builder, "test", &replicas, count ? count : value_plain(builder->arena, STR("null")));
    }
    if (add_whole_parent(builder, edit))
        return;
    if (edit->op == EDIT_REMOVE && path.len == 2 && node_items(path_get(builder->before, &path)))
        empty_list(builder, &path);
    if (edit->op == EDIT_APPEND)
        path = PATH_UNDER(path, "-");
    add(builder, edit->op == EDIT_REMOVE ? "remove" : "add", &path, edit->value);
}

static bool edits_strategy(const struct edit *edit)
{
    struct path path = edit_path(edit);
    return edit->is_carried && path.len > 2 && str_is(str_of(path.steps[1].key), "strategy");
}

/* A strategy is written whole, so of several edits in a row only the last needs an operation. */
static bool is_rewritten(const struct edit *edit)
{
    return edit->next && edits_strategy(edit) && edits_strategy(edit->next);
}

struct node *json_patch_of(struct arena *arena, const struct object_state *state)
{
    struct node *operations = value_list(arena);
    struct node carried = *object_as_written(state->object)->root;
    const struct edit *edit = state->first_edit;
    for (; edit && edit->is_carried; edit = edit->next) {
        struct path path = edit_path(edit);
        struct builder step = {arena, &carried, carried, operations};
        draft_edit(arena, &step.after, edit->op, &path, edit->value);
        if (!is_rewritten(edit))
            add_edit(&step, edit);
        carried = step.after;
    }
    struct builder builder = {arena, &carried, state_draft(arena, state), operations};
    for (; edit; edit = edit->next)
        add_edit(&builder, edit);
    return operations;
}
