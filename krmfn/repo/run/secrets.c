#include "repo/run/secrets.h"

#include <sodium.h>

#include "base/base64.h"
#include "base/buf.h"

/* It stands before the digest in a fingerprint that has no key in it yet. */
#define UNKEYED "claimpindigest"

/* Outside a Secret, it stands for a value that is drawn at random. Like any ${...}, it counts as unknown. */
#define DRAWN_IN_CLEAR "${drawn}"

enum { DIGITS = 32 };

struct kept_value {
    struct str fingerprint, value;
};

static const char *const fields[] = {"stringData", "data", NULL};

struct secrets secrets_open(struct findings *findings)
{
    struct secrets secrets = {findings};
    if (sodium_init() < 0)
        out_of_memory();
    randombytes_buf(secrets.key.bytes, sizeof secrets.key.bytes);
    return secrets;
}

bool secrets_is_encrypted(struct str value)
{
    return str_contains(value, "**SOPS**") || str_contains(value, "ENC[AES");
}

static void add_digits(struct buf *out, const struct digest *digest)
{
    sodium_bin2hex(buf_reserve(out, DIGITS + 1), DIGITS + 1, digest->bytes, DIGITS / 2);
    out->len += DIGITS;
}

static struct str fingerprint(struct arena *arena, const char *before, struct str value, const char *after)
{
    struct digest digest = digest_of(value);
    struct buf out = {0};
    buf_printf(&out, "%s" UNKEYED, before);
    add_digits(&out, &digest);
    buf_puts(&out, after);
    return buf_finish(&out, arena);
}

struct str secrets_rekey(const struct secrets *secrets, struct str text)
{
    struct buf out = {0};
    for (const char *at; (at = text_find(text, STR(UNKEYED)));) {
        size_t start = (size_t)(at - text.ptr);
        size_t end = start + strlen(UNKEYED) + DIGITS;
        struct digest digest = secrets->key;
        end = end < text.len ? end : text.len;
        digest_add(&digest, str_slice(text, start, end));
        buf_add(&out, str_slice(text, 0, start));
        add_digits(&out, &digest);
        text = str_slice(text, end, text.len);
    }
    if (!out.len)
        return text;
    buf_add(&out, text);
    return buf_finish(&out, secrets->findings->arena);
}

static const struct kept_value *kept_value(const struct secrets *secrets, struct str keyed)
{
    for (const struct link *link = table_find(&secrets->values, str_hash(0, keyed)); link; link = link->next)
        if (str_equal(((const struct kept_value *)link->value)->fingerprint, keyed))
            return link->value;
    return NULL;
}

static struct str conceal_value(struct secrets *secrets, struct arena *scratch, const char *field,
                                struct str written)
{
    struct arena *arena = secrets->findings->arena;
    if (!written.len || str_contains(written, UNKEYED) || str_is(written, "encrypted") ||
        str_is(written, "drawn"))
        return written;
    struct str value = strcmp(field, "data") == 0 ? base64_decode(scratch, written) : written;
    if (secrets_is_encrypted(written) || secrets_is_encrypted(value))
        return STR("encrypted");
    bool is_known = !str_contains(written, "claimpinUnknown") && !str_contains(value, "claimpinUnknown");
    struct str unkeyed = fingerprint(scratch, is_known ? "hidden-" : "unknown-", value, "");
    struct kept_value kept = {secrets_rekey(secrets, unkeyed)};
    if (!kept_value(secrets, kept.fingerprint)) {
        kept.value = str_copy(arena, value);
        VEC_PUSH(arena, secrets->findings->secrets, kept.value);
        table_add(arena, &secrets->values, str_hash(0, kept.fingerprint),
                  arena_copy(arena, &kept, sizeof kept));
    }
    return unkeyed;
}

