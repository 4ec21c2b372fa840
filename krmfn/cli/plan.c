#include "checks/registry.h"
#include "checks/requests.h"
#include "cli/commands.h"
#include "cli/hazards.h"
#include "cli/plan_script.h"
#include "cli/repo.h"
#include "cli/sides.h"
#include "repo/owner_changes.h"
#include "repo/rules.h"
#include "repo/unexamined.h"
#include "report/changes.h"
#include "source/lint.h"

static bool read_streams(struct run *run, struct sides *sides)
{
    run_read_input(run);
    if (!findings_are_fatal(&run->findings))
        sides_require_objects(run, &run->input,
                              "Check that the renderer succeeded. To see what removing everything does, give "
                              "{apiVersion: v1, kind: List, items: []}.");
    sides_name_errors(run, 0, "the new manifests");
    return run_read_context(run) && sides_read(run, "plan", sides);
}

static bool read_repository(struct run *run, struct sides *sides)
{
    const struct options *options = &run->options;
    struct repository *repository = NEW(&run->arena, struct repository);
    if (options->repo && (options->from.len || options->owner || options->force))
        return run_refuse(
            run, "--from, --owner and --force do not go with --repo",
            "The repository tells who applies what, and how. Name the old side with --from-git.");
    if (!repository_read(run, repository))
        return false;
    size_t before = run->findings.all.len;
    *sides =
        repository_sides(run, repository, options->from_git ? repository_read_old(run, repository) : NULL);
    sides_name_errors(run, before, "the old commit (--from-git)");
    if (findings_are_fatal(&run->findings))
        return false;
    before = run->findings.all.len;
    repo_report_unexamined(&repository->now, sides->applied ? &repository->old : NULL, &run->findings);
    /* Entries that were found include the old side's, so an entry that has moved is seen to go. */
    if (sides->applied && !run->from.object_count && !repository->old.unexamined.len)
        findings_add(&run->findings, &rule_not_examined,
                     repository->cluster->all->are_found ? NOTICE : WARNING, NOWHERE,
                     "%s applies nothing at %s, so everything counts as new", options->repo,
                     options->from_git)
            ->remedy =
            "Nothing to do for a new cluster. If the entry has moved, make the move a commit of its own.";
    sides->is_partial = !sides->applied || run->findings.all.len > before;
    return true;
}

static bool wants_repository(const struct options *options)
{
    return options->repo || options->from_git || options->charts.len || options->sources.len ||
           options->variables.len;
}

/* A slip in a manifest is for check to fail on. Here it can only explain a change. */
static void soften_slips(struct findings *findings, const struct comparison *comparison)
{
    bool has_change = false;
    size_t kept = 0;
    for (size_t i = 0; i < comparison->changes.len; i++)
        has_change |= comparison->changes.at[i]->action != ACTION_NONE;
    for (size_t i = 0; i < findings->all.len; i++) {
        struct finding *finding = findings->all.at[i];
        bool is_slip = lint_is_slip(finding);
        finding->severity = is_slip ? NOTICE : finding->severity;
        if (has_change || !is_slip || lint_stops_applier(finding))
            findings->all.at[kept++] = finding;
    }
    findings->all.len = kept;
}

static bool plan(struct run *run)
{
    struct sides sides;
    if (!(wants_repository(&run->options) ? read_repository : read_streams)(run, &sides))
        return false;
    const struct comparison *comparison = compare(&run->arena, &sides);
    soften_slips(&run->findings, comparison);
    checks_run_on_changes(comparison, &run->findings);
    if (!sides.is_narrowed)
        requests_report(comparison, &run->findings);
    if (run->options.repo && sides.applied && !sides.is_narrowed && !run->options.script)
        hazards_report_added(run, comparison);
    if (run->options.script)
        plan_script(run, comparison);
    else
        run->part = changes_part(comparison);
    return run_settle(run) && !findings_reach(&run->findings, WARNING);
}

const struct command command_plan = {
    .name = "plan",
    .arguments = "[PATH...]",
    .summary = "say what a change will do to each claim and its data",
    .description = "Says what a change will do to each claim: which claims grow, are deleted or are left "
                   "behind, and what the cluster will reject. It edits nothing. With --repo, it compares all "
                   "that Flux or Argo CD applies with an earlier commit. Otherwise it compares the input "
                   "with the manifests that were applied last (--from), with a dump (--live), or with both. "
                   "With --script and a dump, it prints the steps after which the cluster takes the change.",
    .example = "claimpin plan --repo .",
    .fails_when = "there is a warning or an error",
    .groups = GROUP_FINDINGS | GROUP_FILE | GROUP_SIGHT | GROUP_SETTINGS | GROUP_NAMESPACE | GROUP_APPLIER |
              GROUP_CHANGE | GROUP_PLAN | GROUP_REPO,
    .reports_on_stdout = true,
    .run = plan,
};
