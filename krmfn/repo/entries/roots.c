#include "repo/entries/roots.h"

#include <stdlib.h>

#include "repo/entries/manifest_files.h"
#include "repo/kustomize/kustomize.h"

/* How surely a root is where a cluster starts. */
enum rank { RANK_LEAF, RANK_NESTED, RANK_BOOTSTRAP };

struct root {
    struct spot *spot;
    struct found_entry *entry;
    enum rank rank;
    bool is_kept;
};

struct choice {
    struct survey *survey;
    struct arena *arena;
    VEC(struct root *) roots;
    struct notes reached_from; /* from a spot to the first root that leads to it */
    struct notes by_spot;      /* from a root's spot to the root */
};

static bool holds_clusters(struct str name)
{
    return str_in(name, KEYS("clusters", "environments", "envs"));
}

struct str path_cluster_name(struct str path)
{
    struct str previous = {0};
    for (struct str part; str_next_part(&path, '/', &part); previous = part)
        if ((holds_clusters(previous) && !str_ends(part, ".yaml") && !str_ends(part, ".yml")) ||
            str_in(part, KEYS("prod", "production", "staging", "stage", "dev", "development", "qa", "uat")))
            return part;
    return STR("");
}

static struct found_entry *describe(struct survey *survey, struct spot *spot)
{
    struct found_entry *entry = NEW(survey->targets.arena, struct found_entry);
    *entry =
        (struct found_entry){spot_place(spot)->path, APPLIER_UNKNOWN, .reach = survey_reach(survey, spot)};
    for (size_t i = 0; i < entry->reach.len && entry->applier == APPLIER_UNKNOWN; i++)
        entry->applier = entry->reach.at[i]->applier;
    return entry;
}

struct found_entry *roots_describe(struct survey *survey, struct tree_file *file)
{
    struct found_entry *entry = describe(survey, survey_spot(survey, file, true));
    /* Without an applier in it, nothing would tell a folder from the same of a second cluster. */
    entry->is_bootstrap = file->kind == TREE_FOLDER && entry->applier == APPLIER_UNKNOWN;
    for (size_t i = 0; i < survey->bootstraps.len; i++)
        entry->is_bootstrap |= survey->bootstraps.at[i] == file;
    return entry;
}

/* Whether one of its appliers leads to another, or back to the root. */
static bool is_nested(struct survey *survey, const struct spots *reach)
{
    struct spot below = {.applier = APPLIER_UNKNOWN};
    for (size_t i = 0; i < reach->len; i++) {
        const struct spot *spot = reach->at[i];
        if (spot->is_broken)
            return true;
        for (size_t j = 0; spot->applier != APPLIER_UNKNOWN && j < spot->leads.len; j++)
            VEC_PUSH(survey->targets.arena, below.leads, spot->leads.at[j]);
    }
    struct spots further = survey_reach(survey, &below);
    for (size_t i = 0; i < further.len; i++)
        if (further.at[i]->applier != APPLIER_UNKNOWN && further.at[i] != reach->at[0])
            return true;
    return false;
}

static void add_root(struct choice *choice, struct spot *spot, bool is_bootstrap)
{
    struct found_entry *entry = describe(choice->survey, spot);
    bool is_top = !entry->path.len && spot->kind != SPOT_FILE;
    if (entry->applier == APPLIER_UNKNOWN && !is_bootstrap && !is_top)
        return;
    struct root *root = NEW(choice->arena, struct root);
    *root = (struct root){spot, entry,
                          is_bootstrap                               ? RANK_BOOTSTRAP
                          : is_nested(choice->survey, &entry->reach) ? RANK_NESTED
                                                                     : RANK_LEAF,
                          true};
    entry->is_bootstrap = is_bootstrap;
    entry->applier = is_bootstrap ? APPLIER_FLUX : entry->applier;
    VEC_PUSH(choice->arena, choice->roots, root);
    notes_put(choice->arena, &choice->by_spot, spot, root);
    for (size_t i = 0; i < entry->reach.len; i++)
        notes_add(choice->arena, &choice->reached_from, entry->reach.at[i], root);
}

static bool is_in_use(const struct spot *spot)
{
    return !path_is_shelved(spot->file->path);
}

static bool is_any(const struct spot *spot)
{
    return spot != NULL;
}