static const struct node *without_values(struct secrets *secrets, struct arena *scratch,
                                         const struct node *root)
{
    struct node *secret = data_pick(scratch, root, KEYS("apiVersion", "kind", "metadata", "type"));
    for (const char *const *field = fields; *field; field++) {
        const struct node *map = NODE_AT(root, *field);
        struct node *keys = value_map(scratch);
        for (size_t i = 0; i < node_entries(map); i++)
            value_put(scratch, keys, node_key(map, i),
                      value_string(scratch,
                                   conceal_value(secrets, scratch, *field, node_text(node_value(map, i)))));
        value_put(scratch, secret, str_of(*field), map ? keys : NULL);
    }
    return secret;
}

static bool is_secret(const struct node *root)
{
    return str_is(TEXT_AT(root, "kind"), "Secret");
}

static void add_document(struct buf *out, struct arena *scratch, const struct node *root)
{
    buf_puts(out, "---\n");
    buf_add(out, data_text(scratch, root));
}

const char *secrets_conceal(struct secrets *secrets, const char *name, struct str text,
                            struct concealed *result)
{
    struct arena *arena = secrets->findings->arena;
    struct arena scratch = {0};
    struct documents documents = {0};
    struct buf out = {0};
    struct buf originals = {0};
    const char *problem = data_parse(&scratch, source_new(&scratch, name, text), &documents);
    for (size_t i = 0; !problem && i < documents.len; i++) {
        struct arena mark = scratch;
        const struct node *root = node_flatten(&scratch, &documents.at[i].root);
        if (is_secret(root))
            add_document(&originals, &scratch, root);
        if (TEXT_AT(root, "kind").len)
            add_document(&out, &scratch, is_secret(root) ? without_values(secrets, &scratch, root) : root);
        arena_rewind(&scratch, mark);
    }
    *result = (struct concealed){buf_finish(&out, arena), buf_finish(&originals, arena)};
    problem = problem ? str_copy(arena, str_of(problem)).ptr : NULL;
    arena_free(&scratch);
    return problem;
}

static void collect(struct arena *scratch, const struct node *node, struct texts *scalars)
{
    texts_add(scratch, scalars, node_text(node));
    for (size_t i = 0; i < node_child_count(node); i++)
        collect(scratch, &node->children[i], scalars);
}

static void hide_below(struct arena *scratch, struct node *node, const struct texts *public)
{
    for (size_t i = 0; i < node_items(node); i++)
        hide_below(scratch, &node->children[i], public);
    for (size_t i = 0; i < node_entries(node); i++)
        hide_below(scratch, &node->children[2 * i + 1], public);
    struct str text = node_text(node);
    if (text.len && !texts_have(public, text))
        *node = *value_string(scratch, fingerprint(scratch, SECRET_DERIVED, text, "}"));
}

/* An object keeps its kind and its keys, so that one which the twin lacks is still known for what it is. */
static void hide_in_object(struct arena *scratch, struct node *root, const struct texts *public)
{
    for (size_t i = 0; i < node_entries(root); i++)
        if (!str_in(node_key(root, i), KEYS("apiVersion", "kind")) &&
            !(is_secret(root) && str_in(node_key(root, i), fields)))
            hide_below(scratch, &root->children[2 * i + 1], public);
}

static bool names_password(struct str text)
{
    return text_find(text, STR("_PASS")) || text_find(text, STR("ENCRYPTION_KEY"));
}

/* A password may also be a key of a ConfigMap, or the `value` of a variable. */
static void mark_in_clear(struct arena *scratch, struct node *node, const struct texts *repeated)
{
    for (size_t i = 0; i < node_items(node); i++)
        mark_in_clear(scratch, &node->children[i], repeated);
    for (size_t i = 0; i < node_entries(node); i++) {
        struct node *value = &node->children[2 * i + 1];
        struct str name = str_is(node_key(node, i), "value") ? TEXT_AT(node, "name") : node_key(node, i);
        if (node_text(value).len && names_password(name) && !texts_have(repeated, node_text(value)))
            *value = *value_string(scratch, STR(DRAWN_IN_CLEAR));
        mark_in_clear(scratch, value, repeated);
    }
}

