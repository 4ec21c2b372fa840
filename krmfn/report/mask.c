#include "report/mask.h"

#include <sodium.h>

enum {
    PREFIX = 4,          /* a shorter text stands in any report by chance */
    SHORTEST_NUMBER = 6, /* a shorter one may be a line or a count */
    SHORTEST_PART = 8,   /* a shorter secret counts only as a whole word */
    LONGEST_NAME = 253,
};

/* Its form has small letters, and one space for each run of punctuation. */
struct secret {
    struct str form, shown;
    bool has_quote;
};

static bool is_letter(char c)
{
    return char_is_letter(c) || char_is_digit(c) || c & 0x80;
}

static bool is_in_name(char c)
{
    return is_letter(c) || char_in(c, "-./");
}

/* Takes the next character of the text's form. NUL is for the end of the text, of a line or of a string. */
static char next_of_form(struct str text, size_t *at, bool passes_quotes)
{
    size_t start = *at;
    if (start < text.len && is_letter(text.ptr[start]))
        return char_lower(text.ptr[(*at)++]);
    for (; *at < text.len && !is_letter(text.ptr[*at]); ++*at)
        if (text.ptr[*at] == '\n' || (text.ptr[*at] == '"' && !passes_quotes))
            return '\0';
    return *at < text.len ? ' ' : '\0';
}

static uint64_t prefix_hash(struct str text, size_t at)
{
    char prefix[PREFIX];
    for (size_t i = 0; i < PREFIX; i++)
        prefix[i] = next_of_form(text, &at, true);
    return str_hash(0, (struct str){prefix, PREFIX});
}

static void add(struct mask *mask, struct str text, struct str shown)
{
    struct buf form = {0};
    size_t at = 0;
    size_t digits = 0;
    while (at < text.len && !is_letter(text.ptr[at]))
        at++;
    for (char c; (c = next_of_form(text, &at, true)); digits += char_is_digit(c))
        buf_char(&form, c);
    struct secret secret = {buf_finish(&form, mask->arena), shown, str_contains(text, "\"")};
    if (secret.form.len >= (digits == secret.form.len ? SHORTEST_NUMBER : PREFIX) &&
        texts_add(mask->arena, &mask->known, secret.form))
        table_add(mask->arena, &mask->secrets, prefix_hash(secret.form, 0),
                  arena_copy(mask->arena, &secret, sizeof secret));
}

/* Takes the text up to the next of `stops` or control character, which formats write in different ways. */
static bool next_piece(struct str *text, const char *stops, struct str *piece)
{
    size_t end = 0;
    while (end < text->len && (unsigned char)text->ptr[end] >= ' ' && !char_in(text->ptr[end], stops))
        end++;
    *piece = str_slice(*text, 0, end);
    bool had_text = text->len;
    *text = str_slice(*text, end + (end < text->len), text->len);
    return had_text;
}

/* A chart may encode the value behind other text, which shifts it by up to two bytes. The digits at both ends
 * then depend on that text. */
static void add_encoded(struct mask *mask, struct str value, struct str shown)
{
    for (size_t shift = 0; shift < 3 && value.len >= PREFIX + shift; shift++) {
        struct str part = str_slice(value, shift, value.len);
        size_t size = sodium_base64_encoded_len(part.len, sodium_base64_VARIANT_ORIGINAL);
        char *digits = sodium_bin2base64(arena_alloc(mask->arena, size), size, (const uint8_t *)part.ptr,
                                         part.len, sodium_base64_VARIANT_ORIGINAL);
        add(mask, str_of(digits), shown);
        add(mask, str_slice(str_of(digits), 0, part.len / 3 * 4), shown);
    }
}

void mask_add_variable(struct mask *mask, struct str name, struct str value)
{
    struct str shown = str_format(mask->arena, "${%.*s}", SV(name));
    add_encoded(mask, value, shown);
    for (struct str line; next_piece(&value, "", &line);)
        add(mask, line, shown);
}

