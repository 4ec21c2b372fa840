/* Breaks text into lines for a terminal. */
#pragma once

#include "base/buf.h"

enum { TERMINAL_WIDTH = 100 };

/* Adds the text, made printable, in lines that start at `indent` and then at `hanging`. A word that is too
 * long stays whole. `colour` is an SGR code, or NULL. */
void wrap_add(struct buf *out, const char *colour, size_t indent, size_t hanging, struct str text);
/* The same for a shell command, which can still be pasted: its lines end in a backslash. */
void wrap_add_command(struct buf *out, size_t indent, struct str command);
/* Adds printable text in a colour, which may be NULL. */
void wrap_paint(struct buf *out, const char *colour, struct str safe);
