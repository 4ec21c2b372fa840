#include "harvest/credentials.h"

#include "base/buf.h"
#include "harvest/rules.h"
#include "yaml/scalar.h"
#include "yaml/value.h"

const struct rule rule_credential_withheld = {
    .id = "credential-withheld",
    .summary = "A harvested volume or claim holds a password or key, which is not written",
    .explanation =
        "Some drivers take credentials in a volume's mount options or attributes. What harvest writes is "
        "meant for Git, so a ${VARIABLE} stands in place of the value. The volume does not mount until "
        "the variable is filled in.",
    .remedy =
        "Fill the variable in when you apply the file, with Flux's substituteFrom or with envsubst. Or move "
        "the value into the Secret that the driver reads.",
};

/* How the name of such a setting ends, in small letters and without punctuation. */
static const char *const endings[] = {"password",   "password2",     "passwd",         "passphrase",
                                      "pwd",        "secret",        "token",          "secretkey",
                                      "accesskey",  "accountkey",    "apikey",         "authkey",
                                      "privatekey", "encryptionkey", "applicationkey", NULL};

struct search {
    struct findings *findings;
    const struct object *object;
    size_t found;
};

static bool is_alphanumeric(char c)
{
    return char_is_letter(c) || char_is_digit(c);
}

static bool is_in_key(char c)
{
    return is_alphanumeric(c) || char_in(c, "-_.");
}

static bool names_credential(struct str key)
{
    struct buf plain = {0};
    size_t last_word = 0;
    for (size_t i = 0; i < key.len; i++) {
        if (is_alphanumeric(key.ptr[i]))
            buf_char(&plain, char_lower(key.ptr[i]));
        else
            last_word = i + 1;
    }
    bool does = str_in(str_slice(key, last_word, key.len), KEYS("pass", "sig"));
    for (const char *const *ending = endings; *ending; ending++)
        does |= str_ends(buf_view(&plain), *ending);
    buf_free(&plain);
    return does;
}

static bool holds_nothing(struct str value)
{
    bool flag;
    return !value.len || scalar_to_bool(value, &flag) || (str_starts(value, "${") && str_ends(value, "}"));
}

/* Drivers also use a key such as `secret` for the name of a Secret. */
static bool names_object(struct str key, struct str value)
{
    for (size_t i = 0; i < value.len; i++)
        if (value.ptr[i] != char_lower(value.ptr[i]) ||
            !(is_alphanumeric(value.ptr[i]) || char_in(value.ptr[i], "-./")))
            return false;
    return str_ends(key, "ecret") && !str_contains(key, "lient") && !str_contains(key, "chap");
}

static void add_variable(struct search *search, struct buf *out, struct str key)
{
    const struct subject *id = &search->object->id;
    size_t start = out->len;
    while (str_starts(key, "-"))
        key = str_slice(key, 1, key.len);
    buf_printf(out, "${%s_%.*s%s%.*s_%.*s", search->object->kind == KIND_VOLUME ? "PV" : "PVC",
               SV(id->namespace), id->namespace.len ? "_" : "", SV(id->name), SV(key));
    if (++search->found > 1)
        buf_printf(out, "_%zu", search->found);
    for (char *c = out->ptr + start + 2; c < out->ptr + out->len; c++) {
        if (!is_alphanumeric(*c))
            *c = '_';
        else if (*c >= 'a')
            *c = (char)(*c - 'a' + 'A');
    }
    buf_char(out, '}');
    findings_add(search->findings, &rule_credential_withheld, WARNING, object_place(search->object),
                 "has a credential in %.*s; the copy has %.*s in its place", SV(key),
                 SV(str_slice(buf_view(out), start, out->len)));
}

