#include "cli/commands.h"
#include "cli/repo.h"
#include "repo/unexamined.h"

/* Of the findings from index `from` on, keeps only the errors, or only the others. */
static void keep(struct findings *findings, size_t from, bool keeps_errors)
{
    size_t kept = from;
    for (size_t i = from; i < findings->all.len; i++)
        if ((findings->all.at[i]->severity == ERROR) == keeps_errors)
            findings->all.at[kept++] = findings->all.at[i];
    findings->all.len = kept;
}

/* Requests must be ones that can be met, but they mend nothing until the filter has run. */
static bool check(struct run *run)
{
    struct repository repository;
    if (!repository_read(run, &repository))
        return false;
    repo_report_unexamined(&repository.now, NULL, &run->findings);
    size_t before = run->findings.all.len;
    run_analyse(run, STAGE_AS_IT_STANDS);
    keep(&run->findings, before, true);
    size_t errors_end = run->findings.all.len;
    run->scene.ignores_requests = true;
    run_analyse(run, STAGE_AS_IT_STANDS);
    if (errors_end > before)
        keep(&run->findings, errors_end, false);
    return run_settle(run) && !findings_reach(&run->findings, WARNING);
}

const struct command command_check = {
    .name = "check",
    .arguments = "[PATH...]",
    .summary = "report hazards in manifests as they stand",
    .description = "Reports what can make a claim go Lost, stay Pending, bind to the wrong volume or lose "
                   "its data, and backups that cannot work. It edits nothing, needs no policy, and prints "
                   "nothing for healthy input. It reads the files and folders that you name, or else "
                   "standard input. With --repo, it checks all that Flux or Argo CD applies.",
    .example = "kustomize build overlays/production | claimpin check --format sarif",
    .fails_when = "there is a warning or an error",
    .groups = FILTER_GROUPS | GROUP_FILE | GROUP_REPO,
    .reports_on_stdout = true,
    .run = check,
};
