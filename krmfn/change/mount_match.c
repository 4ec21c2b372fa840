#include "change/mount_match.h"

static struct container_mounts mounts_of(struct arena *arena, const struct object *workload)
{
    struct container_mounts mounts = pod_mounts(arena, workload);
    struct texts mounted = {0};
    for (size_t i = 0; i < mounts.len; i++)
        texts_add(arena, &mounted, mounts.at[i].volume);
    for (size_t i = 0; i < node_items(workload->templates); i++) {
        struct str name = template_name(node_item(workload->templates, i));
        if (texts_add(arena, &mounted, name))
            VEC_PUSH(arena, mounts,
                     (struct container_mount){.volume = name, .pod_volume = NOT_FOUND, .template = i});
    }
    for (size_t i = 0; i < node_items(workload->volumes); i++) {
        struct str name = TEXT_AT(node_item(workload->volumes, i), "name");
        if (texts_add(arena, &mounted, name))
            VEC_PUSH(arena, mounts,
                     (struct container_mount){.volume = name, .pod_volume = i, .template = NOT_FOUND});
    }
    return mounts;
}

struct str mount_folder(struct str path)
{
    while (str_starts(path, "./"))
        path = str_slice(path, 2, path.len);
    while (str_ends(path, "/"))
        path.len--;
    return str_is(path, ".") ? STR("") : path;
}

static bool has_same_path(const struct container_mount *a, const struct container_mount *b)
{
    return a->node && b->node && str_equal(mount_folder(a->mount_path), mount_folder(b->mount_path));
}

static uint64_t place_of(const struct container_mount *mount)
{
    return str_hash(str_hash(0, mount->container), mount_folder(mount->mount_path));
}

static const struct container_mount *at_same_place(const struct mount_match *match,
                                                   const struct container_mount *before)
{
    for (const struct link *link = table_find(&match->after_by_place, place_of(before)); link;
         link = link->next) {
        const struct container_mount *after = link->value;
        if (has_same_path(before, after) && str_equal(before->container, after->container))
            return after;
    }
    return NULL;
}

/* `holder` is the mount's volume or its path, which no volume is named like. */
static struct str folder_under(struct arena *arena, struct str holder, const struct container_mount *mount)
{
    return str_format(arena, "%d:%.*s:%.*s", mount->is_in_init_container, SV(mount_folder(holder)),
                      SV(mount_folder(mount->sub_path)));
}

struct mount_match mounts_match(struct arena *arena, const struct object *old, const struct object *next)
{
    struct mount_match match = {mounts_of(arena, old), mounts_of(arena, next)};
    match.was_there = arena_zeroed(arena, match.after.len, sizeof *match.was_there);
    for (size_t i = 0; i < match.after.len; i++) {
        table_add(arena, &match.after_by_place, place_of(&match.after.at[i]), &match.after.at[i]);
        texts_add(arena, &match.containers, match.after.at[i].container);
    }
    struct texts displaced = {0};
    for (size_t i = 0; i < match.before.len; i++) {
        const struct container_mount *before = &match.before.at[i];
        const struct container_mount *same = at_same_place(&match, before);
        if (same) {
            match.was_there[same - match.after.at] = true;
        } else if (before->node) {
            texts_add(arena, &displaced, folder_under(arena, before->volume, before));
            texts_add(arena, &displaced, folder_under(arena, before->mount_path, before));
        }
    }
    match.keeps_folder = arena_zeroed(arena, match.after.len, sizeof *match.keeps_folder);
    for (size_t i = 0; displaced.table.used && i < match.after.len; i++) {
        const struct container_mount *after = &match.after.at[i];
        match.keeps_folder[i] = texts_have(&displaced, folder_under(arena, after->volume, after)) ||
                                texts_have(&displaced, folder_under(arena, after->mount_path, after));
    }
    return match;
}

static bool has_same_folder(const struct container_mount *a, const struct container_mount *b)
{
    return str_equal(mount_folder(a->sub_path), mount_folder(b->sub_path));
}

bool mount_is_free(const struct mount_match *match, size_t index, const struct container_mount *before)
{
    return !match->was_there[index] &&
           (!match->keeps_folder[index] || has_same_folder(before, &match->after.at[index]) ||
            has_same_path(before, &match->after.at[index]));
}

/* How well `after` fits as the successor of `before`; 0 if it does not. */
static unsigned fit(const struct mount_match *match, const struct container_mount *before,
                    const struct container_mount *after)
{
    bool same_container = str_equal(before->container, after->container);
    bool same_volume = str_equal(before->volume, after->volume);
    bool same_path = has_same_path(before, after);
    if (!same_path && !same_volume)
        return 0;
    if (before->node && (!after->node || !mount_is_free(match, (size_t)(after - match->after.at), before) ||
                         (!same_container && before->is_in_init_container != after->is_in_init_container)))
        return 0;
    bool is_other_container = !same_container && texts_have(&match->containers, before->container);
    return 1U + has_same_folder(before, after) + 2U * same_volume + 4U * same_path + 8U * !is_other_container;
}

const struct container_mount *mount_successor(const struct mount_match *match,
                                              const struct container_mount *before)
{
    const struct container_mount *best = at_same_place(match, before);
    if (best)
        return best;
    unsigned best_fit = 0;
    bool is_tied = false;
    for (size_t i = 0; i < match->after.len; i++) {
        unsigned next_fit = fit(match, before, &match->after.at[i]);
        if (next_fit > best_fit) {
            best = &match->after.at[i];
            best_fit = next_fit;
            is_tied = false;
        } else if (best && next_fit == best_fit) {
            is_tied |= !str_equal(best->volume, match->after.at[i].volume);
        }
    }
    return is_tied ? NULL : best;
}