static void mark_in_object(struct arena *scratch, struct node *root, const struct texts *repeated)
{
    if (!is_secret(root))
        mark_in_clear(scratch, root, repeated);
    for (const char *const *field = fields; is_secret(root) && *field; field++) {
        const struct node *map = NODE_AT(root, *field);
        for (size_t i = 0; i < node_entries(map); i++)
            if (!texts_have(repeated, node_text(node_value(map, i))))
                map->children[2 * i + 1] = *value_string(scratch, STR("drawn"));
    }
}

/* `edit` gets each object of `text`, and every scalar of `other`. */
static struct str rewrite(struct arena *arena, struct str text, struct str other,
                          void (*edit)(struct arena *scratch, struct node *root, const struct texts *scalars))
{
    if (str_equal(text, other))
        return text;
    struct arena scratch = {0};
    struct documents own = {0};
    struct documents others = {0};
    struct texts scalars = {0};
    struct buf out = {0};
    data_parse(&scratch, source_new(&scratch, "", text), &own);
    data_parse(&scratch, source_new(&scratch, "", other), &others);
    for (size_t i = 0; i < others.len; i++)
        collect(&scratch, &others.at[i].root, &scalars);
    for (size_t i = 0; i < own.len; i++) {
        struct node *root = node_flatten(&scratch, &own.at[i].root);
        edit(&scratch, root, &scalars);
        add_document(&out, &scratch, root);
    }
    arena_free(&scratch);
    return buf_finish(&out, arena);
}

struct str secrets_hide_derived(struct arena *arena, struct str text, struct str twin)
{
    return rewrite(arena, text, twin, hide_in_object);
}

struct str secrets_mark_drawn(struct arena *arena, struct str text, struct str again)
{
    return rewrite(arena, text, again, mark_in_object);
}

bool secrets_has_clear_password(struct str text)
{
    struct arena scratch = {0};
    bool has =
        names_password(text) && text_find(secrets_mark_drawn(&scratch, text, STR("")), STR(DRAWN_IN_CLEAR));
    arena_free(&scratch);
    return has;
}

static const struct node *written_value(const struct node *root, struct str key)
{
    const struct node *node = node_get(NODE_AT(root, "stringData"), key);
    return node ? node : node_get(NODE_AT(root, "data"), key);
}

bool secrets_value(struct arena *arena, const struct node *root, struct str key, struct str *value)
{
    *value = node_text(written_value(root, key));
    if (is_secret(root) && !node_get(NODE_AT(root, "stringData"), key) && !secrets_is_encrypted(*value))
        *value = base64_decode(arena, *value);
    return written_value(root, key);
}

bool secrets_reveal(const struct secrets *secrets, const struct node *root, struct str key, struct str *value)
{
    if (!written_value(root, key))
        return false;
    *value = node_text(written_value(root, key));
    const struct kept_value *kept = kept_value(secrets, *value);
    if (kept)
        *value = kept->value;
    return kept || !value->len;
}

static bool has_data_key(struct str text)
{
    for (const char *at; (at = text_find(text, STR("data")));) {
        if (at == text.ptr || !char_is_letter(at[-1]))
            return true;
        text = str_slice(text, (size_t)(at - text.ptr) + 1, text.len);
    }
    return false;
}

bool secrets_may_be_in(struct str text)
{
    if (str_contains(text, "ecretGenerator"))
        return true;
    if (str_contains(text, "mac: ENC["))
        return false;
    if (str_contains(text, "stringData"))
        return true;
    if (!has_data_key(text))
        return false;
    for (struct str line; str_next_part(&text, '\n', &line);) {
        const char *kind = text_find(line, STR("kind"));
        const char *word = kind ? text_find(line, STR("Secret")) : NULL;
        const char *end = word ? word + strlen("Secret") : NULL;
        if (word && word > kind && !char_is_letter(word[-1]) &&
            (end == line.ptr + line.len || !char_is_letter(*end)))
            return true;
    }
    return false;
}
