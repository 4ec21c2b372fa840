/* Reads values against the tables in fields.c. */
#include "policy/read.h"

#include "kube/names.h"
#include "yaml/scalar.h"
#include "yaml/value.h"

const struct field *policy_find_field(struct policy_reader *reader, const struct field *fields,
                                      const struct node *key)
{
    VEC(const char *) keys = {0};
    for (const struct field *field = fields; field->key; field++)
        if (str_is(node_text(key), field->key))
            return field;
    for (const struct field *field = fields; field->key; field++)
        VEC_PUSH(reader->findings->arena, keys, field->key);
    VEC_PUSH(reader->findings->arena, keys, NULL);
    policy_fail_choice(reader, key, "key", node_text(key), keys.at);
    return NULL;
}

static bool expect(struct policy_reader *reader, const char *key, const struct node *value,
                   enum node_kind kind)
{
    static const char *const names[] = {
        [NODE_SCALAR] = "a single value", [NODE_MAP] = "a mapping", [NODE_LIST] = "a list"};
    if (!node_is(value, kind))
        policy_fail(reader, value, "%s must be %s", key, names[kind]);
    return node_is(value, kind);
}

static unsigned read_choice(struct policy_reader *reader, const struct field *field, const struct node *value)
{
    for (unsigned i = 0; field->choices[i]; i++)
        if (str_is(node_text(value), field->choices[i]))
            return i;
    const char *what = str_format(reader->findings->arena, "%s value", field->key).ptr;
    policy_fail_choice(reader, value, what, node_text(value), field->choices);
    return 0;
}

static void read_scalar(struct policy_reader *reader, const struct field *field, const struct node *value,
                        void *member)
{
    struct str text = str_slice(node_text(value), 0, node_text(value).len);
    if (field->type == FIELD_CHOICE)
        *(unsigned *)member = read_choice(reader, field, value);
    else if (field->type == FIELD_BOOL && !scalar_to_bool(text, member))
        policy_fail(reader, value, "%s must be true or false, not \"%.*s\"", field->key, SV(text));
    else if (field->type == FIELD_TEXT && !field->is_valid(text))
        policy_fail(reader, value, "%s must be %s, not \"%.*s\"", field->key, field->form, SV(text));
    else if (field->type == FIELD_TEXT)
        *(struct str *)member = text;
}

static struct str read_rules(struct policy_reader *reader, const struct node *list)
{
    struct buf ids = {0};
    for (size_t i = 0; i < node_items(list); i++) {
        const struct node *item = &node_resolve(list)->children[i];
        if (!rule_find(reader->rules, node_text(item)))
            policy_fail(reader, item, "ignore names no rule \"%.*s\"%s", SV(node_text(item)),
                        rule_hint(reader->findings->arena, reader->rules, node_text(item)));
        buf_printf(&ids, "%.*s,", SV(node_text(item)));
    }
    return buf_finish(&ids, reader->findings->arena);
}

static void read_claim_name(struct policy_reader *reader, const struct field *field, const struct node *item,
                            struct claim_names *names)
{
    struct claim_name claim = {policy_place(reader, item), .name = node_text(item)};
    if (!field->is_valid(claim.name))
        policy_fail(reader, item, "each entry of %s must be %s, not \"%.*s\"", field->key, field->form,
                    SV(claim.name));
    str_cut(claim.name, '/', &claim.namespace, &claim.name);
    VEC_PUSH(reader->findings->arena, *names, claim);
}

static const struct node *read_labels(struct policy_reader *reader, const char *what, const struct node *map)
{
    struct arena *arena = reader->findings->arena;
    const struct node *flat = node_flatten(arena, map);
    struct node *labels = value_map(arena);
    if (!flat->len)
        policy_fail(reader, map, "%s needs at least one label", what);
    for (size_t i = 0; i < flat->len; i++) {
        struct str key = node_key(flat, i);
        const struct node *value = node_value(flat, i);
        if (!label_key_is_valid(key) || !node_is(value, NODE_SCALAR) ||
            !label_value_is_valid(node_text(value)))
            policy_fail(reader, map, "%s takes plain labels such as {tier: fast}, and %.*s is not one", what,
                        SV(key));
        value_put(arena, labels, key, value_string(arena, node_text(value)));
    }
    return labels;
}

