/* The pages of docs/reference that describe the commands, the policy and the appliers. */
#include "appliers/applier.h"
#include "cli/generate/generate.h"
#include "cli/help.h"
#include "policy/fields.h"

#define GENERATED "This page is generated from the program's tables by `tests/run --update docs`.\n"

/* Keeps Markdown from reading the text as markup, or as the end of a table's cell. */
static const char *as_text(struct arena *arena, const char *text)
{
    struct buf escaped = {0};
    for (; *text; text++)
        buf_printf(&escaped, "%s%c", char_in(*text, "<*[|\\") ? "\\" : "", *text);
    return buf_finish(&escaped, arena).ptr;
}

static const char *command_title(const struct command *command)
{
    return command->name ? command->name : "filter";
}

static void add_command(struct buf *out, struct arena *arena, const struct command *command)
{
    buf_printf(out, "\n## %s\n\n`", command_title(command));
    help_add_usage(out, command);
    buf_puts(out, "`\n\n");
    help_wrap(out, as_text(arena, command->description), 0);
    buf_printf(out, "\n```text\n%s\n```\n\n", command->example);
    if (command->fails_when)
        buf_printf(out, "Exit 1: %s.\n\n", as_text(arena, command->fails_when));
    buf_puts(out, "| option | meaning |\n|---|---|\n");
    for (const struct option *option = option_table; option->name; option++) {
        if (!command_takes(command, option))
            continue;
        buf_puts(out, "| ");
        if (option->letter)
            buf_printf(out, "`-%c`, ", option->letter);
        buf_printf(out, "`--%s%s%s` | %s%s |\n", option->name, option->argument ? " " : "",
                   option->argument ? option->argument : "", as_text(arena, option->help),
                   option->type == OPTION_LIST ? "; may be repeated" : "");
    }
}

void commands_write(struct buf *out, struct arena *arena)
{
    buf_puts(out, "# Commands\n\n`claimpin COMMAND --help` prints the same text for one command.\n" GENERATED
                  "\nShort options may be joined, or have their value attached: `-qv`, `-napps`.\n"
                  "[Reports](../reports.md) explains the exit statuses and the formats.\n\n"
                  "| command | purpose |\n|---|---|\n");
    for (const struct command *const *command = commands; *command; command++)
        buf_printf(out, "| [%s](#%s) | %s |\n", command_title(*command), command_title(*command),
                   as_text(arena, (*command)->summary));
    for (const struct command *const *command = commands; *command; command++)
        add_command(out, arena, *command);
}

/* `chosen` has a bit for each of the choices to write. */
static void add_choices(struct buf *out, const char *const *choices, unsigned chosen)
{
    const char *separator = "";
    for (unsigned i = 0; choices[i]; i++)
        if (chosen >> i & 1) {
            buf_printf(out, "%s`%s`", separator, choices[i]);
            separator = ", ";
        }
}

static void add_values(struct buf *out, struct arena *arena, const struct field *field)
{
    static const char *const openings[] = {
        [FIELD_BOOL] = "`true`, `false`",
        [FIELD_CHOICES] = "a list of ",
        [FIELD_RULES] = "a list of [rule ids](rules.md)",
        [FIELD_CLAIMS] = "a list of ",
        [FIELD_PATTERNS] = "a list of ",
        [FIELD_NAMED_CHOICES] = "a map from names to ",
        [FIELD_LABELS] = "a map of labels",
        [FIELD_ENTRIES] = "a list of entries, as below",
    };
    if (openings[field->type])
        buf_puts(out, openings[field->type]);
    if (field->choices)
        add_choices(out, field->choices, ~0U);
    if (field->form)
        buf_puts(out, as_text(arena, field->form));
}

/* `defaults` is the struct that the field is stored in, as it is before any key is read. */
static void add_default(struct buf *out, const struct field *field, const void *defaults)
{
    const void *member = (const char *)defaults + field->offset;
    if (field->is_required)
        buf_puts(out, "required");
    else if (field->type == FIELD_BOOL)
        buf_puts(out, *(const bool *)member ? "`true`" : "`false`");
    else if (field->type == FIELD_CHOICE)
        add_choices(out, field->choices, 1U << *(const unsigned *)member);
    else if (field->type == FIELD_CHOICES)
        add_choices(out, field->choices, *(const unsigned *)member);
}

static void add_keys(struct buf *out, struct arena *arena, const char *prefix, const struct field *fields,
                     const void *defaults)
{
    for (const struct field *field = fields; field->key; field++) {
        if (field->type == FIELD_GROUP) {
            add_keys(out, arena, str_format(arena, "%s.", field->key).ptr, field->fields, defaults);
            continue;
        }
        buf_printf(out, "| `%s%s` | ", prefix, field->key);
        add_values(out, arena, field);
        buf_puts(out, " | ");
        add_default(out, field, defaults);
        buf_printf(out, " | %s |\n", as_text(arena, field->help));
    }
}

#define KEYS_HEADER "| key | values | default | meaning |\n|---|---|---|---|\n"

void policy_keys_write(struct buf *out, struct arena *arena)
{
    struct policy defaults = policy_defaults();
    buf_puts(out, "# Policy keys\n\nThese are the keys under `spec` in a `" POLICY_KIND
                  "` of `" POLICY_API_VERSION "`. Each is optional.\n"
                  "[The policy](../policy.md) says how to write one.\n" GENERATED "\n" KEYS_HEADER);
    add_keys(out, arena, "", policy_fields, &defaults);
    for (const struct field *field = policy_fields; field->key; field++)
        if (field->entries) {
            buf_printf(out, "\n## %s\n\n" KEYS_HEADER, field->key);
            add_keys(out, arena, "", field->fields, field->entries->blank);
        }
}

static void add_code_cell(struct buf *out, const char *code)
{
    if (code)
        buf_printf(out, " `%s` |", code);
    else
        buf_puts(out, " |");
}

void appliers_write(struct buf *out, struct arena *arena)
{
    (void)arena;
    buf_puts(out, "# Appliers\n\nEach applier reads only its own keep marker. [What deletes a "
                  "claim](../deletion.md) has the other settings\nthat count, and the deletions that no "
                  "marker stops.\n" GENERATED
                  "\n| applier | `--by` | keep marker against a prune | against an uninstall too | prunes | "
                  "applies by default |\n|---|---|---|---|---|---|\n");
    const char *const *choice = applier_choices;
    for (enum applier applier = 0; applier_is_known(applier); applier++) {
        const struct applier_rules *rules = applier_rules(applier);
        /* What --by cannot name and no marker stops, such as an ApplicationSet, has nothing to show. */
        if (!*choice && !rules->keep_marker)
            continue;
        buf_printf(out, "| %s |", rules->name);
        add_code_cell(out, *choice ? *choice++ : NULL);
        add_code_cell(out, rules->keep_marker);
        add_code_cell(out, rules->full_marker);
        buf_printf(out, " %s | %s |\n", rules->prunes ? "yes" : "no",
                   rules->is_server_side ? "server-side" : "client-side");
    }
}
