#include "cli/generate/completion.h"

#include "policy/fields.h"

static void add_word(struct buf *words, const char *prefix, const char *word)
{
    buf_printf(words, "%s%s%s", words->len ? " " : "", prefix, word);
}

static void add_words(struct buf *words, const char *prefix, const char *const *choices)
{
    for (; choices && *choices; choices++)
        add_word(words, prefix, *choices);
}

static void add_rules(struct buf *words, struct arena *arena, const char *prefix)
{
    for (rule_list rule = rules_collect(arena); *rule; rule++)
        add_word(words, prefix, (*rule)->id);
}

static void add_settings(struct buf *words, struct arena *arena, const char *group,
                         const struct field *fields)
{
    for (const struct field *field = fields; field->key; field++) {
        const char *prefix = str_format(arena, "%s%s=", group, field->key).ptr;
        if (field->type == FIELD_GROUP)
            add_settings(words, arena, str_format(arena, "%s%s.", group, field->key).ptr, field->fields);
        else if (field->type == FIELD_RULES)
            add_rules(words, arena, prefix);
        else
            add_words(words, prefix, field->type == FIELD_BOOL ? KEYS("true", "false") : field->choices);
    }
}

struct completion completion_of(struct arena *arena, const char *argument, const char *const *choices)
{
    struct str placeholder = str_of(argument);
    struct buf words = {0};
    add_words(&words, "", choices);
    if (str_contains(placeholder, "RULE"))
        add_rules(&words, arena, "");
    if (str_is(placeholder, "KEY=VALUE"))
        add_settings(&words, arena, "", policy_fields);
    return (struct completion){str_contains(placeholder, "FILE") || str_contains(placeholder, "PATH") ||
                                   str_contains(placeholder, "ARGUMENT"),
                               buf_finish(&words, arena).ptr};
}

const char *completion_commands(struct arena *arena)
{
    struct buf words = {0};
    for (const struct command *const *command = commands + 1; *command; command++)
        add_word(&words, "", (*command)->name);
    return buf_finish(&words, arena).ptr;
}

const char *completion_escape(struct arena *arena, const char *text, const char *special)
{
    struct buf escaped = {0};
    for (; *text; text++)
        buf_printf(&escaped, "%s%c", char_in(*text, special) ? "\\" : "", *text);
    return buf_finish(&escaped, arena).ptr;
}
