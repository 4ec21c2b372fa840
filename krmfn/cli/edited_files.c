#include "cli/edited_files.h"

#include "cli/cluster_reports.h"
#include "cli/repo.h"
#include "edit/refusals.h"

/* What is known of one cluster, in the first run's arena. */
struct share {
    struct texts built; /* the paths of the files that it builds */
    struct edited_files files;
};

struct editing {
    struct arena *arena;
    struct edited_files wanted; /* the caller's settings */
    struct other_clusters others;
    struct notes shares; /* by cluster */
};

static struct share *share_of(struct editing *editing, const struct cluster *cluster)
{
    if (!notes_get(&editing->shares, cluster))
        notes_put(editing->arena, &editing->shares, cluster, NEW(editing->arena, struct share));
    return notes_get(&editing->shares, cluster);
}

static bool note_builds(struct run *own, void *context)
{
    struct editing *editing = context;
    struct repository repository;
    if (!repository_read(own, &repository))
        return false;
    struct share *share = share_of(editing, repository.cluster);
    const struct units *units = &repository.now.units;
    seen_builds_add(editing->arena, &editing->others.seen, str_of(renderer_root(repository.renderer)),
                    &repository.cluster->entries, &repository.now);
    for (size_t i = 0; i < units->len; i++) {
        for (size_t j = 0; j < units->at[i]->objects.len; j++) {
            struct str path = str_of(units->at[i]->objects.at[j]->path);
            if (!texts_have(&share->built, path))
                texts_add(editing->arena, &share->built, str_copy(editing->arena, path));
        }
    }
    return true;
}

static bool edit_share(struct run *own, void *context)
{
    struct editing *editing = context;
    struct share *share = share_of(editing, own->options.cluster);
    share->files = editing->wanted;
    share->files.others = &editing->others;
    return run_edit_cluster(own, &share->files);
}

static const struct file *find_file(const struct edited_files *files, const char *name)
{
    for (size_t i = 0; i < files->len; i++)
        if (strcmp(files->at[i]->source.name, name) == 0)
            return files->at[i];
    return NULL;
}

static bool splice_equal(struct splice a, struct splice b)
{
    return a.start == b.start && a.end == b.end && str_equal(a.text, b.text);
}

static bool splices_equal(const struct splices *a, const struct splices *b)
{
    for (size_t i = 0; a->len == b->len && i < a->len; i++)
        if (!splice_equal(a->at[i], b->at[i]))
            return false;
    return a->len == b->len;
}

static bool note_contested(struct editing *editing, const struct several *several, const struct file *file)
{
    struct str path = str_of(path_resolve(editing->arena, file->source.name));
    bool is_contested = false;
    for (size_t i = 0; i < several->all.len; i++) {
        const struct share *other = share_of(editing, &several->all.at[i]->cluster);
        if (!texts_have(&other->built, path))
            continue;
        const struct file *twin = find_file(&other->files, file->source.name);
        if (twin && splices_equal(&twin->splices, &file->splices))
            continue;
        dict_add(editing->arena, &editing->others.contested, KEY(path), several->all.at[i]->cluster.name.ptr);
        is_contested = true;
    }
    return is_contested;
}

static bool find_contested(struct editing *editing, const struct several *several)
{
    bool has_any = false;
    for (size_t i = 0; i < several->all.len; i++) {
        const struct edited_files *files = &share_of(editing, &several->all.at[i]->cluster)->files;
        for (size_t j = 0; j < files->len; j++)
            has_any |= note_contested(editing, several, files->at[j]);
    }
    return has_any;
}

/* Only keep markers are left in a contested file, and each cluster gets its own. */
static bool merge_splices(struct run *run, struct file *file, const struct splices *more)
{
    struct splices fresh = {0};
    bool do_fit = true;
    for (size_t i = 0, at = 0; i < more->len; i++) {
        struct splice own = more->at[i];
        while (at < file->splices.len && file->splices.at[at].end < own.start)
            at++;
        if (at == file->splices.len || file->splices.at[at].start > own.end)
            splices_add(&fresh, own.start, own.end, own.text);
        else
            do_fit &= splice_equal(file->splices.at[at], own);
    }
    splices_merge(&file->splices, 0, &fresh);
    splices_free(&fresh);
    if (!do_fit)
        findings_add(&run->findings, &rule_built_apart, ERROR, (struct place){.source = &file->source},
                     "two clusters need different edits in the same place of this file")
            ->remedy = "No file is changed. Fix one cluster after the other, each with its entry as --repo.";
    return do_fit;
}

static bool merge_files(struct run *run, struct editing *editing, struct edited_files *files)
{
    const struct several *several = run->options.several;
    struct dict by_name = {0};
    bool ok = true;
    for (size_t i = 0; i < several->all.len; i++) {
        const struct edited_files *own = &share_of(editing, &several->all.at[i]->cluster)->files;
        files->policy_path = own->policy_path;
        files->is_policy_applied |= own->is_policy_applied;
        for (size_t j = 0; j < own->len; j++) {
            struct file *first = dict_get(&by_name, KEY(str_of(own->at[j]->source.name)));
            if (first) {
                ok &= merge_splices(run, first, &own->at[j]->splices);
            } else {
                dict_add(&run->arena, &by_name, KEY(str_of(own->at[j]->source.name)), own->at[j]);
                VEC_PUSH(&run->arena, *files, own->at[j]);
            }
        }
    }
    return ok;
}

/* Each cluster is edited as if the others agreed. Where they turn out not to, it is edited once more. */
bool run_edit_files(struct run *run, struct edited_files *files)
{
    struct editing editing = {&run->arena, *files};
    if (run_edit_cluster(run, files))
        return true;
    if (!clusters_are_pending(run))
        return false;
    bool ok = clusters_run(run, note_builds, &editing) && clusters_run(run, edit_share, &editing);
    if (ok && find_contested(&editing, run->options.several))
        ok = clusters_run(run, edit_share, &editing);
    cluster_reports_merge(run);
    return ok && merge_files(run, &editing, files) && run_settle(run);
}
