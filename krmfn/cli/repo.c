#include "cli/repo.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/clusters.h"
#include "repo/argocd/destination.h"
#include "repo/entries/base_commit.h"
#include "repo/rules.h"

enum { MAX_JOBS = 256 };

static bool read_plain(struct run *run)
{
    const struct options *options = &run->options;
    if (options->charts.len || options->sources.len || options->variables.len || options->from_git)
        return run_refuse(run, "--charts, --source, --var and --from-git need --repo",
                          "Add --repo with the folder that the cluster's first Kustomization points at.");
    if (options->destinations.len)
        return run_refuse(run, "--destination needs --repo",
                          "Add --repo with a folder or file of Argo CD Applications.");
    run_read_input(run);
    return run_read_context(run);
}

static struct repo_settings *read_settings(struct run *run)
{
    const struct options *options = &run->options;
    struct repo_settings *settings = NEW(&run->arena, struct repo_settings);
    *settings = (struct repo_settings){options->repos.at[0],
                                       options->charts,
                                       options->sources,
                                       options->variables,
                                       options->destinations,
                                       .is_offline = options->offline,
                                       .skips_cache = options->no_cache,
                                       .shows_progress = !options->quiet && isatty(STDERR_FILENO)};
    if (options->cluster && options->cluster->destination)
        VEC_PUSH(&run->arena, settings->destinations, options->cluster->destination);
    if (options->files.len || options->arguments.len)
        run_refuse(run, "--repo is the input, so no other path or -f can be", "Leave one of them out.");
    else if (options->jobs && !(str_to_count(str_of(options->jobs), &settings->jobs) && settings->jobs &&
                                settings->jobs <= MAX_JOBS))
        run_refuse(run, "--jobs takes a number from 1 to 256", "Leave it out to use every core.");
    else
        return settings;
    return NULL;
}

static bool choose_policy(struct run *run, const char *root)
{
    const char *path = str_format(&run->arena, "%s/.claimpin.yaml", root).ptr;
    struct stat status;
    if (run->options.config || lstat(path, &status) != 0)
        return true;
    const char *real = path_resolve(&run->arena, path);
    if (!path_is_file(real) || !path_is_in(str_of(real), str_of(root)))
        return run_refuse(run, ".claimpin.yaml is no file within the checkout",
                          "Make it one, or name the policy with -c.");
    bool is_here = str_is(str_of(path_resolve(&run->arena, ".")), root);
    run->options.config = is_here ? ".claimpin.yaml" : path;
    return true;
}

static bool choose_old_side(struct run *run, struct renderer *renderer)
{
    struct base_commit base;
    if (run->options.from_git || !run->options.needs_old_side)
        return true;
    if (!base_commit_find(renderer, &base))
        return false;
    run->options.from_git = base.ref;
    if (base.branch)
        findings_add(&run->findings, &rule_entry_chosen, NOTICE, NOWHERE,
                     "compared with %s, the merge base of this branch and %s", base.ref, base.branch);
    else
        findings_add(&run->findings, &rule_entry_chosen, NOTICE, NOWHERE,
                     "compared with HEAD, since this is the default branch");
    return true;
}

static bool render(struct run *run, struct repository *repository)
{
    const char *ref = run->options.from_git;
    return repo_render(repository->renderer, (struct repo_state){0}, &repository->now) &&
           (!ref || repo_render(repository->renderer, (struct repo_state){ref}, &repository->old)) &&
           repo_has_destinations(repository->renderer, &repository->now, &repository->old);
}

/* The policy comes first, since charts are rendered for its version of Kubernetes. */
bool repository_read(struct run *run, struct repository *repository)
{
    *repository = (struct repository){0};
    if (!run->options.repo)
        return read_plain(run);
    struct repo_settings *settings = read_settings(run);
    repository->renderer = settings ? renderer_open(&run->findings, settings) : NULL;
    if (!repository->renderer || !choose_policy(run, renderer_root(repository->renderer)) ||
        !run_read_context(run) || !choose_old_side(run, repository->renderer))
        return false;
    const struct cluster *cluster = repository->cluster = clusters_choose(run, repository->renderer);
    if (!cluster)
        return false;
    settings->entries = cluster->entries;
    settings->may_be_empty = cluster->all->are_found && run->options.from_git;
    settings->policy = &run->policy;
    settings->kubernetes = run->policy.kubernetes;
    settings->applier =
        cluster->applier == APPLIER_UNKNOWN ? (enum applier)run->policy.applier : cluster->applier;
    if (!render(run, repository) || !clusters_confirm(run, cluster, &repository->now, &repository->old))
        return false;
    repo_report_versions(&repository->now, &run->findings);
    repo_read(&repository->now, &run->input, ORIGIN_INPUT);
    input_assume_namespace(&run->input, run->policy.namespace);
    run->scene.input = snapshot_of(&run->input);
    return !findings_are_fatal(&run->findings);
}

/* What is wrong with manifests that were applied already is no news. */
const struct snapshot *repository_read_old(struct run *run, struct repository *repository)
{
    size_t before = run->findings.all.len;
    repo_read(&repository->old, &run->from, ORIGIN_INPUT);
    if (findings_are_fatal(&run->findings))
        return NULL;
    run->findings.all.len = before;
    input_assume_namespace(&run->from, run->policy.namespace);
    return snapshot_of(&run->from);
}