static void add_roots(struct choice *choice, bool (*is_candidate)(const struct spot *spot))
{
    struct spots spots = survey_roots(choice->survey, is_candidate);
    for (size_t i = spots.len; i-- > 0;)
        if (!notes_get(&choice->reached_from, spots.at[i]))
            add_root(choice, spots.at[i], false);
}

static bool reaches(const struct root *root, const struct spot *spot)
{
    for (size_t i = 0; i < root->entry->reach.len; i++)
        if (root->entry->reach.at[i] == spot)
            return true;
    return false;
}

/* A kustomization beside or above the root is in use and leaves the root out. One that the root itself leads
 * to does not count: the Application that starts Argo CD often lies beside Argo CD's own kustomization. */
static bool is_switched_off(struct choice *choice, const struct root *root)
{
    for (struct tree_file *folder = spot_place(root->spot)->parent; folder; folder = folder->parent) {
        const struct spot *above = kustomize_file(folder) ? survey_spot(choice->survey, folder, false) : NULL;
        const struct root *user = above ? notes_get(&choice->reached_from, above) : NULL;
        if (user && user->entry->applier != APPLIER_UNKNOWN && !reaches(root, above))
            return true;
    }
    return false;
}

static struct tree_file *folder_of(const struct root *root)
{
    struct tree_file *place = spot_place(root->spot);
    return place->kind == TREE_FOLDER ? place : place->parent;
}

/* Whether the root is laid out like a surer one, as a second cluster or a second file of the same. */
static bool is_peer(const struct root *root, const struct root *surer)
{
    const struct tree_file *own = folder_of(root);
    const struct tree_file *other = folder_of(surer);
    struct str name = path_cluster_name(own->path);
    struct str other_name = path_cluster_name(other->path);
    if (name.len && other_name.len)
        return !str_equal(name, other_name) || surer->rank != RANK_BOOTSTRAP;
    return own == other || (str_equal(own->name, other->name) && root->rank == RANK_NESTED);
}

static bool is_outranked(const struct choice *choice, const struct root *root)
{
    bool has_surer = false;
    for (size_t i = 0; i < choice->roots.len; i++) {
        const struct root *other = choice->roots.at[i];
        bool is_rival = root->rank == RANK_LEAF || root->entry->applier == other->entry->applier;
        struct str rest;
        if (!other->is_kept || other->rank <= root->rank || !is_rival)
            continue;
        if (other->rank == RANK_BOOTSTRAP && path_within(root->entry->path, other->entry->path, &rest))
            return true;
        if (is_peer(root, other))
            return false;
        has_surer = true;
    }
    return has_surer;
}

static void choose(struct choice *choice)
{
    struct survey *survey = choice->survey;
    for (size_t i = 0; i < survey->bootstraps.len; i++) {
        struct spot *spot = survey_spot(survey, survey->bootstraps.at[i], true);
        if (!notes_get(&choice->by_spot, spot))
            add_root(choice, spot, true);
    }
    add_roots(choice, is_in_use);
    size_t in_use = choice->roots.len;
    add_roots(choice, is_any);
    for (size_t i = 0; i < choice->roots.len; i++) {
        struct root *root = choice->roots.at[i];
        root->is_kept =
            root->rank == RANK_BOOTSTRAP || ((!in_use || i < in_use) && !is_switched_off(choice, root));
    }
    for (int rank = RANK_NESTED; rank >= RANK_LEAF; rank--)
        for (size_t i = 0; i < choice->roots.len; i++)
            if ((int)choice->roots.at[i]->rank == rank && is_outranked(choice, choice->roots.at[i]))
                choice->roots.at[i]->is_kept = false;
}

/* Whether applying the whole folder applies its roots, and nothing that they lead to or that is left out. */
static bool can_stand_for_files(struct choice *choice, struct tree_file *folder, bool may_have_folders)
{
    struct tree_files files = manifest_files(choice->arena, folder);
    struct texts names = {0};
    for (size_t i = 0; i < files.len; i++) {
        const struct spot *spot = survey_spot(choice->survey, files.at[i], false);
        const struct root *root = notes_get(&choice->by_spot, spot);
        if ((files.at[i]->parent != folder && !may_have_folders) || spot->is_led_to || !spot->is_manifest ||
            (root && !root->is_kept))
            return false;
        for (size_t j = 0; j < spot->names.len; j++)
            if (!texts_add(choice->arena, &names, spot->names.at[j]))
                return false;
    }
    return folder->parent;
}

