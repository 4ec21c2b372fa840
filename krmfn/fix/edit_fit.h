/* Whether edits that were decided for a rendered object also suit its file, and that file's other builds. */
#pragma once

#include "edit/edit.h"

/* `b` may be NULL, which has no edits. */
bool edits_equal(const struct object_state *a, const struct object_state *b);
/* Markers and Retain only keep data, and so are right for a build that nobody has seen. */
bool edits_only_protect(const struct object_state *state);
/* The same, with annotations alone. */
bool edits_only_mark(const struct object_state *state);
/* Whether the object as it is `written` has what the edit changes, so that it is no patch's or variable's. */
bool edit_fits_file(const struct edit *edit, const struct node *written);
