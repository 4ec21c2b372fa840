#include "base/rules.h"
#include "cli/commands.h"
#include "cli/edited_files.h"
#include "cli/unprotected.h"
#include "cli/write.h"
#include "fix/trace_edits.h"
#include "kube/names.h"

#define POLICY_HEAD "apiVersion: " POLICY_API_VERSION "\nkind: " POLICY_KIND "\nmetadata:\n  name: storage\n"
#define POLICY_SPEC                                                                                      \
    "spec:\n  # Every claim has a keep marker: claimpin diff and claimpin plan hold new ones to that.\n" \
    "  protectClaims: all\n  # Claims whose data nobody needs get no marker, and fail nothing.\n"        \
    "  # expendable: [\"*/*-cache\"]\n"

/* In a folder that a cluster applies, Flux and Argo CD have to be told that the policy is not for them. */
static struct replacement first_policy(const struct edited_files *files)
{
    struct str text = files->is_policy_applied
                          ? STR("# +argocd:skip-file-rendering\n" POLICY_HEAD
                                "  annotations:\n    " LOCAL_CONFIG ": \"true\"\n" POLICY_SPEC)
                          : STR(POLICY_HEAD POLICY_SPEC);
    return (struct replacement){files->policy_path, .text = {.text = text, .end = text.len}};
}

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
    if (!run->options.repo && (run->options.carry_over || run->options.discards.len))
        return run_refuse(
            run, "fix takes --carry-over and --discard only with --repo",
            "Add --repo with the root of the checkout. In a plain file, write the old value again.");
    struct edited_files files = {.starts_policy = true};
    if (!run_edit_files(run, &files))
        return false;
    struct replacement *all = arena_zeroed(&run->arena, files.len + 1, sizeof *all);
    for (size_t i = 0; i < files.len; i++)
        all[i] =
            (struct replacement){files.at[i]->source.name, files.at[i], .text = file_pieces(files.at[i])};
    all[files.len] = first_policy(&files);
    size_t count = files.len + (files.policy_path != NULL);
    return write_prepare(run, all, count) && write_commit(run, all, count, "fixed") &&
           !run_leaves_unprotected(run);
}

const struct command command_fix = {
    .name = "fix",
    .arguments = "[PATH...]",
    .summary = "rewrite files and folders in place",
    .description =
        "Makes the edits of the filter in place. With --repo, it renders all that Flux or Argo CD applies, "
        "and edits plain files and the postRenderers of HelmReleases. If the checkout has no policy, it "
        "protects every claim and writes a .claimpin.yaml that says so. With --carry-over, it also mends a "
        "breaking chart update in its HelmRelease. Without --repo, it edits the files and folders that you "
        "name, and skips Helm charts and kustomize patches. A run that fails changes no file.",
    .example = "claimpin fix --repo .",
    .fails_when =
        "a finding is an error, and then no file is changed; or, with --repo, a claim stays unprotected",
    .groups = FILTER_GROUPS | GROUP_REPO | GROUP_REPO_CARRY,
    .raises = RULES(&rule_link_split, &rule_cannot_fix),
    .run = fix,
};
