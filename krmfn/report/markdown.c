#include "report/markdown.h"

/* GitHub and GitLab look for mentions, references and bare links in the rendered text, so a backslash does
 * not stop them. They leave code alone. */
static bool would_link(struct str word)
{
    return str_contains(word, "@") || str_contains(word, "#") || str_contains(word, "://") ||
           str_contains(word, "www.");
}

static void add_escaped(struct buf *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (char_in(text.ptr[i], "\\`*_[]<>|~&$!"))
            buf_char(out, '\\');
        buf_char(out, text.ptr[i]);
    }
}

static void add_span(struct buf *out, struct str text)
{
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.len; i++) {
        run = text.ptr[i] == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    for (size_t i = 0; i <= longest; i++)
        buf_char(out, '`');
    buf_spaces(out, longest > 0);
    /* Even in code, a bar ends a table's cell, and a backslash before its escape would undo that. */
    for (size_t i = 0; i < text.len; i++) {
        bool is_before_bar = i + 1 < text.len && text.ptr[i + 1] == '|';
        buf_puts(out, text.ptr[i] == '|' ? "\\" : "");
        buf_char(out, text.ptr[i]);
        buf_puts(out, text.ptr[i] == '\\' && is_before_bar ? " " : "");
    }
    buf_spaces(out, longest > 0);
    for (size_t i = 0; i <= longest; i++)
        buf_char(out, '`');
}

void markdown_add_text(struct buf *out, struct str text)
{
    struct buf line = {0};
    buf_add_printable(&line, text);
    struct str rest = buf_view(&line);
    for (bool has_more = true; has_more;) {
        struct str word = rest;
        has_more = str_cut(rest, ' ', &word, &rest);
        (would_link(word) ? add_span : add_escaped)(out, word);
        buf_spaces(out, has_more);
    }
    buf_free(&line);
}

void markdown_add_code(struct buf *out, struct str text)
{
    struct buf line = {0};
    buf_add_printable(&line, text);
    if (line.len)
        add_span(out, buf_view(&line));
    buf_free(&line);
}

void markdown_add_row(struct buf *out, const struct str *cells, size_t count, bool is_header)
{
    for (size_t i = 0; i < count; i++)
        buf_printf(out, "| %.*s ", SV(cells[i]));
    buf_puts(out, "|\n");
    for (size_t i = 0; is_header && i < count; i++)
        buf_puts(out, i + 1 < count ? "|---" : "|---|\n");
}
