#include "source/overlays/other_builds.h"

#include <fnmatch.h>

#include "base/buf.h"
#include "source/overlays/survey.h"
#include "source/paths.h"

static struct arena *arena_of(const struct other_builds *builds)
{
    return builds->all.findings->arena;
}

/* A Flux Kustomization that is applied out of sight builds out of sight, with other variables perhaps. */
static void mark_below(struct other_builds *builds, const struct part *top, const char *title,
                       const struct texts *except)
{
    struct arena *arena = arena_of(builds);
    struct notes passed = {0};
    VEC(const struct part *) pending = {0};
    VEC_PUSH(arena, pending, top);
    for (size_t next = 0; next < pending.len; next++) {
        const struct part *part = pending.at[next];
        struct notes *notes =
            except && (part->includes.len || texts_have(except, part->path)) ? &passed : &builds->titles;
        if (!notes_add(arena, notes, part, (void *)title))
            continue;
        for (size_t i = 0; i < part->includes.len; i++)
            VEC_PUSH(arena, pending, part->includes.at[i]);
        for (const struct link *link = dict_find(&builds->flux_by_file, KEY(part->path)); link && !except;
             link = link->next)
            VEC_PUSH(arena, pending, link->value);
    }
}

static bool matches(const struct other_builds *builds, const char *pattern, struct str folder)
{
    if (folder.len < builds->root.len)
        return false;
    struct buf path = {0};
    buf_printf(&path, "%.*s/", SV(str_slice(folder, builds->root.len, folder.len)));
    bool answer = fnmatch(pattern, path.ptr, FNM_PATHNAME) == 0;
    buf_free(&path);
    return answer;
}

/* From the root, with a slash at each end. A template stands for any name. */
static const char *pattern_of(struct arena *arena, struct str path)
{
    struct buf pattern = {0};
    buf_char(&pattern, '/');
    for (struct str name; str_next_part(&path, '/', &name);)
        if (name.len && !str_is(name, "."))
            buf_printf(&pattern, "%.*s/", SV(str_contains(name, "{{") ? STR("*") : name));
    return buf_finish(&pattern, arena).ptr;
}

/* The Application that applies the entry is no other build of it. */
static void add_folders(struct other_builds *builds, struct str path, struct unseen_folders folders)
{
    folders.pattern = pattern_of(arena_of(builds), path);
    if (!path.len || matches(builds, folders.pattern, builds->entry))
        return;
    VEC_PUSH(arena_of(builds), builds->folders, folders);
    for (size_t i = 0; i < builds->all.parts.len; i++) {
        const struct part *part = builds->all.parts.at[i];
        if (part->root && !part->file.len && matches(builds, folders.pattern, part->path))
            mark_below(builds, part, folders.title, NULL);
    }
}

/* A generator's paths name folders, or a file in each. */
static void add_generated(struct other_builds *builds, const struct node *node, struct unseen_folders folders)
{
    struct str path = TEXT_AT(node, "path");
    add_folders(builds, file_name_may_hold_manifests(path) ? path_folder(path) : path, folders);
    for (size_t i = 0; node && i < node_child_count(node); i++)
        add_generated(builds, &node->children[i], folders);
}

void other_builds_add(struct other_builds *builds, const struct node *application, const char *title)
{
    const struct node *generators = NODE_AT(application, "spec", "generators");
    const struct node *spec =
        NODE_AT(generators ? NODE_AT(application, "spec", "template") : application, "spec");
    const struct node *sources = NODE_AT(spec, "sources");
    for (size_t i = 0; i < (sources ? node_items(sources) : 1); i++) {
        const struct node *source = sources ? node_item(sources, i) : NODE_AT(spec, "source");
        struct unseen_folders folders = {
            .title = title, .recurses = str_is_any_case(TEXT_AT(source, "directory", "recurse"), "true")};
        struct str path = TEXT_AT(source, "path");
        if (str_starts(path, "{{"))
            add_generated(builds, generators, folders);
        else
            add_folders(builds, path, folders);
    }
}

static void find_applications(struct other_builds *builds, const struct dict *seen)
{
    struct arena *arena = arena_of(builds);
    for (size_t i = 0; i < builds->all.applications.len; i++) {
        struct written_application own = builds->all.applications.at[i];
        struct str name = TEXT_AT(own.root, "metadata", "name");
        if (!dict_find(seen, KEY(str_of(path_resolve(arena, own.file)), name)))
            other_builds_add(
                builds, own.root,
                str_format(arena, "the %.*s %.*s in %s", SV(TEXT_AT(own.root, "kind")), SV(name), own.file)
                    .ptr);
    }
}

void other_builds_find(struct other_builds *builds, struct findings *findings, struct str root,
                       const struct seen_build *seen, size_t count)
{
    struct arena *arena = findings->arena;
    struct kustomizations *all = &builds->all;
    struct dict by_key = {0};
    *builds =
        (struct other_builds){{findings, .wants_applications = true}, .root = root, .entry = seen[0].folder};
    survey_around(all, root, &(struct texts){0});
    kustomizations_finish(all);
    for (size_t i = 0; i < count; i++) {
        dict_add(arena, &by_key, KEY(seen[i].file, seen[i].name), &seen[i]);
        dict_add(arena, &by_key, KEY(seen[i].folder, STR("")), &seen[i]);
    }
    for (size_t i = 0; i < all->parts.len; i++)
        if (all->parts.at[i]->file.len)
            dict_add(arena, &builds->flux_by_file, KEY(all->parts.at[i]->file), all->parts.at[i]);
    for (size_t i = 0; i < all->parts.len; i++) {
        const struct part *part = all->parts.at[i];
        if (!part->root || part->is_listed || str_is(TEXT_AT(part->root, "kind"), "Component"))
            continue;
        const struct link *link = dict_find(&by_key, KEY(str_or(part->file, part->path), part->name));
        if (!link)
            mark_below(builds, part, part->overlay->title, NULL);
        for (; link; link = link->next)
            if (((const struct seen_build *)link->value)->only)
                mark_below(builds, part, part->overlay->title,
                           ((const struct seen_build *)link->value)->only);
    }
    find_applications(builds, &by_key);
}

const char *other_builds_of(const struct other_builds *builds, struct str file)
{
    const char *title = notes_get(&builds->titles, kustomizations_find(&builds->all, file));
    for (size_t i = 0; !title && i < builds->folders.len; i++) {
        const struct unseen_folders *own = &builds->folders.at[i];
        struct str folder = path_folder(file);
        while (own->recurses && folder.len > builds->root.len && !matches(builds, own->pattern, folder))
            folder = path_folder(folder);
        if (matches(builds, own->pattern, folder) && !kustomizations_find(&builds->all, folder)->root)
            title = own->title;
    }
    return title;
}
