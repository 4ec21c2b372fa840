/* --help, made from the tables of commands and options. */
#pragma once

#include "cli/commands.h"

void help_write(struct buf *out, const struct command *command);
/* "claimpin fix [OPTION]... [PATH...]" */
void help_add_usage(struct buf *out, const struct command *command);
/* Fills lines up to the help's width, from `column`, and indents the later ones to it. */
void help_wrap(struct buf *out, const char *text, size_t column);
