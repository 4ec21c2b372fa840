#include "edit/edit.h"

#include "edit/refusals.h"
#include "yaml/compare.h"
#include "yaml/draft.h"
#include "yaml/value.h"

struct object_state *edit_state_of(struct analysis *analysis, const struct object *object)
{
    if (object->kind != KIND_OTHER)
        return state_of(analysis, object);
    object = object_as_written(object);
    struct object_state *state = state_of(analysis, object);
    if (!state) {
        state = NEW(analysis->arena, struct object_state);
        *state = (struct object_state){object, .unsafe = notes_get(analysis->scene.unsafe, object)};
        notes_put(analysis->arena, &analysis->states, object, state);
    }
    return state;
}

struct object_state *edit_next_state(const struct analysis *analysis, size_t *at)
{
    const struct objects *sight = &analysis->sight.all;
    const struct objects *others = &analysis->scene.input->others;
    struct object_state *state = NULL;
    for (; !state && *at < sight->len + others->len; ++*at)
        state = state_of(analysis, *at < sight->len ? sight->at[*at] : others->at[*at - sight->len]);
    return state;
}

struct path edit_path(const struct edit *edit)
{
    struct path path = {.len = edit->depth};
    memcpy(path.steps, edit->steps, edit->depth * sizeof *edit->steps);
    return path;
}

void draft_edit(struct arena *arena, struct node *draft, enum edit_op op, const struct path *path,
                const struct node *value)
{
    if (op == EDIT_SET)
        draft_set(arena, draft, path, value);
    else if (op == EDIT_APPEND)
        draft_append(arena, draft, path, value);
    else if (op == EDIT_REMOVE)
        draft_remove(arena, draft, path);
}

struct node state_draft(struct arena *arena, const struct object_state *state)
{
    struct node draft = *object_as_written(state->object)->root;
    for (const struct edit *edit = state->first_edit; edit; edit = edit->next) {
        struct path path = edit_path(edit);
        draft_edit(arena, &draft, edit->op, &path, edit->value);
    }
    return draft;
}

bool state_has_edit(const struct object_state *state, struct path path)
{
    for (const struct edit *edit = state->first_edit; edit; edit = edit->next) {
        size_t same = 0;
        while (edit->depth == path.len && same < path.len &&
               edit->steps[same].index == path.steps[same].index &&
               str_is(str_of(edit->steps[same].key), path.steps[same].key))
            same++;
        if (edit->depth == path.len && same == path.len)
            return true;
    }
    return false;
}

bool state_is_dropped(const struct object_state *state)
{
    return state->last_edit && state->last_edit->op == EDIT_DROP;
}

void edit_give_up(struct analysis *analysis, struct object_state *state, const char *why, size_t at)
{
    struct unsafe *unsafe = arena_copy(analysis->arena, &(struct unsafe){why, at}, sizeof *unsafe);
    notes_put(analysis->arena, analysis->scene.unsafe, state->object, unsafe);
    state->unsafe = unsafe;
    analysis->edits.is_outdated = true;
}

bool edit_is_possible(struct analysis *analysis, struct object_state *state, const struct path *path)
{
    const struct object *object = state->object;
    if (analysis->edits.only_marks ? object_obstacle(object) || (state->unsafe && !state->unsafe->takes_marks)
                                   : state_obstacle(state) != NULL) {
        if (state->is_twice && !state->is_conflicted && !object_obstacle(object)) {
            state->is_conflicted = true;
            findings_add(analysis->findings, &rule_pair_conflict, WARNING, object_place(object),
                         "appears twice, so neither copy is edited");
        }
        return false;
    }
    size_t at = 0;
    const char *hazard = path_hazard(object->root, path, &at);
    if (!hazard)
        return true;
    struct buf why = {0};
    buf_printf(&why, "%s is %s", hazard, path->len ? "on the way to " : "in it");
    path_print(&why, path);
    edit_give_up(analysis, state, buf_finish(&why, analysis->arena).ptr, at);
    return false;
}

struct edit *edit_record(struct analysis *analysis, struct object_state *state, enum edit_op op,
                         const struct path *path, const struct node *value, const char *reason)
{
    struct edit *edit = NEW(analysis->arena, struct edit);
    const struct step *steps = arena_copy(analysis->arena, path->steps, path->len * sizeof *path->steps);
    *edit = (struct edit){object_as_written(state->object),
                          value,
                          analysis->edits.rule,
                          reason,
                          steps,
                          (uint16_t)path->len,
                          op};
    *(state->last_edit ? &state->last_edit->next : &state->first_edit) = edit;
    state->last_edit = edit;
    VEC_PUSH(analysis->arena, analysis->edits, edit);
    return edit;
}

static bool record(struct analysis *analysis, struct object_state *state, enum edit_op op,
                   const struct path *path, const struct node *value, const char *reason)
{
    return (op == EDIT_CREATE || edit_is_possible(analysis, state, path)) &&
           edit_record(analysis, state, op, path, value, reason);
}

bool edit_set(struct analysis *analysis, struct object_state *state, struct path path,
              const struct node *value, const char *reason)
{
    const struct node *old = path_get(state->object->root, &path);
    bool is_same = node_is(old, NODE_SCALAR) && value->kind == NODE_SCALAR
                       ? str_equal(node_text(old), node_text(value))
                       : node_equal(old, value);
    return !is_same && record(analysis, state, EDIT_SET, &path, value, reason);
}

bool edit_set_text(struct analysis *analysis, struct object_state *state, struct path path, struct str text,
                   const char *reason)
{
    return edit_set(analysis, state, path, value_string(analysis->arena, text), reason);
}

bool edit_remove(struct analysis *analysis, struct object_state *state, struct path path, const char *reason)
{
    return path_exists(state->object->root, &path) &&
           record(analysis, state, EDIT_REMOVE, &path, NULL, reason);
}

bool edit_append(struct analysis *analysis, struct object_state *state, struct path path,
                 const struct node *item, const char *reason)
{
    const struct node *list = path_get(state->object->root, &path);
    if (list && !node_is(list, NODE_LIST) && !state_obstacle(state))
        edit_give_up(analysis, state, "a value that should be a list is none", list->start);
    return record(analysis, state, EDIT_APPEND, &path, item, reason);
}

bool edit_create(struct analysis *analysis, struct object_state *state, const char *reason)
{
    return record(analysis, state, EDIT_CREATE, &(struct path){0}, state->object->root, reason);
}

bool edit_drop(struct analysis *analysis, struct object_state *state, const char *reason)
{
    return record(analysis, state, EDIT_DROP, &(struct path){0}, NULL, reason);
}

struct finding *edit_announce(struct analysis *analysis, const struct rule *rule,
                              const struct object_state *state, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct finding *finding =
        findings_vadd(analysis->findings, rule, NOTICE, object_place(state->object), format, values);
    va_end(values);
    finding->stage = STAGE_EDITED;
    return finding;
}
