#include "repo/flux/target_path.h"

#include "base/buf.h"

/* Helm's own limits. */
enum { MAX_STEPS = 30, MAX_INDEX = 65536 };

/* Takes what stands before the next of `stops`, which a backslash escapes, and the stop: NUL at the end. */
static struct str take_until(struct arena *arena, struct str *text, const char *stops, char *stop)
{
    struct buf part = {0};
    size_t at = 0;
    for (; at < text->len && !char_in(text->ptr[at], stops); at++) {
        at += text->ptr[at] == '\\' && at + 1 < text->len;
        buf_char(&part, text->ptr[at]);
    }
    *stop = '\0';
    if (at < text->len)
        *stop = text->ptr[at++];
    *text = str_slice(*text, at, text->len);
    return buf_finish(&part, arena);
}

static bool is_integer(struct str text)
{
    size_t start = text.len > 1 && char_in(text.ptr[0], "+-");
    for (size_t i = start; i < text.len; i++)
        if (!char_is_digit(text.ptr[i]))
            return false;
    return text.len && text.len - start < 19 && (text.len == 1 || text.ptr[start] != '0');
}

static struct node *typed(struct arena *arena, struct str text, bool is_string)
{
    for (const char *const *word = KEYS("true", "false", "null"); !is_string && *word; word++)
        if (str_is_any_case(text, *word))
            return value_plain(arena, str_of(*word));
    return !is_string && is_integer(text) ? value_plain(arena, text) : value_string(arena, text);
}

static bool take_path(struct arena *arena, struct str *text, struct assignment *assignment)
{
    struct str start = *text;
    char stop = '.';
    while (char_in(stop, ".[") && assignment->steps.len <= MAX_STEPS) {
        struct path_step step = {0};
        if (stop == '.' ? !(step.key = take_until(arena, text, ".[=,", &stop)).len
                        : !str_to_count(take_until(arena, text, "]", &stop), &step.index) ||
                              step.index > MAX_INDEX || take_until(arena, text, ".[=", &stop).len)
            return false;
        VEC_PUSH(arena, assignment->steps, step);
    }
    if (stop == '=')
        assignment->path = str_slice(start, 0, start.len - text->len - 1);
    return stop == '=';
}

static struct node *take_value(struct arena *arena, struct str *text, bool is_string)
{
    char stop = ',';
    if (!str_starts(*text, "{"))
        return typed(arena, take_until(arena, text, ",", &stop), is_string);
    struct node *list = value_list(arena);
    *text = str_slice(*text, 1, text->len);
    while (stop == ',')
        value_push(arena, list, typed(arena, take_until(arena, text, ",}", &stop), is_string));
    *text = str_slice(*text, str_starts(*text, ","), text->len);
    return stop ? list : NULL;
}

bool target_path_parse(struct arena *arena, struct str path, struct str value, bool is_literal,
                       struct assignments *assignments)
{
    bool is_quoted =
        !is_literal && value.len && char_in(value.ptr[0], "'\"") && value.ptr[value.len - 1] == value.ptr[0];
    while (is_quoted && value.len && char_in(value.ptr[0], "'\""))
        value = str_slice(value, 1, value.len);
    while (is_quoted && value.len && char_in(value.ptr[value.len - 1], "'\""))
        value.len--;
    struct str text = str_format(arena, "%.*s=%.*s", SV(path), SV(is_literal ? STR("") : value));
    while (text.len) {
        struct assignment assignment = {0};
        if (!take_path(arena, &text, &assignment) ||
            !(assignment.value =
                  is_literal ? value_string(arena, value) : take_value(arena, &text, is_quoted)))
            return false;
        assignment.is_integer =
            !(assignment.value->flags & NODE_STRING) && is_integer(node_text(assignment.value));
        VEC_PUSH(arena, *assignments, assignment);
    }
    return true;
}

const struct node *target_path_get(const struct node *values, const struct assignment *assignment,
                                   size_t count)
{
    for (const struct path_step *step = assignment->steps.at; values && count--; step++)
        values = step->key.len                      ? node_get(values, step->key)
                 : step->index < node_items(values) ? node_item(values, step->index)
                                                    : NULL;
    return values;
}

/* The child that the step names, made if it is missing. NULL if `parent` has another type. */
static struct node *child_for(struct arena *arena, struct node *parent, const struct path_step *step)
{
    const struct node *null = value_plain(arena, STR("null"));
    if (node_is_null(parent))
        *parent = *(step->key.len ? value_map(arena) : value_list(arena));
    if (parent->kind != (step->key.len ? NODE_MAP : NODE_LIST))
        return NULL;
    while (!step->key.len && parent->len <= step->index)
        value_push(arena, parent, null);
    if (!step->key.len)
        return &parent->children[step->index];
    if (!node_find_key(parent, step->key))
        value_put(arena, parent, step->key, null);
    return &parent->children[node_find_key(parent, step->key) - parent->children + 1];
}

bool target_path_set(struct arena *arena, struct node *values, const struct assignment *assignment)
{
    for (size_t i = 0; values && i < assignment->steps.len; i++)
        values = child_for(arena, values, &assignment->steps.at[i]);
    if (values)
        *values = *node_flatten(arena, assignment->value);
    return values;
}
