/* --set, --pin and --existing-claim, and a ConfigMap's data, which reads like --set. */
#include "policy/read.h"
#include "yaml/value.h"

/* A part of `whole`, at its place. */
static struct node *part_of(struct arena *arena, const struct node *whole, struct str text)
{
    struct node *part = value_string(arena, text);
    part->start = whole->start;
    return part;
}

static const struct node *split_list(struct arena *arena, const struct node *value)
{
    struct node *list = value_list(arena);
    struct str text = node_text(value);
    if (str_starts(text, "[") && str_ends(text, "]"))
        text = str_slice(text, 1, text.len - 1);
    for (struct str word; !str_is(text, "none") && str_next_field(&text, &word);)
        value_push(arena, list, part_of(arena, value, word));
    return list;
}

void policy_set(struct policy_reader *reader, const struct node *key, const struct node *value)
{
    struct arena *arena = reader->findings->arena;
    struct str head = node_text(key);
    struct str rest = {0};
    str_cut(head, '.', &head, &rest);
    const struct field *field = policy_find_field(reader, policy_fields, part_of(arena, key, head));
    if (field && field->type == FIELD_GROUP)
        field = policy_find_field(reader, field->fields, part_of(arena, key, rest));
    else if (field && field->type == FIELD_NAMED_CHOICES && rest.ptr)
        value = value_entry(arena, str_copy(arena, rest).ptr, value);
    else if (field && rest.ptr && !field->fields)
        field = policy_find_field(reader, policy_fields, key);
    if (!field)
        return;
    if (field->fields) {
        policy_fail(reader, key, "%s is no single setting: use a StoragePolicy, --pin or --existing-claim",
                    field->key);
        return;
    }
    bool is_list = (field->type == FIELD_CHOICES || field->type == FIELD_RULES ||
                    field->type == FIELD_CLAIMS || field->type == FIELD_PATTERNS) &&
                   node_is(value, NODE_SCALAR);
    policy_read_field(reader, field, is_list ? split_list(arena, value) : value, reader->policy);
}

static bool split_flag(struct policy_reader *reader, const char *flag, const char *argument, const char *form,
                       struct str *left, struct str *right)
{
    reader->source = NULL;
    reader->flag = str_format(reader->findings->arena, "%s %s", flag, argument).ptr;
    if (str_cut(str_of(argument), '=', left, right))
        return true;
    policy_fail(reader, NULL, "expected %s", form);
    return false;
}

void policy_read_setting(struct policy_reader *reader, const char *argument)
{
    struct arena *arena = reader->findings->arena;
    struct str key;
    struct str value;
    if (split_flag(reader, "--set", argument, "KEY=VALUE", &key, &value))
        policy_set(reader, value_string(arena, key), value_string(arena, value));
}

static void read_entry(struct policy_reader *reader, const char *key, const struct node *entry)
{
    struct arena *arena = reader->findings->arena;
    struct node *list = value_list(arena);
    value_push(arena, list, entry);
    policy_read_fields(reader, policy_fields, value_entry(arena, key, list), reader->policy);
}

void policy_read_pin(struct policy_reader *reader, const char *argument)
{
    struct arena *arena = reader->findings->arena;
    struct str claim;
    struct str volume;
    if (!split_flag(reader, "--pin", argument, "CLAIM=PV", &claim, &volume))
        return;
    struct node *entry = value_entry(arena, "claim", value_string(arena, claim));
    value_put(arena, entry, STR("volumeName"), value_string(arena, volume));
    read_entry(reader, "pins", entry);
}

void policy_read_existing_claim(struct policy_reader *reader, const char *argument)
{
    static const char form[] = "KIND/NAME/VOLUME=CLAIM";
    struct arena *arena = reader->findings->arena;
    struct str workload;
    struct str volume;
    struct str claim;
    if (!split_flag(reader, "--existing-claim", argument, form, &workload, &claim))
        return;
    if (!str_cut_last(workload, '/', &workload, &volume) || !str_contains(workload, "/")) {
        policy_fail(reader, NULL, "expected %s", form);
        return;
    }
    struct node *entry = value_entry(arena, "workload", value_string(arena, workload));
    value_put(arena, entry, STR("volume"), value_string(arena, volume));
    value_put(arena, entry, STR("claim"), value_string(arena, claim));
    read_entry(reader, "existingClaims", entry);
}

void policy_read_discard(struct policy_reader *reader, const char *argument)
{
    struct arena *arena = reader->findings->arena;
    reader->source = NULL;
    reader->flag = str_format(arena, "--discard %s", argument).ptr;
    read_entry(reader, "discard", value_string(arena, str_of(argument)));
}
