#include "catalog/programs/version.h"

/* Higher than any minor or patch version. */
enum { NEWEST = 99999 };

struct version version_read(struct str text)
{
    struct version version = {0};
    size_t start = str_starts(text, "v");
    size_t end = start;
    for (size_t at = start; version.len < COUNT(version.parts); at = end + 1) {
        size_t stop = at;
        while (stop < text.len && char_is_digit(text.ptr[stop]))
            stop++;
        if (!str_to_count(str_slice(text, at, stop), &version.parts[version.len]))
            break;
        version.len++;
        end = stop;
        if (end == text.len || text.ptr[end] != '.')
            break;
    }
    /* The name of a commit may start with digits too. */
    struct str rest = str_slice(text, end, text.len);
    bool is_word =
        rest.len && char_is_letter(rest.ptr[0]) && !str_starts(rest, "beta") && !str_starts(rest, "rc");
    if (version.len == 1 && (is_word || version.parts[0] > NEWEST))
        return (struct version){0};
    version.text = str_slice(text, start, end);
    return version;
}

static size_t part_of(struct version version, size_t index)
{
    return index < version.len && version.parts[index] < NEWEST ? version.parts[index] : NEWEST;
}

static bool has_reached(struct version version, struct str text)
{
    struct version bound = version_read(text);
    for (size_t i = 0; i < bound.len; i++)
        if (part_of(version, i) != bound.parts[i])
            return part_of(version, i) > bound.parts[i];
    return true;
}

bool version_is_in(struct version version, struct version_range range)
{
    if (!version.len)
        return !range.since && !range.before;
    return (!range.since || has_reached(version, str_of(range.since))) &&
           (!range.before || !has_reached(version, str_of(range.before)));
}

/* The numbers of two series that follow each other differ by one. */
static uint64_t series_of(const struct program *program, struct version version)
{
    if (program->has_minor_series)
        return (uint64_t)version.parts[0] * 2 * NEWEST + part_of(version, 1);
    uint64_t series = 0;
    size_t last_major = 0;
    for (struct str list = str_of(program->series), first; str_next_field(&list, &first); series++) {
        if (!has_reached(version, first))
            return series;
        last_major = version_read(first).parts[0];
    }
    return series + version.parts[0] - last_major;
}

bool version_moves(const struct program *program, struct version old, struct version next,
                   enum version_move move)
{
    size_t same = 0;
    while (same < old.len && same < next.len && old.parts[same] == next.parts[same])
        same++;
    if (move == MOVE_ANY || same == old.len || same == next.len)
        return move == MOVE_ANY;
    uint64_t from = series_of(program, old);
    uint64_t to = series_of(program, next);
    switch (move) {
    case MOVE_UP:
        return next.parts[same] > old.parts[same];
    case MOVE_DOWN:
        return next.parts[same] < old.parts[same];
    case MOVE_FORWARD:
        return to > from;
    case MOVE_SKIP:
        return to > from + 1;
    default:
        return to < from;
    }
}
