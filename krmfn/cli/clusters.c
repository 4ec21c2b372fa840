#include "cli/clusters.h"

#include "edit/refusals.h"
#include "repo/argocd/destination.h"
#include "repo/rules.h"

enum { MAX_LISTED = 3 };

/* "a, b, c and 4 more", or all of them under -v. */
static const char *listed(struct run *run, const struct str *paths, size_t count)
{
    size_t shown = run->options.verbose || count <= MAX_LISTED + 1 ? count : MAX_LISTED;
    struct buf text = {0};
    for (size_t i = 0; i < shown; i++)
        buf_printf(&text, "%s%.*s",
                   !i               ? ""
                   : i + 1 == count ? " and "
                                    : ", ",
                   SV(str_or(paths[i], STR("."))));
    if (shown < count)
        buf_printf(&text, " and %zu more", count - shown);
    return buf_finish(&text, &run->arena).ptr;
}

static void report_entries(struct run *run, const struct clusters *clusters)
{
    struct strs entries = {0};
    struct buf text = {0};
    for (size_t i = 0; i < clusters->each.len; i++) {
        const struct paths *own = &clusters->each.at[i].entries;
        entries.len = 0;
        for (size_t j = 0; j < own->len; j++)
            VEC_PUSH(&run->arena, entries, str_of(own->at[j]));
        buf_printf(&text, "%s%s", i ? "; " : "", listed(run, entries.at, entries.len));
    }
    const char *all = buf_finish(&text, &run->arena).ptr;
    const char *message =
        !clusters->are_found ? "found no Flux Kustomization and no Argo CD Application, so every manifest of "
                               "the checkout counts as applied"
        : clusters->each.len > 1
            ? str_format(&run->arena, "found %zu clusters, which start at %s", clusters->each.len, all).ptr
            : str_format(&run->arena, "the cluster starts at %s", all).ptr;
    struct finding *finding =
        findings_add(&run->findings, &rule_entry_chosen, NOTICE, NOWHERE, "%s", message);
    if (!run->options.from_git)
        finding->remedy = "If that is wrong, name each entry with --repo.";
}

void clusters_report_unapplied(struct run *run, const struct clusters *clusters)
{
    const struct strs *files = &clusters->unapplied;
    const struct strs *off = &clusters->left_out;
    if (files->len)
        findings_add(&run->findings, &rule_not_applied, NOTICE, NOWHERE,
                     "nothing applies %zu file%s with claims: %s", files->len, files->len == 1 ? "" : "s",
                     listed(run, files->at, files->len));
    if (off->len)
        findings_add(&run->findings, &rule_not_applied, NOTICE, NOWHERE,
                     "nothing applies %s, so %s taken to be switched off", listed(run, off->at, off->len),
                     off->len == 1 ? "it is" : "they are");
}

static void add_cluster(struct run *run, struct cluster cluster)
{
    struct cluster_run *own = NEW(&run->arena, struct cluster_run);
    own->cluster = cluster;
    if (!run->options.several)
        run->options.several = NEW(&run->arena, struct several);
    VEC_PUSH(&run->arena, run->options.several->all, own);
}

static bool is_foreign(const struct cluster_run *own, struct place place)
{
    for (size_t i = 0; place.source && i < own->foreign_requests.len; i++)
        if (own->foreign_requests.at[i].offset == place.offset)
            return true;
    return false;
}

/* `place` is an expression in `i`, the index of the list's item. */
#define DROP_FOREIGN(own, list, place)            \
    do {                                          \
        size_t kept = 0;                          \
        for (size_t i = 0; i < (list).len; i++)   \
            if (!is_foreign(own, (place)))        \
                (list).at[kept++] = (list).at[i]; \
        (list).len = kept;                        \
    } while (0)

static void drop_foreign_requests(struct policy *policy, const struct cluster_run *own)
{
    DROP_FOREIGN(own, policy->pins, policy->pins.at[i]->place);
    DROP_FOREIGN(own, policy->existing_claims, policy->existing_claims.at[i]->place);
    DROP_FOREIGN(own, policy->successions, policy->successions.at[i]->from.place);
    DROP_FOREIGN(own, policy->discards, policy->discards.at[i].place);
}

const struct cluster *clusters_choose(struct run *run, struct renderer *renderer)
{
    struct options *options = &run->options;
    if (options->cluster) {
        drop_foreign_requests(&run->policy, (const struct cluster_run *)options->cluster);
        return options->cluster;
    }
    struct clusters *clusters = NEW(&run->arena, struct clusters);
    if (!clusters_find(renderer, &options->repos, options->from_git, clusters))
        return NULL;
    bool is_root = clusters->each.len == 1 && clusters->each.at[0].entries.len == 1 &&
                   !*clusters->each.at[0].entries.at[0];
    if (clusters->are_found != is_root)
        report_entries(run, clusters);
    if (clusters->each.len == 1) {
        options->repo = clusters->each.at[0].name.ptr;
        return &clusters->each.at[0];
    }
    for (size_t i = 0; i < clusters->each.len; i++)
        add_cluster(run, clusters->each.at[i]);
    return NULL;
}

/* The search for the entries reads no template, so it may miss a way to a file that the render has found. */
static void strike_rendered(struct arena *arena, struct strs *paths, const struct repo *repo)
{
    struct texts rendered = {0};
    size_t kept = 0;
    for (size_t i = 0; paths->len && i < repo->units.len; i++)
        for (size_t j = 0; j < repo->units.at[i]->objects.len; j++)
            if (repo->units.at[i]->objects.at[j]->written.source)
                texts_add(arena, &rendered, str_of(repo->units.at[i]->objects.at[j]->written.source->name));
    for (size_t i = 0; i < paths->len; i++)
        if (!texts_have(&rendered, paths->at[i]))
            paths->at[kept++] = paths->at[i];
    paths->len = kept;
}

