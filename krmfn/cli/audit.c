#include "cli/audit.h"

#include "appliers/applier.h"
#include "audit/findings.h"
#include "base/rules.h"
#include "cli/commands.h"
#include "cli/repo.h"
#include "cli/sides.h"
#include "repo/rules.h"
#include "report/audit_view.h"

/* What the analysis has to say is check's to report, but for a request that cannot be met. */
static const struct analysis *analyse(struct run *run, struct scene scene)
{
    struct findings *said = NEW(&run->arena, struct findings);
    struct analysis *analysis = NEW(&run->arena, struct analysis);
    said->arena = &run->arena;
    *analysis = (struct analysis){&run->arena, said, &run->policy, scene};
    analysis_build(analysis);
    for (size_t i = 0; !scene.ignores_requests && i < said->all.len; i++)
        if (said->all.at[i]->severity == ERROR)
            VEC_PUSH(&run->arena, run->findings.all, said->all.at[i]);
    return analysis;
}

/* Of the dump's objects, it is taken to have only the classes. */
static struct scene new_cluster(struct run *run, const struct snapshot *input)
{
    struct scene scene = run->scene;
    struct input classes = {&run->files};
    for (size_t i = 0; i < run->live.objects.len; i++)
        if (run->live.objects.at[i]->kind == KIND_STORAGE_CLASS)
            VEC_PUSH(&run->arena, classes.objects, run->live.objects.at[i]);
    scene.input = input;
    scene.live = snapshot_of(&classes);
    scene.has_dump = classes.objects.len > 0;
    scene.ignores_requests = true;
    return scene;
}

struct audit *run_audit(struct run *run, const struct snapshot *input, const struct repo *repo)
{
    struct audit *result = NEW(&run->arena, struct audit);
    struct owner owner = applier_defaults((enum applier)run->policy.applier);
    struct stock stock = {input,
                          run->scene.with,
                          run->scene.live,
                          &run->policy,
                          arena_copy(&run->arena, &owner, sizeof owner),
                          run->unseen,
                          owners_are_apart};
    *result = (struct audit){&run->arena, analyse(run, new_cluster(run, input)),
                             inventory_of(&run->arena, stock), arena_copy(&run->arena, repo, sizeof *repo)};
    return result;
}

static void note_skipped_charts(const struct run *run, struct audit *audit)
{
    for (size_t i = 0; i < run->input.skipped_charts.len; i++)
        VEC_PUSH(audit->arena, audit->unexamined,
                 (struct unexamined){{STR("Chart"), .name = str_of(run->input.skipped_charts.at[i])},
                                     "it must be rendered first: pipe helm template in"});
}

static const struct rule *const shown_as_rows[] = {&rule_claim_at_risk, &rule_not_examined, NULL};

static bool audit(struct run *run)
{
    struct repository repository;
    if (!repository_read(run, &repository) || !snapshot_is_consistent(run->scene.live, &run->findings))
        return false;
    if (!run->options.repo && !run->input.skipped_charts.len &&
        !sides_require_objects(run, &run->input, "Check that the renderer succeeded, and the paths."))
        return false;
    if (run->policy.pins.len || run->policy.existing_claims.len)
        analyse(run, run->scene);
    struct audit *result = run_audit(run, run->scene.input, &repository.now);
    note_skipped_charts(run, result);
    audit_examine(result);
    audit_report(result, &run->findings);
    findings_settle(&run->findings, run->policy.ignore, run->policy.strict || run->options.strict);
    bool is_clear = audit_note_waivers(result, &run->findings);
    run->part = (struct report_part){audit_view_of(result, run->options.verbose),
                                     audit_write_text,
                                     audit_write_markdown,
                                     audit_write_json,
                                     audit_write_coloured,
                                     shown_as_rows,
                                     audit_answer,
                                     .wraps = true};
    return run_settle(run) && is_clear;
}

const struct command command_audit = {
    .name = "audit",
    .arguments = "[PATH...]",
    .summary = "list every claim, and whether its data survives",
    .description =
        "Lists every claim, also those that StatefulSets and operators make. For each claim, it says whether "
        "the data survives a prune, an uninstall and a rebuild of the cluster, and what backs it up. The "
        "claims that can be lost and have no backup come first. Safe and expendable claims are only counted, "
        "unless -v is given. With --repo, it reads all that Flux or Argo CD applies. Otherwise it reads "
        "files or standard input, and --by names their applier.",
    .example = "claimpin audit --repo .",
    .fails_when = "a claim's data would not survive a prune or an uninstall, or something was not examined",
    .groups = GROUP_FINDINGS | GROUP_SIGHT | GROUP_SETTINGS | GROUP_NAMESPACE | GROUP_APPLIER | GROUP_FILE |
              GROUP_REPO,
    .reports_on_stdout = true,
    .raises = RULES(&rule_claim_at_risk),
    .run = audit,
};
