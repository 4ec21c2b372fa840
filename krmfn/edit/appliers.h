/* What applies an object, as far as a repository, the policy or the dump tells, and what it will do to it. */
#pragma once

#include "appliers/applier.h"
#include "edit/analysis.h"

/* The appliers that the policy's `protect` can name, in the order of its bits. */
enum { PROTECTOR_COUNT = 3 };
extern const enum applier protectors[PROTECTOR_COUNT];
/* Those that have left their marks on an object in the dump, as such bits. */
unsigned protectors_by_marks(const struct object *live);

/* APPLIER_UNKNOWN if nothing tells. */
enum applier state_applier(const struct analysis *analysis, const struct object_state *state);
/* The same without the dump's word, which is of who applied it last, or applied what it belongs to. */
enum applier state_declared_applier(const struct analysis *analysis, const struct object_state *state);
/* The object as its edits leave it, to read its markers from. */
const struct object *state_edited(const struct analysis *analysis, const struct object_state *state);
/* What makes its applier delete it when a change is rejected, or NULL. */
const char *state_force(const struct analysis *analysis, const struct object_state *state);
/* Whether Argo CD sends it whole in place of the live object, and so wipes what controllers wrote. */
bool state_is_replaced(const struct analysis *analysis, const struct object_state *state);
