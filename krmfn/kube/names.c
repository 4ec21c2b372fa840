#include "kube/names.h"

#include <inttypes.h>

bool text_is_unknown(struct str text)
{
    return str_contains(text, "${") || str_starts(text, "ENC[") || str_contains(text, UNKNOWN_MARK);
}

bool texts_differ(struct str a, struct str b)
{
    return a.len && b.len && !str_equal(a, b) && !text_is_unknown(a) && !text_is_unknown(b);
}

static bool is_alphanumeric(char c, bool allows_upper)
{
    return char_is_digit(c) || (char_is_letter(c) && (allows_upper || c == char_lower(c)));
}

static bool is_word(struct str text, size_t longest, const char *inner, bool allows_upper)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_alphanumeric(text.ptr[i], allows_upper) &&
            (i == 0 || i + 1 == text.len || !char_in(text.ptr[i], inner)))
            return false;
    return text.len > 0 && text.len <= longest;
}

bool name_is_valid(struct str name)
{
    return is_word(name, 253, "-.", false) || text_is_unknown(name);
}

bool namespace_is_valid(struct str name)
{
    return is_word(name, LABEL_MAX, "-", false) || text_is_unknown(name);
}

bool label_key_is_valid(struct str key)
{
    struct str prefix;
    if (str_cut(key, '/', &prefix, &key) && !name_is_valid(prefix))
        return false;
    return key.len && label_value_is_valid(key);
}

bool label_value_is_valid(struct str value)
{
    return !value.len || is_word(value, LABEL_MAX, "-_.", true) || text_is_unknown(value);
}

struct str label_for_volume(struct arena *arena, struct str name)
{
    if (name.len <= LABEL_MAX || text_is_unknown(name))
        return name;
    uint64_t fnv1a = 0xcbf29ce484222325U;
    for (size_t i = 0; i < name.len; i++)
        fnv1a = (fnv1a ^ (unsigned char)name.ptr[i]) * 0x100000001b3U;
    return str_format(arena, "%.*s-%016" PRIx64, LABEL_MAX - 17, name.ptr, fnv1a);
}
