#include "report/table.h"

#include "report/markdown.h"

/* A longer cell juts out. Padding every row to it would make the table as large as their product. */
enum { WIDEST_COLUMN = 100, GAP = 2 };

void text_table_add(struct text_table *table, const struct str *cells)
{
    for (size_t i = 0; i < table->columns; i++)
        VEC_PUSH(table->arena, table->cells, str_or(cells[i], STR("-")));
}

void text_table_write(struct buf *out, const struct text_table *table)
{
    size_t *widths = arena_zeroed(table->arena, table->columns, sizeof *widths);
    size_t start = out->len;
    for (size_t i = 0; i < table->cells.len; i++) {
        buf_add_printable(out, table->cells.at[i]);
        size_t width = out->len - start;
        out->len = start;
        if (width > widths[i % table->columns] && width <= WIDEST_COLUMN)
            widths[i % table->columns] = width;
    }
    for (size_t i = 0; i < table->cells.len; i++) {
        size_t end = out->len + widths[i % table->columns];
        buf_add_printable(out, table->cells.at[i]);
        if ((i + 1) % table->columns)
            buf_spaces(out, (end > out->len ? end - out->len : 0) + GAP);
        else
            buf_char(out, '\n');
    }
}

void text_table_markdown(struct buf *out, const struct text_table *table)
{
    struct str *row = arena_zeroed(table->arena, table->columns, sizeof *row);
    for (size_t i = 0; i < table->cells.len; i++) {
        struct buf cell = {0};
        markdown_add_text(&cell, table->cells.at[i]);
        row[i % table->columns] = buf_finish(&cell, table->arena);
        if ((i + 1) % table->columns == 0)
            markdown_add_row(out, row, table->columns, i < table->columns);
    }
}
