#include "write/diff.h"

#include "source/paths.h"

enum { CONTEXT = 3 };

/* Whole lines, and what replaces them. */
struct line_change {
    size_t start, end;
    struct str text;
};

struct diff {
    struct buf *out;
    const struct file *file;
    struct str text;
    bool is_coloured;
    VEC(struct line_change) changes;
    size_t added, removed; /* lines, in the hunks so far */
};

static bool shows_secret(const struct file *file, size_t start, size_t end)
{
    size_t low = 0;
    for (size_t high = file->secrets.len; low < high;) {
        size_t middle = (low + high) / 2;
        if (file->secrets.at[middle].end <= start)
            low = middle + 1;
        else
            high = middle;
    }
    return start < end && low < file->secrets.len && file->secrets.at[low].start < end;
}

static void trim_common_lines(struct str old, struct line_change *change)
{
    while (change->start < change->end && change->text.len) {
        struct str line = str_slice(old, change->start, line_next(old, change->start));
        if (!str_equal(line, str_slice(change->text, 0, line_next(change->text, 0))))
            break;
        change->start += line.len;
        change->text = str_slice(change->text, line.len, change->text.len);
    }
    while (change->start < change->end && change->text.len) {
        struct str line = str_slice(old, line_start(old, change->end - 1), change->end);
        if (!str_equal(line, str_slice(change->text, line_start(change->text, change->text.len - 1),
                                       change->text.len)))
            break;
        change->end -= line.len;
        change->text.len -= line.len;
    }
}

static void find_changes(struct diff *diff, struct arena *arena)
{
    const struct splice *splices = diff->file->splices.at;
    for (size_t i = 0, count = diff->file->splices.len; i < count;) {
        struct pieces pieces = {diff->text, &splices[i], .at = line_start(diff->text, splices[i].start)};
        do {
            if (splices[i].end >= pieces.end)
                pieces.end = line_next(diff->text, splices[i].end);
        } while (++i < count && (splices[i].start < pieces.end || pieces.end == diff->text.len));
        pieces.last = &splices[i];
        struct buf text = {0};
        pieces_collect(pieces, &text);
        struct line_change change = {pieces.at, pieces.end, buf_finish(&text, arena)};
        trim_common_lines(diff->text, &change);
        if (shows_secret(diff->file, change.start, change.end))
            buf_printf(diff->out, "# A change at line %zu is left out: it shares a line with a Secret.\n",
                       source_line(&diff->file->source, change.start));
        else if (change.start < change.end || change.text.len)
            VEC_PUSH(arena, diff->changes, change);
    }
}

static size_t context_before(const struct diff *diff, size_t at, size_t limit)
{
    for (int i = 0;
         i < CONTEXT && at > limit && !shows_secret(diff->file, line_start(diff->text, at - 1), at); i++)
        at = line_start(diff->text, at - 1);
    return at;
}

static size_t context_after(const struct diff *diff, size_t at, size_t limit)
{
    for (int i = 0; i < CONTEXT && at < limit && !shows_secret(diff->file, at, line_next(diff->text, at));
         i++)
        at = line_next(diff->text, at);
    return at;
}

static void add_coloured(const struct diff *diff, const char *colour, const char *mark, struct str line)
{
    bool paints = diff->is_coloured && *colour;
    buf_printf(diff->out, "%s%s", paints ? colour : "", mark);
    buf_add(diff->out, line);
    buf_puts(diff->out, paints ? "\033[m\n" : "\n");
}

static void add_lines(const struct diff *diff, const char *colour, const char *mark, struct str text)
{
    for (struct str line; str_cut(text, '\n', &line, &text);)
        add_coloured(diff, colour, mark, line);
    if (text.len) {
        add_coloured(diff, colour, mark, text);
        buf_puts(diff->out, "\\ No newline at end of file\n");
    }
}

static size_t lines_in(struct str text)
{
    return line_count(text) + (text.len && !str_ends(text, "\n"));
}

static void add_hunk(struct diff *diff, struct arena *arena, const struct line_change *first,
                     const struct line_change *last, size_t start, size_t end)
{
    size_t old_line = source_line(&diff->file->source, start);
    size_t new_line = old_line + diff->added - diff->removed;
    size_t old_count = lines_in(str_slice(diff->text, start, end));
    size_t new_count = old_count;
    for (const struct line_change *change = first; change <= last; change++)
        new_count =
            new_count + lines_in(change->text) - lines_in(str_slice(diff->text, change->start, change->end));
    diff->added += new_count;
    diff->removed += old_count;
    add_coloured(diff, "\033[36m", "@@ ",
                 str_format(arena, "-%zu,%zu +%zu,%zu @@", old_line - !old_count, old_count,
                            new_line - !new_count, new_count));
    for (const struct line_change *change = first; change <= last; start = change++->end) {
        add_lines(diff, "", " ", str_slice(diff->text, start, change->start));
        add_lines(diff, "\033[31m", "-", str_slice(diff->text, change->start, change->end));
        add_lines(diff, "\033[32m", "+", change->text);
    }
    add_lines(diff, "", " ", str_slice(diff->text, start, end));
}

/* git patches neither through a link nor by a path with `.` or `..` in it. */
static struct str patch_path(struct arena *arena, const struct file *file)
{
    struct str path = str_of(path_resolve(arena, file->source.name));
    if (!path.len)
        return STR("stdin");
    const char *here = path_resolve(arena, ".");
    const char *prefix = str_format(arena, "%s/", here ? here : "").ptr;
    return str_slice(path, str_starts(path, prefix) ? strlen(prefix) : 1, path.len);
}

static void add_header(const struct diff *diff, const char *mark, char side, struct str path)
{
    struct buf name = {0};
    bool needs_quotes = false;
    for (size_t i = 0; i < path.len; i++)
        needs_quotes |= (unsigned char)path.ptr[i] < ' ' || char_in(path.ptr[i], "\"\\");
    buf_printf(&name, "%s%c/", needs_quotes ? "\"" : "", side);
    for (size_t i = 0; i < path.len; i++) {
        if ((unsigned char)path.ptr[i] < ' ' || char_in(path.ptr[i], "\"\\"))
            buf_printf(&name, "\\%03o", (unsigned)path.ptr[i]);
        else
            buf_char(&name, path.ptr[i]);
    }
    buf_puts(&name, needs_quotes ? "\"" : str_contains(path, " ") ? "\t" : "");
    add_coloured(diff, "\033[1m", mark, buf_view(&name));
    buf_free(&name);
}

void diff_file(struct buf *out, struct arena *arena, const struct file *file, bool is_coloured)
{
    struct diff diff = {.out = out, .file = file, .text = file->source.text, .is_coloured = is_coloured};
    find_changes(&diff, arena);
    if (!diff.changes.len)
        return;
    add_header(&diff, "--- ", 'a', patch_path(arena, file));
    add_header(&diff, "+++ ", 'b', patch_path(arena, file));
    const struct line_change *stop = diff.changes.at + diff.changes.len;
    size_t end = 0;
    for (const struct line_change *first = diff.changes.at, *last = first; first < stop; first = ++last) {
        size_t start = context_before(&diff, first->start, end);
        for (;; last++) {
            bool has_next = last + 1 < stop;
            end = context_after(&diff, last->end, has_next ? last[1].start : diff.text.len);
            if (!has_next || context_before(&diff, last[1].start, end) > end)
                break;
        }
        add_hunk(&diff, arena, first, last, start, end);
    }
}
