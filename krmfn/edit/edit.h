/* The list of edits. The manifests, the diff, the report and the Flux patches are all made from it. */
#pragma once

#include "edit/analysis.h"

enum edit_op { EDIT_SET, EDIT_REMOVE, EDIT_APPEND, EDIT_CREATE, EDIT_DROP };

struct edit {
    const struct object *object; /* as it is written */
    const struct node *value;
    const struct rule *rule;
    const char *reason;
    const struct step *steps;
    uint16_t depth;
    enum edit_op op;
    bool is_carried; /* it was made before the analysis; its path refers to the object as the edit before left
                        it */
    struct edit *next; /* of the same object */
};

/* Like state_of, but an object of the input's `others` gets a state when it is first asked for, so that it
 * can be edited too. */
struct object_state *edit_state_of(struct analysis *analysis, const struct object *object);
/* The next object that has a state, from the sight and then from the input's `others`. Start with `*at` at 0.
 */
struct object_state *edit_next_state(const struct analysis *analysis, size_t *at);

struct path edit_path(const struct edit *edit);
void draft_edit(struct arena *arena, struct node *draft, enum edit_op op, const struct path *path,
                const struct node *value);
/* The object as its edits leave it. */
struct node state_draft(struct arena *arena, const struct object_state *state);
/* Whether an edit sets or removes exactly this field. */
bool state_has_edit(const struct object_state *state, struct path path);
bool state_is_dropped(const struct object_state *state);

/* Whether an edit at `path` could be recorded. If that would be unsafe, the object is marked so. */
bool edit_is_possible(struct analysis *analysis, struct object_state *state, const struct path *path);

/* Each returns whether it recorded an edit. None is recorded for what is already so, or for an object
 * with an obstacle. Paths refer to the original, so a list's items are removed last, from the end. */
bool edit_set(struct analysis *analysis, struct object_state *state, struct path path,
              const struct node *value, const char *reason);
bool edit_set_text(struct analysis *analysis, struct object_state *state, struct path path, struct str text,
                   const char *reason);
bool edit_remove(struct analysis *analysis, struct object_state *state, struct path path, const char *reason);
bool edit_append(struct analysis *analysis, struct object_state *state, struct path path,
                 const struct node *item, const char *reason);
bool edit_create(struct analysis *analysis, struct object_state *state, const char *reason);
bool edit_drop(struct analysis *analysis, struct object_state *state, const char *reason);

/* Records an edit that is known to be possible. */
struct edit *edit_record(struct analysis *analysis, struct object_state *state, enum edit_op op,
                         const struct path *path, const struct node *value, const char *reason);

/* A notice about an edit. The caller may replace its remedy. */
struct finding *edit_announce(struct analysis *analysis, const struct rule *rule,
                              const struct object_state *state, const char *format, ...) PRINTF(4, 5);
/* Leaves the object as it is from now on, and marks the edits as outdated. */
void edit_give_up(struct analysis *analysis, struct object_state *state, const char *why, size_t at);
