#include "cli/commands.h"
#include "report/results.h"

static bool filter(struct run *run)
{
    bool ok = run_filter(run);
    bool is_function = run->input.resource_list && !findings_are_fatal(&run->findings);
    if (is_function)
        results_add(&run->findings, &run->resource_list);
    /* kpt takes empty output for a package to delete, so a failed ResourceList comes back unchanged. */
    return (ok || is_function) && run_print_manifests(run);
}

const struct command command_filter = {
    .summary = "keep Kubernetes claims on their volumes",
    .description =
        "Keeps Kubernetes claims on their volumes. With no command, claimpin is a filter: it reads manifests "
        "(a "
        "YAML or JSON stream, a List or a ResourceList) and prints them in the same form. Each claim that "
        "belongs on a volume is pinned to it, both get keep markers, and every other byte stays as it was. "
        "Use the filter in a pipe, as a Helm post-renderer, or as a kustomize or kpt function.",
    .example =
        "helm template harbor ./harbor | claimpin -n apps --with volumes/ --pin harbor-registry=pv-registry",
    .fails_when = "a finding is an error; no manifests are written",
    .groups = FILTER_GROUPS | CARRY_GROUPS | GROUP_FILE,
    .run = filter,
};
