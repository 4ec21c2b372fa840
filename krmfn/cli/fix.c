#include "base/rules.h"
#include "cli/commands.h"
#include "cli/repo_edit.h"
#include "cli/write.h"
#include "fix/trace_edits.h"

static bool fix(struct run *run)
{
    const struct paths *paths = &run->options.arguments;
    for (size_t i = 0; i < paths->len; i++)
        if (strcmp(paths->at[i], "-") == 0)
            return findings_fail(&run->findings, &rule_bad_usage, NOWHERE,
                                 "fix cannot rewrite standard input");
    if (!paths->len && !run->options.repo)
        return findings_fail(&run->findings, &rule_bad_usage, NOWHERE,
                             "fix needs a file, a folder or --repo");
    struct edited_files files = {0};
    if (!run_edit_files(run, &files))
        return false;
    struct replacement *all = arena_zeroed(&run->arena, files.len, sizeof *all);
    for (size_t i = 0; i < files.len; i++)
        all[i] =
            (struct replacement){files.at[i]->source.name, files.at[i], .text = file_pieces(files.at[i])};
    return write_prepare(run, all, files.len) && write_commit(run, all, files.len, "fixed");
}

const struct command command_fix = {
    .name = "fix",
    .arguments = "[PATH...]",
    .summary = "rewrite files and folders in place",
    .description =
        "Makes the filter's edits in the files of a repository, pairing volumes and claims across files. An "
        "object with no namespace takes the one in its folder's kustomization. Helm charts, kustomize "
        "patches and other YAML are skipped. With --repo, all that Flux or Argo CD applies is rendered: a "
        "file gets the edits that all of its builds need, each HelmRelease gets its postRenderers, and a "
        "second render confirms them. Each file is replaced whole, and none if the run fails.",
    .example = "claimpin fix clusters/production",
    .fails_when = "a finding is an error; no file is changed",
    .groups = FILTER_GROUPS | GROUP_REPO,
    .raises = RULES(&rule_link_split, &rule_cannot_fix),
    .run = fix,
};
