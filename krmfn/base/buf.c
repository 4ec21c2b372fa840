#include "base/buf.h"

#include <stdio.h>
#include <stdlib.h>

char *buf_reserve(struct buf *buf, size_t size)
{
    if (!buf->ptr || buf->cap - buf->len < size) {
        size_t cap = buf->len + buf->len / 2 + size + 256;
        char *grown = realloc(buf->ptr, cap);
        if (!grown)
            out_of_memory();
        buf->ptr = grown;
        buf->cap = cap;
    }
    return buf->ptr + buf->len;
}

void buf_add(struct buf *buf, struct str text)
{
    memcpy(buf_reserve(buf, text.len), str_chars(text), text.len);
    buf->len += text.len;
}

void buf_puts(struct buf *buf, const char *text)
{
    buf_add(buf, str_of(text));
}

void buf_char(struct buf *buf, char c)
{
    *buf_reserve(buf, 1) = c;
    buf->len++;
}

void buf_spaces(struct buf *buf, size_t count)
{
    memset(buf_reserve(buf, count), ' ', count);
    buf->len += count;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int len = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (len < 0)
        out_of_memory();
    va_start(values, format);
    (void)vsnprintf(buf_reserve(buf, (size_t)len + 1), (size_t)len + 1, format, values);
    va_end(values);
    buf->len += (size_t)len;
}

static bool ends_in(const struct buf *buf, const char *suffix)
{
    return str_ends(buf_view(buf), suffix);
}

/* A CI runner obeys "::command::" after white space at the start of a line of its log, and "##[command]" or
 * "##vso[command]" anywhere. */
static bool starts_command(const struct buf *buf, struct str rest)
{
    if (rest.ptr[0] == '[')
        return ends_in(buf, "##") || ends_in(buf, "##vso");
    return rest.ptr[0] == ':' && (rest.len == 1 || rest.ptr[1] == ':') &&
           (!buf->len || char_in(buf->ptr[buf->len - 1], " \n") || buf->ptr[buf->len - 1] & 0x80);
}

void buf_add_printable(struct buf *buf, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        if (c < ' ' || c == 0x7f || starts_command(buf, str_slice(text, i, text.len)))
            buf_printf(buf, "\\x%02x", c);
        else
            buf_char(buf, text.ptr[i]);
    }
}

struct str buf_view(const struct buf *buf)
{
    return (struct str){buf->ptr, buf->len};
}

struct str buf_finish(struct buf *buf, struct arena *arena)
{
    struct str text = str_copy(arena, buf_view(buf));
    buf_free(buf);
    return text;
}

void buf_free(struct buf *buf)
{
    free(buf->ptr);
    *buf = (struct buf){0};
}
