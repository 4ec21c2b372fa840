/* The manual page, claimpin.1. */
#include "cli/generate/generate.h"
#include "policy/fields.h"

static const char closing_sections[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B CLAIMPIN_CONFIG\nThe policy, if there is no \\fB\\-\\-config\\fR and no functionConfig.\n"
    ".TP\n.B CLAIMPIN_REPORT\nThe report file, if there is no \\fB\\-\\-report\\fR.\n"
    ".TP\n.B NO_COLOR\nUnless it is empty, the output has no colour.\n"
    ".TP\n.B CLAIMPIN_TIMEOUT\nThe seconds that one render may take under \\fB\\-\\-repo\\fR. The default is "
    "120.\n"
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nSuccess.\n"
    ".TP\n.B 1\nAs each command says.\n"
    ".TP\n.B 2\nThe call, the policy or the input could not be read, or a write failed.\n";

/* Keeps roff from reading the text as markup, and from making its dashes and quotes typographic. */
static void add_text(struct buf *out, const char *text)
{
    static const char special[] = "\\-'`^~";
    static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(ha", "\\(ti"};
    if (*text == '.')
        buf_puts(out, "\\&");
    for (; *text; text++) {
        if (char_in(*text, special))
            buf_puts(out, escapes[strchr(special, *text) - special]);
        else
            buf_char(out, *text);
    }
}

static void add_between(struct buf *out, const char *before, const char *text, const char *after)
{
    buf_puts(out, before);
    add_text(out, text);
    buf_puts(out, after);
}

static void add_synopsis(struct buf *out)
{
    buf_puts(out, ".SH SYNOPSIS\n.nf\n");
    for (const struct command *const *command = commands; *command; command++) {
        buf_puts(out, "\\fBclaimpin");
        if ((*command)->name)
            add_between(out, " ", (*command)->name, "");
        buf_puts(out, "\\fR [OPTION]...");
        if ((*command)->arguments)
            add_between(out, " ", (*command)->arguments, "");
        buf_char(out, '\n');
    }
    buf_puts(out, ".fi\n");
}

static void add_command(struct buf *out, const struct command *command)
{
    const char *separator = "Options: \\fB\\-\\-";
    add_between(out, "", command->description, "\n.PP\n");
    for (const struct option *option = option_table; option->name; option++) {
        if (!command_takes(command, option))
            continue;
        add_between(out, separator, option->name, "\\fR");
        separator = ",\n\\fB\\-\\-";
    }
    buf_puts(out, ".\n");
    if (command->fails_when)
        add_between(out, ".PP\nExit 1: ", command->fails_when, ".\n");
    add_between(out, ".PP\nExample:\n.IP\n", command->example, "\n");
}

static void add_option(struct buf *out, const struct option *option)
{
    buf_puts(out, ".TP\n");
    if (option->letter)
        buf_printf(out, "\\fB\\-%c\\fR, ", option->letter);
    add_between(out, "\\fB\\-\\-", option->name, "\\fR");
    if (option->argument)
        add_between(out, " \\fI", option->argument, "\\fR");
    add_between(out, "\n", option->help, option->type == OPTION_LIST ? " (may be repeated)\n" : "\n");
}

static void add_fields(struct buf *out, const struct field *fields)
{
    for (const struct field *field = fields; field->key; field++) {
        const char *const *values = field->type == FIELD_BOOL ? KEYS("true", "false") : field->choices;
        bool is_list = field->type == FIELD_CHOICES;
        add_between(out, ".TP\n\\fB", field->key, "\\fR");
        for (size_t i = 0; values && values[i]; i++)
            add_between(out, i ? (is_list ? ", " : " | ") : (is_list ? ": [" : ": "), values[i],
                        is_list && !values[i + 1] ? "]" : "");
        add_between(out, "\n", field->help, "\n");
        if (field->form)
            add_between(out, "Write ", field->form, ".\n");
        if (field->type == FIELD_PATTERNS)
            buf_puts(out, ".RS\n.TP\n\\fBmatchLabels\\fR\nThe labels that a claim must have.\n.RE\n");
        if (field->is_required)
            buf_puts(out, "Required.\n");
        if (field->fields) {
            buf_puts(out, ".RS\n");
            add_fields(out, field->fields);
            buf_puts(out, ".RE\n");
        }
    }
}

void manual_write(struct buf *out, struct arena *arena)
{
    buf_puts(out, ".TH CLAIMPIN 1 " CLAIMPIN_DATE " \"claimpin " CLAIMPIN_VERSION "\"\n.nh\n.ad l\n");
    add_between(out, ".SH NAME\nclaimpin \\- ", commands[0]->summary, "\n");
    add_synopsis(out);
    buf_puts(out, ".SH DESCRIPTION\n");
    add_command(out, commands[0]);
    buf_puts(out, ".SH COMMANDS\n");
    for (const struct command *const *command = commands + 1; *command; command++) {
        add_between(out, ".SS ", (*command)->name, "\n");
        add_command(out, *command);
    }
    buf_puts(out, ".SH OPTIONS\n");
    for (const struct option *option = option_table; option->name; option++)
        add_option(out, option);
    buf_puts(out,
             ".SH POLICY\nA policy is a \\fB" POLICY_KIND "\\fR of \\fB" POLICY_API_VERSION "\\fR.\n"
             "\\fBclaimpin init\\fR prints one, with the defaults.\nThe keys of its \\fBspec\\fR are:\n");
    add_fields(out, policy_fields);
    buf_puts(out, ".SH RULES\nEvery finding ends in the id of a rule.\n"
                  "\\fBclaimpin explain\\fR \\fIRULE\\fR says what to do about it.\n");
    for (rule_list rule = rules_collect(arena); *rule; rule++) {
        add_between(out, ".TP\n\\fB", (*rule)->id, "\\fR\n");
        add_between(out, "", (*rule)->summary, "\n");
    }
    buf_puts(out, closing_sections);
}