void mask_add_secret(struct mask *mask, struct str value)
{
    for (struct str word; next_piece(&value, " ", &word);) {
        bool has_small = false;
        bool has_other = false;
        bool has_capital = false;
        for (size_t i = 0; i < word.len; i++) {
            char c = word.ptr[i];
            has_small |= char_is_letter(c) && c == char_lower(c);
            has_capital |= c != char_lower(c);
            has_other |= !char_is_letter(c) && !char_in(c, "-_./:\"',");
        }
        if (word.len >= SHORTEST_PART && !str_ends(word, ":") && !str_starts(word, "/") &&
            (has_small || has_capital) && (has_other || (has_small && has_capital)))
            add(mask, word, STR("(from a Secret)"));
    }
}

void mask_spare(struct mask *mask, struct str text)
{
    texts_add(mask->arena, &mask->spared, text);
    for (size_t start = 0, end = 0; start < text.len; start = end + 1) {
        for (end = start; end < text.len && is_in_name(text.ptr[end]);)
            end++;
        texts_add(mask->arena, &mask->spared,
                  str_slice(text, start, end - (end > start && text.ptr[end - 1] == '.')));
    }
}

/* Reports cut a long value short. Markdown may put a backslash before each dot. */
static bool is_cut_at(struct str text, size_t at)
{
    size_t start = at;
    while (start && !is_letter(text.ptr[start - 1]))
        start--;
    while (at < text.len && !is_letter(text.ptr[at]))
        at++;
    return str_contains(str_slice(text, start, at), "...") ||
           str_contains(str_slice(text, start, at), ".\\.\\.");
}

/* Where the secret ends if it stands at `start`, or 0. */
static size_t match(const struct secret *secret, struct str text, size_t start)
{
    size_t at = start;
    for (size_t i = 0; i < secret->form.len; i++) {
        size_t before = at;
        if (next_of_form(text, &at, secret->has_quote) != secret->form.ptr[i])
            return i >= SHORTEST_PART && is_cut_at(text, before) ? before : 0;
    }
    bool is_word =
        (!start || !is_letter(text.ptr[start - 1])) && (at == text.len || !is_letter(text.ptr[at]));
    return is_word || secret->form.len >= SHORTEST_PART ? at : 0;
}

/* Whether a spared text reaches from a word's start, at or before `start`, to one's end, at or after `end`.
 */
static bool is_spared(const struct mask *mask, struct str text, size_t start, size_t end)
{
    for (size_t left = start; end - left <= LONGEST_NAME; left--) {
        bool is_start = !left || !is_letter(text.ptr[left - 1]);
        for (size_t right = end; is_start && right - left <= LONGEST_NAME; right++) {
            if ((right == text.len || !is_letter(text.ptr[right])) &&
                texts_have(&mask->spared, str_slice(text, left, right)))
                return true;
            if (right == text.len || !is_in_name(text.ptr[right]))
                break;
        }
        if (!left || !is_in_name(text.ptr[left - 1]))
            break;
    }
    return false;
}

static bool ends_in_escape(struct str text)
{
    size_t count = 0;
    while (count < text.len && text.ptr[text.len - 1 - count] == '\\')
        count++;
    return count % 2;
}

void mask_apply(const struct mask *mask, struct buf *report)
{
    struct str text = buf_view(report);
    struct buf out = {0};
    size_t copied = 0;
    for (size_t at = 0; mask->secrets.used && at < text.len; at++) {
        const struct secret *longest = NULL;
        size_t end = 0;
        for (const struct link *link =
                 is_letter(text.ptr[at]) ? table_find(&mask->secrets, prefix_hash(text, at)) : NULL;
             link; link = link->next) {
            size_t own_end = match(link->value, text, at);
            longest = own_end > end ? link->value : longest;
            end = own_end > end ? own_end : end;
        }
        if (!longest || is_spared(mask, text, at, end))
            continue;
        /* A backslash that was left alone would make JSON unreadable. */
        buf_add(&out, str_slice(text, copied, at - ends_in_escape(str_slice(text, copied, at))));
        buf_add(&out, longest->shown);
        at = (copied = end) - 1;
    }
    if (!copied)
        return;
    buf_add(&out, str_slice(text, copied, text.len));
    buf_free(report);
    *report = out;
}
