/* What applies an object, as far as a repository, the policy or the dump tells, and what it will do to it. */
#pragma once

#include "appliers/applier.h"
#include "edit/analysis.h"

/* The appliers that have left their marks on an object in the dump, as bits of the policy's `protect`. */
unsigned protectors_by_marks(const struct object *live);

/* It is not a known one if nothing tells. */
enum applier state_applier(const struct analysis *analysis, const struct object_state *state);
/* The same without the dump's word, which is of who applied it last, or applied what it belongs to. */
enum applier state_declared_applier(const struct analysis *analysis, const struct object_state *state);
/* The object's own owner, else one with the defaults of `applier`. */
struct owner state_owner(const struct object_state *state, enum applier applier);
/* The object as its edits leave it, to read its markers from. */
const struct object *state_edited(const struct analysis *analysis, const struct object_state *state);
/* What makes its applier delete it when a change is rejected, or NULL. */
const char *state_force(const struct analysis *analysis, const struct object_state *state);
/* Whether its applier sends it whole in place of the live object, and so wipes what controllers wrote. */
bool state_is_replaced(const struct analysis *analysis, const struct object_state *state);
