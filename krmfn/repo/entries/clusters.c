#include "repo/entries/clusters.h"

#include "base/rules.h"
#include "repo/entries/manifest_files.h"
#include "repo/entries/roots.h"
#include "repo/task.h"

/* The entries of one cluster. */
struct group {
    struct found_entries entries;
    struct texts names, claims;
    struct str label;
    bool is_bootstrap;
};

struct groups {
    struct group **at;
    size_t len, cap;
};

static bool has_any(const struct texts *texts, const struct strs *some)
{
    for (size_t i = 0; i < some->len; i++)
        if (texts_have(texts, some->at[i]))
            return true;
    return false;
}

static bool shares(const struct group *group, const struct found_entry *entry, bool counts_claims)
{
    for (size_t i = 0; i < entry->reach.len; i++)
        if (has_any(&group->names, &entry->reach.at[i]->names) ||
            (counts_claims && has_any(&group->claims, &entry->reach.at[i]->claims)))
            return true;
    return false;
}

static void join(struct arena *arena, struct group *group, struct found_entry *entry)
{
    VEC_PUSH(arena, group->entries, entry);
    group->label = str_or(group->label, path_cluster_name(entry->path));
    group->is_bootstrap |= entry->is_bootstrap;
    for (size_t i = 0; i < entry->reach.len; i++) {
        const struct spot *spot = entry->reach.at[i];
        for (size_t j = 0; j < spot->names.len; j++)
            texts_add(arena, &group->names, spot->names.at[j]);
        for (size_t j = 0; j < spot->claims.len; j++)
            texts_add(arena, &group->claims, spot->claims.at[j]);
    }
}

static struct str parent_of(struct str path)
{
    struct str parent = STR("");
    str_cut_last(path, '/', &parent, &path);
    return parent;
}

static bool is_file_name(struct str path)
{
    return str_ends(path, ".yaml") || str_ends(path, ".yml") || str_ends(path, ".json");
}

/* Two clusters that pass for one could hide a deletion, since the claim is still in the other. So any sign of
 * a second cluster keeps an entry apart. */
static bool fits(const struct group *group, const struct found_entry *entry)
{
    const struct found_entry *first = group->entries.at[0];
    struct str label = path_cluster_name(entry->path);
    bool are_neighbours = is_file_name(entry->path) && is_file_name(first->path) &&
                          str_equal(parent_of(entry->path), parent_of(first->path));
    return !group->is_bootstrap && !entry->is_bootstrap && entry->applier == first->applier &&
           (!label.len || !group->label.len || str_equal(label, group->label)) &&
           !shares(group, entry, !are_neighbours);
}

/* An entry that joins another comes after all that do not. */
static struct groups make_groups(struct arena *arena, const struct found_entries *entries)
{
    struct groups groups = {0};
    struct notes group_of = {0};
    for (int joins = 0; joins < 2; joins++) {
        for (size_t i = 0; i < entries->len; i++) {
            struct found_entry *entry = entries->at[i];
            if ((entry->joins != NULL) != joins)
                continue;
            struct group *group = entry->joins ? notes_get(&group_of, entry->joins) : NULL;
            for (size_t j = 0; !group && j < groups.len; j++)
                group = fits(groups.at[j], entry) ? groups.at[j] : NULL;
            if (!group)
                VEC_PUSH(arena, groups, group = NEW(arena, struct group));
            join(arena, group, entry);
            notes_put(arena, &group_of, entry, group);
        }
    }
    return groups;
}

/* The innermost folder that holds all the entries, unless that is the root. */
static struct str name_of(const struct group *group)
{
    struct str name = group->entries.at[0]->path;
    struct str rest;
    for (size_t i = 1; i < group->entries.len; i++)
        while (!path_within(group->entries.at[i]->path, name, &rest))
            name = parent_of(name);
    return str_or(name, str_or(group->entries.at[0]->path, STR(".")));
}

static void make_clusters(struct arena *arena, const struct found_entries *entries, struct clusters *clusters)
{
    struct groups groups = make_groups(arena, entries);
    struct texts names = {0};
    for (size_t i = 0; i < groups.len; i++) {
        const struct group *group = groups.at[i];
        struct cluster cluster = {clusters, str_copy(arena, name_of(group)),
                                  .applier = group->entries.at[0]->applier};
        if (!texts_add(arena, &names, cluster.name))
            cluster.name = group->entries.at[0]->path;
        for (size_t j = 0; j < group->entries.len; j++)
            VEC_PUSH(arena, cluster.entries, str_chars(group->entries.at[j]->path));
        VEC_PUSH(arena, clusters->each, cluster);
    }
}

static bool overlaps(const struct found_entries *entries, struct str path)
{
    struct str rest;
    for (size_t i = 0; i < entries->len; i++)
        if (path_within(path, entries->at[i]->path, &rest) || path_within(entries->at[i]->path, path, &rest))
            return true;
    return false;
}

static bool is_shelved(struct arena *arena, const struct found_entry *entry)
{
    return path_is_shelved(str_format(arena, "%.*s/", SV(entry->path)));
}

/* A new entry with the appliers of an old one is that entry moved, a second cluster, or a part that has been
 * switched off. Only the last must not be followed. */
