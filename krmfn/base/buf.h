/* Text under construction. Zero is an empty buffer; its owner ends it with buf_free or buf_finish. */
#pragma once

#include "base/str.h"

struct buf {
    char *ptr;
    size_t len, cap;
};

/* Room for `size` more bytes, at the pointer returned. The caller advances `len`. */
char *buf_reserve(struct buf *buf, size_t size);
void buf_add(struct buf *buf, struct str text);
void buf_puts(struct buf *buf, const char *text);
void buf_char(struct buf *buf, char c);
void buf_spaces(struct buf *buf, size_t count);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF(2, 3);
/* Adds `text` with control characters escaped, so that it stays on its line and gives no command to a
 * terminal or to a CI runner. */
void buf_add_printable(struct buf *buf, struct str text);
/* Valid until the next change. */
struct str buf_view(const struct buf *buf);
/* Moves the text into the arena and frees the buffer. */
struct str buf_finish(struct buf *buf, struct arena *arena);
void buf_free(struct buf *buf);
