/* A table of users' text, for a terminal or as Markdown. */
#pragma once

#include "base/buf.h"

/* The cells, row after row. The first row is the header, and an empty cell is shown as "-". */
struct text_table {
    struct arena *arena;
    size_t columns;
    VEC(struct str) cells;
};

/* `cells` has one entry for each column, and its texts are borrowed. */
void text_table_add(struct text_table *table, const struct str *cells);
void text_table_write(struct buf *out, const struct text_table *table);
void text_table_markdown(struct buf *out, const struct text_table *table);
