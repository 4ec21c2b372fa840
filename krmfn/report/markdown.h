/* Users' text in Markdown. It stays text: it opens no link, tag, mention or table cell, and stays on its
 * line. */
#pragma once

#include "base/buf.h"

void markdown_add_text(struct buf *out, struct str text);
/* The same, set as code. */
void markdown_add_code(struct buf *out, struct str text);
/* One row of a table, from cells that are Markdown already. The first row of a table `is_header`. */
void markdown_add_row(struct buf *out, const struct str *cells, size_t count, bool is_header);
