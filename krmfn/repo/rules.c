#include "repo/rules.h"

const struct rule rule_not_examined = {
    .id = "not-examined",
    .summary = "A part of the repository could not be rendered",
    .explanation = "A Kustomization, HelmRelease or Application was not rendered, or only in part: its chart "
                   "or source is out of reach, its build fails, it needs a plugin, or a name in it depends "
                   "on a value that the repository does not hold in the clear. Nothing is known about the "
                   "claims in it.",
    .remedy =
        "Supply what is missing with --charts, --source or --var, or render it yourself and pipe it in.",
};

const struct rule rule_chart_version = {
    .id = "chart-version",
    .summary = "A chart's version was chosen from a range",
    .explanation =
        "The newest version that the range allows was rendered. The cluster may run another one, and it "
        "will take a later one without a pull request, so plan never sees that upgrade.",
    .remedy = "Name one version, so that each upgrade is a change in the repository.",
};

const struct rule rule_program_missing = {
    .id = "program-missing",
    .summary = "A program that --repo needs is not installed",
    .explanation = "A repository is rendered by flux, kustomize and helm, and a commit is read by git. Each "
                   "is looked for on PATH when it is first needed.",
    .remedy = "Install it, and put it on PATH.",
    .is_fatal = true,
};

const struct rule rule_entry_chosen = {
    .id = "entry-chosen",
    .summary = "claimpin chose where to start, or which commit to compare with",
    .explanation =
        "From the root of a checkout, claimpin starts at the Kustomizations, FluxInstances, "
        "Applications and ApplicationSets that nothing else in the repository applies. Without "
        "--from-git, plan compares with the merge base of the default branch, or with HEAD on that branch.",
    .remedy = "If that is wrong, name each entry with --repo, and the commit with --from-git.",
};

const struct rule rule_not_applied = {
    .id = "not-applied",
    .summary = "No entry leads to these files",
    .explanation =
        "The files hold claims, Kustomizations or Applications, and nothing in the repository applies "
        "them. They may be switched off, archived or samples. claimpin did not examine them.",
    .remedy =
        "If one is applied by hand or from another repository, name every entry with a --repo of its own.",
};

const struct rule *const repo_rules[] = {&rule_not_examined, &rule_chart_version, &rule_program_missing,
                                         &rule_entry_chosen, &rule_not_applied,   NULL};
