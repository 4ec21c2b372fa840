#include "write/diff.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/edited_files.h"
#include "cli/unprotected.h"

static bool wants_colour(void)
{
    return isatty(STDOUT_FILENO) && !str_of(getenv("NO_COLOR")).len &&
           !str_is(str_of(getenv("TERM")), "dumb");
}

static bool diff(struct run *run)
{
    struct buf text = {0};
    struct edited_files files = {.is_for_reading = true};
    if (!run_edit_files(run, &files))
        return false;
    for (size_t i = 0; i < files.len; i++)
        diff_file(&text, &run->arena, files.at[i], wants_colour());
    return run_print(run, &text) && !files.len && !run_leaves_unprotected(run);
}

const struct command command_diff = {
    .name = "diff",
    .arguments = "[PATH...]",
    .summary = "show what the filter would change",
    .description =
        "Prints the edits as a unified diff that git apply takes. Paths are read as fix reads them; without "
        "one, standard input is. With --repo, it shows what fix --repo would change. The diff is coloured on "
        "a terminal, unless NO_COLOR is set.",
    .example = "claimpin diff --repo .",
    .fails_when = "there is a difference, a finding is an error or, with --repo, a claim stays unprotected",
    .groups = FILTER_GROUPS | CARRY_GROUPS | GROUP_FILE | GROUP_REPO | GROUP_REPO_CARRY,
    .run = diff,
};
