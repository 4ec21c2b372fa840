#include "cli/help.h"

enum { WIDTH = 100, OPTION_COLUMN = 30 };

void help_wrap(struct buf *out, const char *text, size_t column)
{
    size_t at = column;
    for (struct str rest = str_of(text); rest.len;) {
        struct str word = rest;
        if (!str_cut(rest, ' ', &word, &rest))
            rest.len = 0;
        if (at > column && at + 1 + word.len > WIDTH) {
            buf_char(out, '\n');
            buf_spaces(out, at = column);
        } else if (at > column) {
            buf_char(out, ' ');
            at++;
        }
        buf_add(out, word);
        at += word.len;
    }
    buf_char(out, '\n');
}

static void add_option(struct buf *out, const struct option *option)
{
    size_t start = out->len;
    if (option->letter)
        buf_printf(out, "  -%c, ", option->letter);
    else
        buf_spaces(out, 6);
    buf_printf(out, "--%s%s%s", option->name, option->argument ? " " : "",
               option->argument ? option->argument : "");
    if (out->len - start + 2 > OPTION_COLUMN) {
        buf_char(out, '\n');
        start = out->len;
    }
    buf_spaces(out, OPTION_COLUMN - (out->len - start));
    help_wrap(out, option->help, OPTION_COLUMN);
}

void help_add_usage(struct buf *out, const struct command *command)
{
    buf_printf(out, "claimpin %s%s[OPTION]...%s%s", command->name ? command->name : "",
               command->name ? " " : "", command->arguments ? " " : "",
               command->arguments ? command->arguments : "");
}

void help_write(struct buf *out, const struct command *command)
{
    buf_puts(out, "Usage: ");
    help_add_usage(out, command);
    buf_puts(out, command->name ? "\n\n" : "\n       claimpin COMMAND [OPTION]... [ARGUMENT]...\n\n");
    help_wrap(out, command->description, 0);
    if (!command->name) {
        buf_puts(out, "\nCommands (each has its own --help):\n");
        for (const struct command *const *other = commands + 1; *other; other++)
            buf_printf(out, "  %-11s %s\n", (*other)->name, (*other)->summary);
    }
    buf_puts(out, "\nOptions:\n");
    for (const struct option *option = option_table; option->name; option++)
        if (command_takes(command, option))
            add_option(out, option);
    buf_printf(out, "\nExample:\n  %s\n\n", command->example);
    if (command->fails_when)
        buf_printf(out, "Exit 1: %s.\n", command->fails_when);
    buf_puts(out, "Exit 2: a bad call, a bad policy, unreadable input or a failed write.\n");
}