static struct tree_file *whole_folder(struct choice *choice, const struct root *root)
{
    struct tree_file *own = root->spot->file->parent;
    for (struct tree_file *folder = own, *above; (above = folder->parent); folder = above)
        if (holds_clusters(above->name) && can_stand_for_files(choice, folder, true))
            return folder;
    return can_stand_for_files(choice, own, false) ? own : NULL;
}

/* Settings, sources and projects lie beside the appliers that use them. */
static void add_neighbours(struct choice *choice, const struct root *root, struct found_entries *entries)
{
    struct tree_file *folder = root->spot->file->parent;
    for (size_t i = 0; !kustomize_file(folder) && i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        struct spot *spot =
            file->kind == TREE_FILE && tree_is_yaml(file) ? survey_spot(choice->survey, file, false) : NULL;
        if (!spot || !spot->is_manifest || spot->applier != APPLIER_UNKNOWN || spot->is_led_to)
            continue;
        struct found_entry *entry = describe(choice->survey, spot);
        entry->applier = root->entry->applier;
        entry->joins = root->entry;
        VEC_PUSH(choice->arena, *entries, entry);
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(str_chars((*(const struct found_entry *const *)a)->path),
                  str_chars((*(const struct found_entry *const *)b)->path));
}

struct found_entries roots_find(struct survey *survey, struct strs *left_out)
{
    struct choice choice = {survey, survey->targets.arena};
    struct found_entries entries = {0};
    struct notes decided = {
        0}; /* from a folder to itself if it stands for its files, or else to the choice */
    struct notes taken = {0};
    choose(&choice);
    for (size_t i = 0; i < choice.roots.len; i++) {
        const struct root *root = choice.roots.at[i];
        struct tree_file *parent = root->spot->file->parent;
        if (!root->is_kept) {
            VEC_PUSH(choice.arena, *left_out, root->entry->path);
            continue;
        }
        if (root->spot->kind == SPOT_FILE && !notes_get(&decided, parent)) {
            struct tree_file *whole = whole_folder(&choice, root);
            notes_put(choice.arena, &decided, parent, whole ? whole : root->spot->file);
            if (!whole)
                add_neighbours(&choice, root, &entries);
        }
        struct tree_file *folder = root->spot->kind == SPOT_FILE ? notes_get(&decided, parent) : NULL;
        if (!folder || folder->kind != TREE_FOLDER) {
            VEC_PUSH(choice.arena, entries, root->entry);
        } else if (notes_add(choice.arena, &taken, folder, folder)) {
            VEC_PUSH(choice.arena, entries, describe(survey, survey_spot(survey, folder, true)));
        }
    }
    if (entries.len)
        qsort((void *)entries.at, entries.len, sizeof(struct found_entry *), compare_paths);
    return entries;
}

static bool lies_in_applied_folder(struct survey *survey, const struct tree_file *file,
                                   const struct tree_file *entry)
{
    for (struct tree_file *folder = file->parent; folder != entry; folder = folder->parent)
        if (survey_spot(survey, folder, false)->is_applied || survey_spot(survey, folder, true)->is_applied)
            return true;
    return false;
}

static bool is_applier(const struct spot *spot)
{
    return spot->applier != APPLIER_UNKNOWN && spot->kind == SPOT_FILE;
}

struct notes roots_applied_files(struct survey *survey, struct tree_file *entry)
{
    struct choice choice = {survey, survey->targets.arena};
    struct tree_files files = manifest_files(choice.arena, entry);
    struct notes applied = {0};
    survey_add_folder(survey, entry);
    add_roots(&choice, is_applier);
    for (size_t i = 0; i < files.len; i++) {
        const struct spot *spot = survey_spot(survey, files.at[i], false);
        const struct root *root = notes_get(&choice.by_spot, spot);
        if (root ? is_switched_off(&choice, root)
                 : files.at[i]->parent != entry && (notes_get(&choice.reached_from, spot) ||
                                                    lies_in_applied_folder(survey, files.at[i], entry)))
            notes_put(choice.arena, &applied, files.at[i], files.at[i]);
    }
    return applied;
}