/* A value runs to the end of its line, or to the next setting that is set off as this one is. */
static size_t value_end(struct str text, size_t at, char separator)
{
    if (separator == '?')
        separator = '&';
    else if (!char_in(separator, "&; "))
        separator = ',';
    for (; at < text.len && text.ptr[at] != '\n'; at++) {
        size_t next = at + 1;
        while (text.ptr[at] == separator && next < text.len && is_in_key(text.ptr[next]))
            next++;
        if (next > at + 1 && (text.ptr[at + 1] == '-' || (next < text.len && text.ptr[next] == '=')))
            break;
    }
    return at;
}

static size_t span_until(struct str text, size_t at, const char *stops)
{
    while (at < text.len && !char_in(text.ptr[at], stops))
        at++;
    return at;
}

/* The credential that follows the word from `start` to `end`, or nothing: in KEY=VALUE, in "KEY": "VALUE",
 * in CIFS's user=NAME%PASSWORD, or in SCHEME://NAME:PASSWORD@HOST. */
static struct str credential_after(struct str text, size_t start, size_t end, struct str *key)
{
    struct str rest = str_slice(text, end, text.len);
    char before = '\n';
    if (start)
        before = text.ptr[start - 1];
    struct str name;
    struct str value = {0};
    *key = STR("password");
    if (str_starts(rest, "://")) {
        if (str_cut_last(str_slice(rest, 3, span_until(rest, 3, "/ \n")), '@', &name, &rest))
            str_cut(name, ':', &name, &value);
        return value;
    }
    if (str_starts(rest, "=") && str_in(str_slice(text, start, end), KEYS("user", "username"))) {
        str_cut(str_slice(rest, 0, span_until(rest, 0, ", \n&;")), '%', &name, &value);
        return before == '?' || before == '&' ? STR("") : value;
    }
    size_t at = end + str_starts(rest, "\"");
    at += at < text.len && text.ptr[at] == ' ';
    rest = str_slice(text, at, text.len);
    bool is_set = str_starts(rest, "=") || str_starts(rest, ": ") || str_starts(rest, ":\"");
    if (!is_set || !names_credential(*key = str_slice(text, start, end)))
        return value;
    at += at + 1 < text.len && text.ptr[at + 1] == ' ' ? 2 : 1;
    if (at < text.len && text.ptr[at] == '"')
        return str_slice(text, at + 1, span_until(text, at + 1, "\""));
    return str_slice(text, at, value_end(text, at, before));
}

static void replace_in_text(struct search *search, struct node *scalar)
{
    struct str text = node_text(scalar);
    struct buf out = {0};
    size_t copied = 0;
    for (size_t start = 0, end = 0; start < text.len; start = end + 1) {
        for (end = start; end < text.len && is_in_key(text.ptr[end]);)
            end++;
        struct str key;
        struct str value = end > start ? credential_after(text, start, end, &key) : STR("");
        if (holds_nothing(value))
            continue;
        buf_add(&out, str_slice(text, copied, (size_t)(value.ptr - text.ptr)));
        add_variable(search, &out, key);
        end = copied = (size_t)(value.ptr - text.ptr) + value.len;
    }
    if (!copied)
        return;
    buf_add(&out, str_slice(text, copied, text.len));
    *scalar = *value_string(search->findings->arena, buf_finish(&out, search->findings->arena));
}

static void replace_below(struct search *search, struct str key, struct node *node)
{
    for (size_t i = 0; i < node_items(node); i++)
        replace_below(search, STR(""), &node->children[i]);
    /* A label's value cannot be a variable, and selects rather than unlocks. */
    for (size_t i = 0; i < node_entries(node) && !str_in(key, KEYS("labels", "selector")); i++)
        replace_below(search, node_key(node, i), &node->children[2 * i + 1]);
    if (holds_nothing(node_text(node)))
        return;
    if (!names_credential(key) || names_object(key, node_text(node))) {
        replace_in_text(search, node);
        return;
    }
    struct buf out = {0};
    add_variable(search, &out, key);
    *node = *value_string(search->findings->arena, buf_finish(&out, search->findings->arena));
}

void credentials_replace(struct findings *findings, const struct object *object, struct node *copy)
{
    replace_below(&(struct search){findings, object}, STR(""), copy);
}
