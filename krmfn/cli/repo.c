#include "cli/repo.h"

#include <sys/stat.h>
#include <unistd.h>

#include "appliers/applier.h"
#include "cli/clusters.h"
#include "repo/entries/base_commit.h"
#include "repo/owner_changes.h"
#include "repo/rules.h"
#include "repo/unseen_namespaces.h"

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

const char *repository_policy_path(struct run *run, const struct renderer *renderer)
{
    const char *root = renderer_root(renderer);
    bool is_here = str_is(str_of(path_resolve(&run->arena, ".")), root);
    return is_here ? ".claimpin.yaml" : str_format(&run->arena, "%s/.claimpin.yaml", root).ptr;
}

static bool choose_policy(struct run *run, const struct renderer *renderer)
{
    const char *path = repository_policy_path(run, renderer);
    struct stat status;
    if (run->options.config || lstat(path, &status) != 0)
        return true;
    const char *real = path_resolve(&run->arena, path);
    if (!path_is_file(real) || !path_is_in(str_of(real), str_of(renderer_root(renderer))))
        return run_refuse(run, ".claimpin.yaml is no file within the checkout",
                          "Make it one, or name the policy with -c.");
    run->options.config = path;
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

/* An edit, a dump, a script and a request by name need every claim in sight. */
static bool may_skip(const struct run *run)
{
    const struct options *options = &run->options;
    return options->needs_old_side && !options->carry_over && !options->script && !options->discards.len &&
           !run->policy.successions.len && !options->destinations.len &&
           !(options->cluster && options->cluster->destination);
}

static bool render(struct run *run, struct repository *repository)
{
    const char *ref = run->options.from_git;
    struct renderer *renderer = repository->renderer;
    return (ref ? repo_render_change(renderer, ref, may_skip(run), &repository->now, &repository->old)
                : repo_render(renderer, (struct repo_state){0}, &repository->now)) &&
           repo_has_destinations(renderer, &repository->now, &repository->old);
}

/* The policy comes first, since charts are rendered for its version of Kubernetes. */
bool repository_read(struct run *run, struct repository *repository)
{
    *repository = (struct repository){0};
    if (!run->options.repo)
        return read_plain(run);
    struct repo_settings *settings = read_settings(run);
    repository->renderer = settings ? renderer_open(&run->findings, settings) : NULL;
    if (!repository->renderer || !choose_policy(run, repository->renderer) || !run_read_context(run) ||
        !choose_old_side(run, repository->renderer))
        return false;
    const struct cluster *cluster = repository->cluster = clusters_choose(run, repository->renderer);
    if (!cluster)
        return false;
    settings->entries = cluster->entries;
    settings->may_be_empty = cluster->all->are_found && run->options.from_git;
    settings->policy = &run->policy;
    settings->kubernetes = run->policy.kubernetes;
    settings->applier =
        applier_is_known(cluster->applier) ? cluster->applier : (enum applier)run->policy.applier;
    if (!render(run, repository) || !clusters_confirm(run, cluster, &repository->now, &repository->old))
        return false;
    run->unseen = repo_unseen_namespaces(&run->arena, &repository->now);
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

const struct snapshot *repository_read_base(struct run *run, struct repository *repository)
{
    size_t before = run->findings.all.len;
    struct base_commit base;
    if (run->options.from_git)
        return repository_read_old(run, repository);
    bool has_base = folder_has(&run->arena, str_of(renderer_root(repository->renderer)), ".git") &&
                    base_commit_find(repository->renderer, &base) &&
                    repo_render(repository->renderer, (struct repo_state){base.ref}, &repository->old);
    const struct snapshot *applied = has_base ? repository_read_old(run, repository) : NULL;
    run->findings.all.len = before;
    return applied;
}

struct sides repository_sides(struct run *run, const struct repository *repository,
                              const struct snapshot *applied)
{
    return (struct sides){
        .applied = applied,
        .live = run->scene.has_dump ? run->scene.live : NULL,
        .next = run->scene.input,
        .with = run->scene.with,
        .policy = &run->policy,
        .owner = applier_defaults(APPLIER_UNKNOWN),
        .outlook = repo_outlook,
        .unseen = run->unseen,
        .are_apart = owners_are_apart,
        .is_narrowed = repository->now.skipped > 0,
        .context = arena_copy(&run->arena, &(struct repo_change){&run->arena, &repository->now},
                              sizeof(struct repo_change)),
    };
}
