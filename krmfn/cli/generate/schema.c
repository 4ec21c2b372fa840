/* The StoragePolicy as a JSON Schema, for editors. It must accept whatever the reader does: any key may be
 * null, and text may look like a number. The form of names and what holds between keys are left to the
 * reader. */
#include "cli/generate/generate.h"
#include "policy/fields.h"
#include "report/json_out.h"

/* Editors read YAML 1.2, in which these are text. */
#define BOOL_WORDS "^([Tt]rue|TRUE|[Ff]alse|FALSE|[Yy](es)?|YES|[Nn]o?|NO|[Oo](n|ff)|ON|OFF)$"

static cJSON *add_words(cJSON *schema, const char *key, const char *const *words)
{
    cJSON *list = json_add_array(schema, key);
    for (; *words; words++)
        json_add_text(list, NULL, str_of(*words));
    return list;
}

static cJSON *add_scalar_types(cJSON *schema)
{
    return add_words(schema, "type", KEYS("string", "number", "boolean"));
}

static cJSON *add_list(cJSON *schema)
{
    add_words(schema, "type", KEYS("array", "null"));
    return json_add_object(schema, "items");
}

static void add_rules(cJSON *schema, struct arena *arena)
{
    cJSON *ids = json_add_array(schema, "enum");
    for (rule_list rule = rules_collect(arena); *rule; rule++)
        json_add_text(ids, NULL, str_of((*rule)->id));
}

/* Returns the place for the keys of a mapping that takes no others. */
static cJSON *add_properties(cJSON *schema)
{
    json_add(schema, "additionalProperties", cJSON_CreateFalse());
    return json_add_object(schema, "properties");
}

static void add_labels(cJSON *schema, const char *const *types)
{
    add_words(schema, "type", types);
    json_add_count(schema, "minProperties", 1);
    json_add_text(add_scalar_types(json_add_object(schema, "additionalProperties")), NULL, STR("null"));
}

static void add_pattern(cJSON *schema)
{
    add_words(schema, "type", KEYS("string", "object"));
    add_words(schema, "required", KEYS("matchLabels"));
    add_labels(json_add_object(add_properties(schema), "matchLabels"), KEYS("object"));
}

static void add_fields(cJSON *schema, struct arena *arena, const struct field *fields);

static void add_value(cJSON *schema, struct arena *arena, const struct field *field)
{
    cJSON *nested = NULL;
    switch (field->type) {
    case FIELD_TEXT:
        nested = add_scalar_types(schema);
        if (!field->is_required)
            json_add_text(nested, NULL, STR("null"));
        break;
    case FIELD_BOOL:
        add_words(schema, "type", KEYS("boolean", "string", "null"));
        json_add_text(schema, "pattern", STR(BOOL_WORDS));
        break;
    case FIELD_CHOICE:
        json_add(add_words(schema, "enum", field->choices), NULL, cJSON_CreateNull());
        break;
    case FIELD_CHOICES:
        add_words(add_list(schema), "enum", field->choices);
        break;
    case FIELD_RULES:
        add_rules(add_list(schema), arena);
        break;
    case FIELD_CLAIMS:
        add_scalar_types(add_list(schema));
        break;
    case FIELD_PATTERNS:
        add_pattern(add_list(schema));
        break;
    case FIELD_NAMED_CHOICES:
        add_words(schema, "type", KEYS("object", "null"));
        add_words(json_add_object(schema, "additionalProperties"), "enum", field->choices);
        break;
    case FIELD_LABELS:
        add_labels(schema, KEYS("object", "null"));
        break;
    case FIELD_GROUP:
        add_words(schema, "type", KEYS("object", "null"));
        add_fields(schema, arena, field->fields);
        break;
    case FIELD_ENTRIES:
        nested = add_list(schema);
        json_add_text(nested, "type", STR("object"));
        add_fields(nested, arena, field->fields);
        break;
    }
}

static void add_field(cJSON *properties, struct arena *arena, const struct field *field)
{
    cJSON *schema = json_add_object(properties, field->key);
    json_add_text(schema, "description",
                  field->form ? str_format(arena, "%s Write %s.", field->help, field->form)
                              : str_of(field->help));
    add_value(schema, arena, field);
}

static void add_fields(cJSON *schema, struct arena *arena, const struct field *fields)
{
    cJSON *properties = add_properties(schema);
    cJSON *required = json_add_array(schema, "required");
    for (const struct field *field = fields; field->key; field++) {
        add_field(properties, arena, field);
        if (field->is_required)
            json_add_text(required, NULL, str_of(field->key));
    }
}

void schema_write(struct buf *out, struct arena *arena)
{
    cJSON *schema = json_new_object();
    json_add_text(schema, "$schema", STR("http://json-schema.org/draft-07/schema#"));
    json_add_text(schema, "title", STR("claimpin " POLICY_KIND));
    json_add_text(schema, "type", STR("object"));
    add_words(schema, "required", KEYS("apiVersion", "kind"));
    cJSON *properties = add_properties(schema);
    json_add_text(json_add_object(properties, "apiVersion"), "const", STR(POLICY_API_VERSION));
    json_add_text(json_add_object(properties, "kind"), "const", STR(POLICY_KIND));
    json_add_object(properties, "metadata");
    add_field(
        properties, arena,
        &(struct field){"spec", FIELD_GROUP, .help = "Every key is optional.", .fields = policy_fields});
    json_finish(out, schema, true);
    buf_char(out, '\n');
}
