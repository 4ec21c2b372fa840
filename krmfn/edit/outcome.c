#include "edit/outcome.h"

/* The input, with the edits to its objects of other kinds. */
static const struct snapshot *with_edited_others(const struct analysis *analysis)
{
    struct arena *arena = analysis->arena;
    const struct snapshot *input = analysis->scene.input;
    size_t at = analysis->sight.all.len;
    if (!edit_next_state(analysis, &at))
        return input;
    struct snapshot *edited = arena_copy(arena, input, sizeof *input);
    edited->others = (struct objects){0};
    edited->others_by_name = (struct dict){0};
    for (size_t i = 0; i < input->others.len; i++) {
        const struct object *object = input->others.at[i];
        const struct object_state *state = state_of(analysis, object);
        if (state && state->first_edit)
            object = object_with_root(arena, object, state_draft(arena, state));
        VEC_PUSH(arena, edited->others, object);
        dict_add(arena, &edited->others_by_name, KEY(object->id.kind, object->id.namespace, object->id.name),
                 object);
    }
    return edited;
}

const struct snapshot *analysis_outcome(const struct analysis *analysis)
{
    struct arena *arena = analysis->arena;
    struct objects objects = {0};
    for (size_t i = 0; i < analysis->sight.all.len; i++) {
        const struct object *object = analysis->sight.all.at[i];
        const struct object_state *state = state_of(analysis, object);
        if (object->origin == ORIGIN_ELSEWHERE || (state && state_is_dropped(state)))
            continue;
        VEC_PUSH(arena, objects,
                 state && state->first_edit ? object_with_root(arena, object, state_draft(arena, state))
                                            : object);
    }
    return snapshot_with(with_edited_others(analysis), &objects);
}
