#include "report/wrap.h"

void wrap_paint(struct buf *out, const char *colour, struct str safe)
{
    if (colour)
        buf_printf(out, "\033[%sm%.*s\033[0m", colour, SV(safe));
    else
        buf_add(out, safe);
}

/* Takes as many words off `rest` as fit, and at least one. */
static struct str next_line(struct str *rest, size_t room)
{
    struct str line = *rest;
    struct str tail;
    if (rest->len > room && !str_cut_last(str_slice(*rest, 0, room + 1), ' ', &line, &tail))
        str_cut(*rest, ' ', &line, &tail);
    *rest = str_slice(*rest, line.len + (line.len < rest->len), rest->len);
    return line;
}

void wrap_add(struct buf *out, const char *colour, size_t indent, size_t hanging, struct str text)
{
    struct buf safe = {0};
    buf_add_printable(&safe, text);
    for (struct str rest = buf_view(&safe); rest.len; indent = hanging) {
        struct str line = next_line(&rest, TERMINAL_WIDTH - indent);
        struct buf own = {0};
        /* The start of a line is checked anew, since a CI runner reads commands there. */
        (str_starts(line, "::") ? buf_add_printable : buf_add)(&own, line);
        buf_spaces(out, indent);
        wrap_paint(out, colour, buf_view(&own));
        buf_char(out, '\n');
        buf_free(&own);
    }
    buf_free(&safe);
}

static bool ends_in_quotes(struct str text)
{
    bool is_open = false;
    for (size_t i = 0; i < text.len; i++)
        is_open ^= text.ptr[i] == '\'';
    return is_open;
}

void wrap_add_command(struct buf *out, size_t indent, struct str command)
{
    for (const char *prompt = "$ "; command.len; prompt = "    ") {
        size_t room = TERMINAL_WIDTH - indent - strlen(prompt);
        struct str line = next_line(&command, command.len > room ? room - strlen(" \\") : room);
        while (command.len && ends_in_quotes(line))
            line.len += 1 + next_line(&command, 0).len;
        buf_spaces(out, indent);
        buf_puts(out, prompt);
        buf_add_printable(out, line);
        buf_puts(out, command.len ? " \\\n" : "\n");
    }
}
