#include "repo/run/secrets.h"

#include "base/buf.h"
#include "kube/names.h"

/* Shorter values, such as "8080" and "admin", stand in any manifest by chance. */
enum { RECOGNISABLE = 6 };

/* What stands for each value of a rendered Secret. */
#define SECRET_HIDDEN "hidden"
#define SECRET_ENCRYPTED "encrypted"

static const char *const fields[] = {"stringData", "data", NULL};

static struct str decode(struct arena *arena, struct str base64)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    struct buf bytes = {0};
    unsigned bits = 0;
    unsigned count = 0;
    for (size_t i = 0; i < base64.len; i++) {
        if (!char_in(base64.ptr[i], digits))
            continue;
        bits = (bits << 6 | (unsigned)(strchr(digits, base64.ptr[i]) - digits)) & 0xFFFF;
        if ((count += 6) >= 8)
            buf_char(&bytes, (char)(bits >> (count -= 8)));
    }
    return buf_finish(&bytes, arena);
}

bool secrets_is_encrypted(struct str value)
{
    return str_contains(value, "**SOPS**") || str_contains(value, "ENC[AES");
}

static struct str clear_value(struct arena *arena, const char *field, struct str written)
{
    return strcmp(field, "data") == 0 && !secrets_is_encrypted(written) ? decode(arena, written) : written;
}

bool secrets_value(struct arena *arena, const struct node *root, struct str key, struct str *value)
{
    for (const char *const *field = fields; *field; field++) {
        const struct node *node = node_get(NODE_AT(root, *field), key);
        if (!node)
            continue;
        bool is_secret = str_is(TEXT_AT(root, "kind"), "Secret");
        *value = is_secret ? clear_value(arena, *field, node_text(node)) : node_text(node);
        return true;
    }
    return false;
}

bool secrets_is_hidden(const struct node *root, struct str key)
{
    const struct node *value = node_get(NODE_AT(root, "stringData"), key);
    return str_is(node_text(value ? value : node_get(NODE_AT(root, "data"), key)), SECRET_HIDDEN);
}

static void note(struct arena *arena, struct str value, struct strs *values)
{
    if (str_trim(value).len >= RECOGNISABLE)
        VEC_PUSH(arena, *values, str_trim(value));
}

void secrets_collect(struct arena *arena, const struct node *node, struct strs *values)
{
    note(arena, node_text(node), values);
    for (size_t i = 0; i < node_items(node); i++)
        secrets_collect(arena, node_item(node, i), values);
    for (size_t i = 0; i < node_entries(node); i++)
        secrets_collect(arena, node_value(node, i), values);
}

bool secrets_occur(const struct strs *values, struct str text)
{
    for (size_t i = 0; i < values->len; i++)
        if (text_find(text, values->at[i]))
            return true;
    return false;
}

static bool is_word_char(char c)
{
    return char_is_letter(c) || char_is_digit(c);
}

static bool has_word(struct str text, struct str word)
{
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = text_find((struct str){at, (size_t)(end - at)}, word)); at++)
        if ((at == text.ptr || !is_word_char(at[-1])) &&
            (at + word.len == end || !is_word_char(at[word.len])))
            return true;
    return false;
}

bool concealed_occurs(const struct concealed *concealed, struct str text)
{
    for (size_t i = 0; text.len && i < concealed->words.len; i++)
        if (has_word(text, concealed->words.at[i]))
            return true;
    return secrets_occur(&concealed->values, text);
}

/* `kept` is the arena of `result`. */
static void note_value(struct arena *kept, struct str value, struct str written, struct concealed *result)
{
    struct str word = str_trim(value);
    if (word.len >= RECOGNISABLE) {
        note(kept, str_copy(kept, value), &result->values);
        note(kept, str_copy(kept, written), &result->values);
    } else if (!str_in(word, KEYS("", "true", "false"))) {
        VEC_PUSH(kept, result->words, str_copy(kept, word));
        VEC_PUSH(kept, result->words, str_copy(kept, str_trim(written)));
    }
}

static struct str without_values(struct arena *arena, const struct node *root, struct arena *kept,
                                 struct concealed *result)
{
    struct node *secret = data_pick(arena, root, KEYS("apiVersion", "kind", "metadata", "type"));
    for (const char *const *field = fields; *field; field++) {
        const struct node *map = node_flatten(arena, NODE_AT(root, *field));
        struct node *keys = value_map(arena);
        for (size_t i = 0; i < node_entries(map); i++) {
            struct str written = node_text(node_value(map, i));
            struct str value = clear_value(arena, *field, written);
            bool is_encrypted = secrets_is_encrypted(value);
            value_put(arena, keys, node_key(map, i),
                      value_string(arena, is_encrypted ? STR(SECRET_ENCRYPTED) : STR(SECRET_HIDDEN)));
            if (!is_encrypted)
                note_value(kept, value, written, result);
        }
        value_put(arena, secret, str_of(*field), map ? keys : NULL);
    }
    return data_text(arena, secret);
}

/* As among a release's values, or in a patch. */
static bool holds_secret(const struct node *node)
{
    if (str_is(TEXT_AT(node, "kind"), "Secret") && (NODE_AT(node, "data") || NODE_AT(node, "stringData")))
        return true;
    struct str text = node_text(node);
    if (str_contains(text, "stringData") ||
        (str_contains(text, "kind: Secret\n") && str_contains(text, "data")))
        return true;
    node = node_resolve(node);
    for (size_t i = 0; i < node_child_count(node); i++)
        if (holds_secret(&node->children[i]))
            return true;
    return false;
}

const char *secrets_conceal(struct arena *arena, const char *name, struct str text, struct concealed *result)
{
    struct arena scratch = {0};
    struct documents documents = {0};
    struct buf out = {0};
    const char *problem = data_parse(&scratch, source_new(&scratch, name, text), &documents);
    *result = (struct concealed){.is_clean = true};
    for (size_t i = 0; !problem && i < documents.len; i++) {
        const struct document *document = &documents.at[i];
        struct str kind = TEXT_AT(&document->root, "kind");
        bool is_secret = str_is(kind, "Secret");
        if (!kind.len)
            continue;
        buf_puts(&out, "---\n");
        buf_add(&out, is_secret ? without_values(&scratch, &document->root, arena, result)
                                : data_text(&scratch, node_flatten(&scratch, &document->root)));
        result->is_clean &= is_secret
                                ? !NODE_AT(&document->root, "metadata", "annotations", LAST_APPLIED)
                                : str_is(kind, "CustomResourceDefinition") || !holds_secret(&document->root);
    }
    result->text = buf_finish(&out, arena);
    result->is_clean &= !concealed_occurs(result, result->text);
    problem = problem ? str_copy(arena, str_of(problem)).ptr : NULL;
    arena_free(&scratch);
    return problem;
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
