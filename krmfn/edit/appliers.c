#include "edit/appliers.h"

#include "edit/edit.h"
#include "kube/overlay.h"

enum applier state_declared_applier(const struct analysis *analysis, const struct object_state *state)
{
    const struct owner *owner = state->object->owner;
    return owner ? owner->applier : (enum applier)analysis->policy->applier;
}

unsigned protectors_by_marks(const struct object *live)
{
    unsigned marks = 0;
    for (unsigned i = 0; i < PROTECTOR_COUNT; i++)
        marks |= applier_rules(protectors[i])->has_applied(live) ? 1U << i : 0;
    return marks;
}

struct owner state_owner(const struct object_state *state, enum applier applier)
{
    return state->object->owner ? *state->object->owner : applier_defaults(applier);
}

enum applier state_applier(const struct analysis *analysis, const struct object_state *state)
{
    enum applier applier = state_declared_applier(analysis, state);
    unsigned marks = !applier_is_known(applier) && state->live ? protectors_by_marks(state->live) : 0;
    /* Marks of two tell nothing: one has taken the object over from the other. */
    for (size_t i = 0; i < PROTECTOR_COUNT; i++)
        if (marks == 1U << i)
            return protectors[i];
    return applier;
}

const struct object *state_edited(const struct analysis *analysis, const struct object_state *state)
{
    if (!state->first_edit)
        return state->object;
    struct node draft = state_draft(analysis->arena, state);
    return object_new(analysis->arena, arena_copy(analysis->arena, &draft, sizeof draft),
                      state->object->id.api_version, state->object->id.kind);
}

const char *state_force(const struct analysis *analysis, const struct object_state *state)
{
    const struct object *object = state->object;
    enum applier applier = state_declared_applier(analysis, state);
    const char *marker = applier_force_marker(applier, object);
    const char *live_marker = applier_force_marker(applier, state->live);
    if (marker)
        return marker;
    if (live_marker)
        return str_format(analysis->arena, "%s in the cluster", live_marker).ptr;
    if (object->owner && applier_sending(&(struct delivery){object->owner, object}).force)
        return str_format(analysis->arena, "the force option of %s",
                          object->owner->id.name.len ? subject_title(analysis->arena, &object->owner->id)
                                                     : applier_name(applier))
            .ptr;
    const struct overlay *overlay = overlay_forcing(object);
    if (!overlay)
        return NULL;
    return str_format(analysis->arena, "the %s of %s", overlay->forces ? "spec.force" : "force marker",
                      overlay->title)
        .ptr;
}

bool state_is_replaced(const struct analysis *analysis, const struct object_state *state)
{
    struct owner owner = state_owner(state, state_declared_applier(analysis, state));
    return applier_sending(&(struct delivery){&owner, state->object}).is_replacing;
}