static void read_claim_pattern(struct policy_reader *reader, const struct field *field,
                               const struct node *item, struct claim_patterns *patterns)
{
    struct arena *arena = reader->findings->arena;
    const struct node *labels = NODE_AT(item, "matchLabels");
    struct claim_pattern pattern = {0};
    if (node_entries(item) == 1 && node_is(labels, NODE_MAP)) {
        pattern.selector = value_entry(arena, "matchLabels", read_labels(reader, "matchLabels", labels));
    } else if (field->is_valid(node_text(item))) {
        str_cut(node_text(item), '/', &pattern.namespace, &pattern.name);
        pattern.namespace = str_copy(arena, pattern.namespace);
        pattern.name = str_copy(arena, pattern.name);
    } else {
        policy_fail(reader, item, "each entry of %s must be %s", field->key, field->form);
        return;
    }
    VEC_PUSH(arena, *patterns, pattern);
}

static void read_named_choices(struct policy_reader *reader, const struct field *field,
                               const struct node *map, struct named_choices *named)
{
    struct arena *arena = reader->findings->arena;
    const struct node *flat = node_flatten(arena, map);
    for (size_t i = 0; i < node_entries(flat); i++) {
        const struct node *value = node_get(map, node_key(flat, i));
        unsigned choice = read_choice(reader, field, value ? value : map);
        VEC_PUSH(arena, *named, (struct named_choice){node_key(flat, i), choice});
    }
}

static void read_entry(struct policy_reader *reader, const struct field *field, const struct node *map)
{
    void *entry = arena_copy(reader->findings->arena, field->entries->blank, field->entries->size);
    size_t before = reader->findings->all.len;
    policy_read_fields(reader, field->fields, map, entry);
    field->entries->add(reader, map, entry, reader->findings->all.len == before);
}

static void read_list(struct policy_reader *reader, const struct field *field, const struct node *list,
                      void *member)
{
    if (field->type == FIELD_RULES) {
        *(struct str *)member = read_rules(reader, list);
        return;
    }
    if (field->type == FIELD_CHOICES)
        *(unsigned *)member = 0;
    for (size_t i = 0; i < node_items(list); i++) {
        const struct node *item = &node_resolve(list)->children[i];
        if (field->type == FIELD_CHOICES)
            *(unsigned *)member |= 1U << read_choice(reader, field, item);
        else if (field->type == FIELD_CLAIMS)
            read_claim_name(reader, field, item, member);
        else if (field->type == FIELD_PATTERNS)
            read_claim_pattern(reader, field, item, member);
        else if (!node_is(item, NODE_MAP))
            policy_fail(reader, item, "each entry of %s must be a mapping", field->key);
        else
            read_entry(reader, field, item);
    }
}

void policy_read_field(struct policy_reader *reader, const struct field *field, const struct node *value,
                       void *target)
{
    void *member = (char *)target + field->offset;
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_BOOL:
    case FIELD_CHOICE:
        if (expect(reader, field->key, value, NODE_SCALAR))
            read_scalar(reader, field, value, member);
        break;
    case FIELD_LABELS:
        if (expect(reader, field->key, value, NODE_MAP))
            *(const struct node **)member = read_labels(reader, field->key, value);
        break;
    case FIELD_NAMED_CHOICES:
        if (expect(reader, field->key, value, NODE_MAP))
            read_named_choices(reader, field, value, member);
        break;
    case FIELD_GROUP:
        if (expect(reader, field->key, value, NODE_MAP))
            policy_read_fields(reader, field->fields, value, target);
        break;
    default:
        if (expect(reader, field->key, value, NODE_LIST))
            read_list(reader, field, value, member);
    }
}

static void check_keys(struct policy_reader *reader, const struct field *fields, const struct node *map)
{
    unsigned seen = 0;
    map = node_resolve(map);
    for (size_t i = 0; i < node_items(map); i++)
        check_keys(reader, fields, node_item(map, i));
    for (size_t i = 0; i < node_entries(map); i++) {
        const struct node *key = &map->children[2 * i];
        if (node_is_merge_key(key)) {
            check_keys(reader, fields, key + 1);
            continue;
        }
        const struct field *field = policy_find_field(reader, fields, key);
        unsigned bit = field ? 1U << (field - fields) : 0;
        if (seen & bit)
            policy_fail(reader, key, "duplicate key %s: the earlier one would be lost", field->key);
        seen |= bit;
    }
}

void policy_read_fields(struct policy_reader *reader, const struct field *fields, const struct node *map,
                        void *target)
{
    size_t before = reader->findings->all.len;
    check_keys(reader, fields, map);
    bool has_typo = reader->findings->all.len > before;
    for (const struct field *field = fields; field->key; field++) {
        const struct node *value = NODE_AT(map, field->key);
        if (value)
            policy_read_field(reader, field, value, target);
        else if (field->is_required && !has_typo)
            policy_fail(reader, map, "the key %s is missing", field->key);
    }
}