bool clusters_confirm(struct run *run, const struct cluster *cluster, const struct repo *now,
                      const struct repo *old)
{
    struct paths destinations =
        cluster->all->is_one_named_entry ? (struct paths){0} : destinations_apart(&run->arena, now, old);
    if (now->skipped) /* so the render cannot tell which files are applied after all */
        cluster->all->unapplied.len = cluster->all->left_out.len = 0;
    strike_rendered(&run->arena, &cluster->all->unapplied, now);
    strike_rendered(&run->arena, &cluster->all->left_out, now);
    for (size_t i = 0; i < destinations.len; i++) {
        struct cluster part = *cluster;
        part.destination = destinations.at[i];
        part.name = run->options.cluster
                        ? str_format(&run->arena, "%s (%.*s)", part.destination, SV(cluster->name))
                        : str_of(part.destination);
        add_cluster(run, part);
    }
    if (!destinations.len && !run->options.cluster)
        clusters_report_unapplied(run, cluster->all);
    return !destinations.len;
}

bool clusters_are_pending(const struct run *run)
{
    return run->options.several && !run->options.several->have_run;
}

static void close_run(struct cluster_run *own)
{
    if (own->run)
        run_close(own->run);
    own->run = NULL;
}

/* Only the first run writes the report file. */
static void open_run(struct run *run, struct cluster_run *own)
{
    close_run(own);
    own->has_new_foreign_requests = false;
    struct run *new = own->run = NEW(&run->arena, struct run);
    new->findings.arena = &new->arena;
    run_open(new, run->rules);
    new->options = run->options;
    new->options.report = "";
    new->options.several = NULL;
    new->options.cluster = &own->cluster;
    new->options.repo = own->cluster.name.ptr;
    new->input.keeps_services = run->input.keeps_services;
    new->input.reads_all = new->with.reads_all = new->from.reads_all = true;
    new->may_carry = run->may_carry;
}

static bool is_unmatched(const struct cluster_run *own, struct place place)
{
    for (size_t i = 0; i < own->run->findings.all.len; i++) {
        const struct finding *finding = own->run->findings.all.at[i];
        if (finding->rule == &rule_unmatched && finding->place.source &&
            finding->place.offset == place.offset &&
            strcmp(finding->place.source->name, place.source->name) == 0)
            return true;
    }
    return false;
}

/* One policy serves all clusters, so a request has to match in only one of them. */
static void find_foreign_requests(struct run *run, struct cluster_run *own)
{
    const struct several *several = run->options.several;
    for (size_t i = 0; i < own->run->findings.all.len; i++) {
        const struct finding *finding = own->run->findings.all.at[i];
        bool is_met = false;
        if (finding->rule != &rule_unmatched || !finding->place.source || !own->run->options.config ||
            strcmp(finding->place.source->name, own->run->options.config) != 0)
            continue;
        for (size_t j = 0; j < several->all.len; j++)
            is_met |= !is_unmatched(several->all.at[j], finding->place);
        own->has_new_foreign_requests |= is_met;
        if (is_met)
            VEC_PUSH(&run->arena, own->foreign_requests, (struct place){.offset = finding->place.offset});
    }
}

/* A cluster that turns out to be several gives way to those. */
static void run_each(struct run *run, bool (*step)(struct run *, void *), void *context)
{
    struct several *several = run->options.several;
    size_t kept = 0;
    for (size_t i = 0; i < several->all.len; i++) {
        struct cluster_run *own = several->all.at[i];
        open_run(run, own);
        own->has_passed = step(own->run, context);
        const struct several *parts = own->run->options.several;
        for (size_t j = 0; parts && j < parts->all.len; j++) {
            struct cluster part = parts->all.at[j]->cluster;
            part.name = str_copy(&run->arena, part.name);
            part.destination = str_copy(&run->arena, str_of(part.destination)).ptr;
            add_cluster(run, part);
        }
        if (parts)
            close_run(own);
        else
            several->all.at[kept++] = own;
        if (!parts && findings_are_fatal(&own->run->findings)) {
            while (++i < several->all.len)
                close_run(several->all.at[i]);
        }
    }
    several->all.len = kept;
}

bool clusters_run(struct run *run, bool (*step)(struct run *own, void *context), void *context)
{
    struct several *several = run->options.several;
    bool have_passed = several->have_run = true;
    if (run->options.live.len)
        return run_refuse(
            run,
            str_format(&run->arena, "a dump is of one cluster, and the checkout has %zu", several->all.len)
                .ptr,
            several->all.at[0]->cluster.destination
                ? "Name the dump's cluster with --destination."
                : str_format(&run->arena, "Name the entry of the dump's cluster, as in --repo %s.",
                             several->all.at[0]->cluster.entries.at[0])
                      .ptr);
    run_each(run, step, context);
    for (size_t i = 0; i < several->all.len; i++)
        find_foreign_requests(run, several->all.at[i]);
    for (size_t i = 0; i < several->all.len; i++) {
        struct cluster_run *own = several->all.at[i];
        if (own->has_new_foreign_requests) {
            open_run(run, own);
            own->has_passed = step(own->run, context);
        }
        have_passed &= own->has_passed;
    }
    return have_passed;
}

void clusters_close(struct run *run)
{
    for (size_t i = 0; run->options.several && i < run->options.several->all.len; i++)
        close_run(run->options.several->all.at[i]);
}