static bool is_followed(struct arena *arena, struct found_entry *entry, const struct found_entries *old,
                        struct tree_file *root)
{
    bool is_known = false;
    for (size_t i = 0; i < old->len; i++) {
        struct group group = {0};
        join(arena, &group, old->at[i]);
        if (!shares(&group, entry, false))
            continue;
        struct str label = path_cluster_name(entry->path);
        if (is_shelved(arena, entry) && !is_shelved(arena, old->at[i]))
            return false;
        if (!tree_find(root, old->at[i]->path).file) {
            entry->joins = old->at[i];
            return true;
        }
        is_known |= !entry->is_bootstrap && !(label.len && group.label.len && !str_equal(label, group.label));
    }
    return !is_known;
}

static struct found_entries with_new_ones(struct arena *arena, struct found_entries old,
                                          const struct found_entries *now, struct tree_file *root)
{
    const struct found_entries before = old;
    for (size_t i = 0; i < now->len; i++)
        if (!overlaps(&before, now->at[i]->path) && is_followed(arena, now->at[i], &before, root))
            VEC_PUSH(arena, old, now->at[i]);
    return old;
}

static void find_unapplied(const struct survey *survey, const struct found_entries *entries,
                           struct clusters *clusters)
{
    struct arena *arena = survey->targets.arena;
    struct notes reached = {0};
    for (size_t i = 0; i < entries->len; i++)
        for (size_t j = 0; j < entries->at[i]->reach.len; j++)
            notes_put(arena, &reached, entries->at[i]->reach.at[j], entries->at[i]);
    for (size_t i = 0; entries->len && i < survey->all.len; i++)
        if (survey->all.at[i]->claims.len && !notes_get(&reached, survey->all.at[i]))
            VEC_PUSH(arena, clusters->unapplied, survey->all.at[i]->file->path);
}

static bool open_survey(struct renderer *renderer, const char *ref, struct survey *survey)
{
    struct tree *tree = renderer_tree(renderer, (struct repo_state){ref});
    *survey = tree ? survey_open(renderer, tree) : (struct survey){0};
    return tree;
}

static bool find_in_checkout(struct renderer *renderer, const char *old_ref, struct clusters *clusters)
{
    struct arena *arena = renderer->findings->arena;
    struct survey now;
    struct survey old;
    if (!open_survey(renderer, NULL, &now) || (old_ref && !open_survey(renderer, old_ref, &old)))
        return false;
    survey_add_folder(&now, now.targets.root);
    struct found_entries entries = roots_find(&now, &clusters->left_out);
    find_unapplied(&now, &entries, clusters);
    if (old_ref) {
        survey_add_folder(&old, old.targets.root);
        struct found_entries before = roots_find(&old, &(struct strs){0});
        clusters->had_entries = before.len > 0;
        entries = with_new_ones(arena, before, &entries, now.targets.root);
    }
    make_clusters(arena, &entries, clusters);
    clusters->are_found = entries.len > 0;
    return true;
}

/* What the change removes from an entry may be all that it has in common with a second cluster. */
static void add_old_reach(struct survey *old, struct found_entry *entry)
{
    struct tree_file *file = tree_find(old->targets.root, entry->path).file;
    struct spots reach = file ? roots_describe(old, file)->reach : (struct spots){0};
    for (size_t i = 0; i < reach.len; i++)
        VEC_PUSH(old->targets.arena, entry->reach, reach.at[i]);
}

static bool find_named(struct renderer *renderer, const struct paths *named, const char *old_ref,
                       struct clusters *clusters)
{
    struct arena *arena = renderer->findings->arena;
    struct found_entries entries = {0};
    struct texts seen = {0};
    struct survey survey;
    struct survey old;
    if (!open_survey(renderer, NULL, &survey) || (old_ref && !open_survey(renderer, old_ref, &old)))
        return false;
    for (size_t i = 0; i < named->len; i++) {
        struct repo_settings settings = {named->at[i], .skips_cache = true};
        const struct renderer *own = renderer_open(renderer->findings, &settings);
        struct tree_file *file = own ? tree_find(survey.targets.root, own->entry).file : NULL;
        if (own && (!file || strcmp(own->root, renderer->root) != 0))
            findings_add(renderer->findings, &rule_bad_usage, ERROR, NOWHERE,
                         "--repo %s is not in the checkout of --repo %s", named->at[i], named->at[0])
                ->remedy = "Run claimpin once for each checkout, or name the other one with --source.";
        else if (own && texts_add(arena, &seen, file->path))
            VEC_PUSH(arena, entries, roots_describe(&survey, file));
    }
    for (size_t i = 0; old_ref && i < entries.len; i++)
        add_old_reach(&old, entries.at[i]);
    make_clusters(arena, &entries, clusters);
    return !findings_are_fatal(renderer->findings);
}

bool clusters_find(struct renderer *renderer, const struct paths *named, const char *old_ref,
                   struct clusters *clusters)
{
    struct arena *arena = renderer->findings->arena;
    *clusters = (struct clusters){.is_one_named_entry = named->len == 1 && renderer->entry.len};
    bool ok = named->len > 1 ? find_named(renderer, named, old_ref, clusters)
                             : renderer->entry.len || find_in_checkout(renderer, old_ref, clusters);
    git_close(&renderer->git);
    if (!clusters->each.len) {
        struct cluster named_one = {clusters, str_of(named->at[0]), .applier = APPLIER_UNKNOWN};
        VEC_PUSH(arena, named_one.entries, str_copy(arena, renderer->entry).ptr);
        VEC_PUSH(arena, clusters->each, named_one);
    }
    return ok;
}
