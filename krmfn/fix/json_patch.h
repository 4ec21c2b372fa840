/* An object's edits as JSON Patch (RFC 6902) operations. A list item is addressed by its position, so a
 * `test` first makes sure that it is still the same item. */
#pragma once

#include "edit/edit.h"

struct node *json_patch_of(struct arena *arena, const struct object_state *state);
void json_patch_move(struct arena *arena, struct node *operations, const char *from, const char *to);
