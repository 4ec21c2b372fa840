#include "fix/mark_places.h"

#include "fix/common_annotations.h"
#include "fix/edit_fit.h"
#include "kube/names.h"
#include "yaml/compare.h"

/* Hands the edit of Argo CD's sync options to the commonAnnotations that set them, and returns the rest. */
static struct object_state *share_out(struct edit_trace *trace, struct object_state *state,
                                      const struct rendered *object)
{
    struct arena *arena = trace->analysis->arena;
    if (!state_has_edit(state, PATH("metadata", "annotations", ARGOCD_SYNC_OPTIONS)))
        return state;
    struct common_setter setter = common_setter_find(trace->worktree, object, ARGOCD_SYNC_OPTIONS);
    if (!setter.target)
        return state;
    struct object_state *own = arena_copy(arena, state, sizeof *own);
    own->first_edit = own->last_edit = NULL;
    for (const struct edit *edit = state->first_edit; edit; edit = edit->next) {
        if (edit->depth && str_is(str_of(edit->steps[edit->depth - 1].key), ARGOCD_SYNC_OPTIONS)) {
            setter.target->rewrite.common_path = setter.path;
            setter.target->rewrite.common_value = edit->value;
            texts_add(arena, &trace->common_values, node_text(edit->value));
            continue;
        }
        struct edit *copy = arena_copy(arena, edit, sizeof *copy);
        copy->next = NULL;
        own->last_edit = *(own->last_edit ? &own->last_edit->next : &own->first_edit) = copy;
    }
    return own;
}

/* A marker harms no object, so a document gets the markers that any of its builds needs. A Namespace that is
 * written once for many folders holds claims in only some of them. */
static void spread_marks(struct edit_trace *trace, const struct rendered *object)
{
    const struct object_state *state = notes_get(&trace->states, object);
    const struct builds *builds = notes_get(&trace->builds, object->document);
    for (size_t i = 0; state && state->first_edit && builds && edits_only_mark(state) && i < builds->all.len;
         i++) {
        struct object_state *twin = notes_get(&trace->states, builds->all.at[i]);
        if (!twin || twin->first_edit || state_obstacle(twin))
            continue;
        for (const struct edit *edit = state->first_edit; edit; edit = edit->next) {
            struct path path = edit_path(edit);
            trace->analysis->edits.rule = edit->rule;
            if (node_equal(path_get(twin->object->root, &path), path_get(state->object->root, &path)))
                edit_record(trace->analysis, twin, EDIT_SET, &path, edit->value,
                            "it shares its document with an object that needs it");
        }
    }
}

void mark_places_find(struct edit_trace *trace)
{
    const struct units *units = &trace->repo->units;
    struct notes spread = {0};
    for (int has_spread = 0; has_spread < 2; has_spread++) {
        for (size_t i = 0; i < units->len; i++) {
            for (size_t j = 0; j < units->at[i]->objects.len; j++) {
                const struct rendered *object = units->at[i]->objects.at[j];
                struct object_state *state = notes_get(&trace->states, object);
                if (state && has_spread) {
                    notes_put(trace->analysis->arena, &trace->own_edits, object,
                              share_out(trace, state, object));
                } else if (state && state->first_edit && object->document &&
                           !notes_get(&spread, object->document)) {
                    notes_put(trace->analysis->arena, &spread, object->document, trace);
                    spread_marks(trace, object);
                }
            }
        }
    }
}
