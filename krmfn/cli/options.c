#include "cli/options.h"

#include <unistd.h>

#include "base/closest.h"
#include "base/rules.h"
#include "cli/commands.h"

struct parser {
    struct options *options;
    struct findings *findings;
    char **next, **end;
    VEC(const struct option *) used;
};

static void report_unknown(struct parser *parser, struct str word)
{
    struct closest closest = {.wanted = word};
    for (const struct option *option = option_table; option->name; option++)
        closest_offer(&closest, str_format(parser->findings->arena, "--%s", option->name));
    if (str_contains(word, " "))
        findings_add(parser->findings, &rule_bad_usage, ERROR, NOWHERE, "unknown option \"%.*s\"", SV(word))
            ->remedy = "Helm does not split --post-renderer-args: write --option=value, one to each.";
    else
        findings_fail(parser->findings, &rule_bad_usage, NOWHERE, "unknown option %.*s%s", SV(word),
                      closest_hint(parser->findings->arena, &closest));
}

static void store(struct parser *parser, const struct option *option, const char *value)
{
    void *member = (char *)parser->options + option->offset;
    struct closest closest = {.wanted = str_of(value)};
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        closest_offer(&closest, str_of(*choice));
    VEC_PUSH(parser->findings->arena, parser->used, option);
    if (option->type == OPTION_SWITCH && !value)
        *(bool *)member = true;
    else if (option->type == OPTION_SWITCH)
        findings_fail(parser->findings, &rule_bad_usage, NOWHERE, "--%s takes no value", option->name);
    else if (!value)
        findings_fail(parser->findings, &rule_bad_usage, NOWHERE, "--%s needs a %s", option->name,
                      option->argument);
    else if (option->choices && !str_in(closest.wanted, option->choices))
        findings_fail(parser->findings, &rule_bad_usage, NOWHERE, "unknown --%s \"%s\"%s", option->name,
                      value, closest_hint(parser->findings->arena, &closest));
    else if (option->type == OPTION_VALUE)
        *(const char **)member = value;
    else
        VEC_PUSH(parser->findings->arena, *(struct paths *)member, value);
}

static const struct option *find_option(struct str name, char letter)
{
    for (const struct option *option = option_table; option->name; option++)
        if (letter ? option->letter == letter : str_is(name, option->name))
            return option;
    return NULL;
}

static void take(struct parser *parser, const struct option *option, const char *value)
{
    if (!value && option->type != OPTION_SWITCH && parser->next < parser->end)
        value = *parser->next++;
    store(parser, option, value);
}

/* -x, -xVALUE or -x=VALUE, behind any switches. */
static void parse_letters(struct parser *parser, const char *word)
{
    for (const char *at = word + 1; *at; at++) {
        const struct option *option = find_option(STR(""), *at);
        if (!option || at[1] == ' ') {
            report_unknown(parser, str_of(word));
            return;
        }
        if (option->type == OPTION_SWITCH && at[1] != '=') {
            take(parser, option, NULL);
            continue;
        }
        take(parser, option, at[1] ? at + 1 + (at[1] == '=') : NULL);
        return;
    }
}

/* --name or --name=VALUE; a value may also be the next word. */
static void parse_option(struct parser *parser, const char *word)
{
    struct str name = str_of(word);
    struct str value = {0};
    str_cut(name, '=', &name, &value);
    bool is_long = word[1] == '-';
    const struct option *option = find_option(str_slice(name, is_long ? 2 : 1, name.len), 0);
    if (is_long && option)
        take(parser, option, value.ptr);
    else if (is_long || option) /* -namespace is a slip, and does not mean -n amespace */
        report_unknown(parser, name);
    else
        parse_letters(parser, word);
}

static const struct command *find_command(struct parser *parser, const char *word)
{
    struct closest closest = {.wanted = str_of(word)};
    for (const struct command *const *command = commands + 1; *command; command++) {
        if (strcmp((*command)->name, word) == 0)
            return *command;
        closest_offer(&closest, str_of((*command)->name));
    }
    if (strcmp(word, "help") == 0) {
        parser->options->help = true;
        return NULL;
    }
    bool is_path = strpbrk(word, "./");
    struct finding *finding =
        findings_add(parser->findings, &rule_bad_usage, ERROR, NOWHERE, "unknown command \"%s\"%s", word,
                     is_path ? "" : closest_hint(parser->findings->arena, &closest));
    if (is_path)
        finding->remedy = "To filter a file, write claimpin -f FILE; to rewrite it, claimpin fix FILE.";
    return &command_filter;
}

static const char *name_takers(struct arena *arena, const struct option *option)
{
    struct buf text = {0};
    for (const struct command *const *command = commands; *command; command++)
        if (command_takes(*command, option))
            buf_printf(&text, "%s%s", text.len ? ", " : "These commands take the option: ",
                       (*command)->name ? (*command)->name : "the filter");
    buf_char(&text, '.');
    return buf_finish(&text, arena).ptr;
}

static void check_fit(const struct parser *parser, const struct command *command)
{
    const struct paths *arguments = &parser->options->arguments;
    const char *name = command->name ? command->name : "the filter";
    if (parser->findings->all.len)
        return;
    for (size_t i = 0; i < parser->used.len; i++)
        if (!command_takes(command, parser->used.at[i]))
            findings_add(parser->findings, &rule_bad_usage, ERROR, NOWHERE, "%s has no option --%s", name,
                         parser->used.at[i]->name)
                ->remedy = name_takers(parser->findings->arena, parser->used.at[i]);
    if (arguments->len && !command->arguments)
        findings_fail(parser->findings, &rule_bad_usage, NOWHERE, "%s takes no argument, but got \"%s\"",
                      name, arguments->at[0]);
}

/* Someone at a terminal who names no input means the checkout that they are in. */
static void imply_repo(struct options *options, struct arena *arena, const struct command *command)
{
    bool has_input = options->repos.len || options->files.len || options->arguments.len ||
                     options->from.len || options->by || options->owner;
    if (has_input || !str_in(str_of(command->name), KEYS("audit", "fix", "plan")) || !isatty(STDIN_FILENO))
        return;
    struct str here = str_of(path_resolve(arena, "."));
    struct str root = path_checkout(arena, here);
    if (root.len)
        VEC_PUSH(arena, options->repos, str_equal(root, here) ? "." : str_copy(arena, root).ptr);
}

const struct command *options_parse(struct options *options, struct findings *findings, int count,
                                    char **words)
{
    struct parser parser = {options, findings, words + (count > 0), words + count, {0}};
    const struct command *command = NULL;
    bool takes_options = true;
    while (parser.next < parser.end) {
        const char *word = *parser.next++;
        if (takes_options && strcmp(word, "--") == 0)
            takes_options = false;
        else if (takes_options && word[0] == '-' && word[1])
            parse_option(&parser, word);
        else if (command)
            VEC_PUSH(findings->arena, options->arguments, word);
        else
            command = find_command(&parser, word);
    }
    command = command ? command : &command_filter;
    check_fit(&parser, command);
    imply_repo(options, findings->arena, command);
    options->repo = options->repos.len ? options->repos.at[0] : NULL;
    options->needs_old_side = command->groups & GROUP_PLAN ? !options->live.len : options->carry_over;
    return command;
}
