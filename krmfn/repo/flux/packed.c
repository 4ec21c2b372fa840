#include "repo/flux/packed.h"

#include <fnmatch.h>

#include "repo/files/data.h"
#include "yaml/compare.h"

struct packing {
    struct tree_file *root;
    const struct node *spec;
};

/* What source-controller leaves out of an artifact, as far as it could pass for a manifest. */
#define IGNORED_BY_DEFAULT                                                                           \
    ".github/\n.circleci/\n.travis.yml\n.gitlab-ci.yml\nappveyor.yml\n.drone.yml\ncloudbuild.yaml\n" \
    "codeship-services.yml\ncodeship-steps.yml\n.goreleaser.yml\n.sops.yaml\n.flux.yaml\n"

/* Two stars between slashes stand for any number of folders, or none. */
static bool matches(struct arena *arena, struct str pattern, const char *path)
{
    const char *stars = text_find(pattern, STR("/**/"));
    int flags = str_contains(pattern, "**") ? 0 : FNM_PATHNAME;
    return fnmatch(pattern.ptr, path, flags) == 0 ||
           (stars &&
            fnmatch(str_format(arena, "%.*s%s", (int)(stars - pattern.ptr), pattern.ptr, stars + 3).ptr, path,
                    FNM_PATHNAME) == 0);
}

/* The patterns are those of .gitignore, and the last one that matches decides. */
static void apply_patterns(struct arena *arena, struct str patterns, const struct tree_file *folder,
                           const struct tree_file *file, bool *is_ignored)
{
    for (struct str line; str_next_part(&patterns, '\n', &line);) {
        line = str_trim(line);
        bool keeps = str_starts(line, "!");
        bool wants_folder = str_ends(line, "/");
        if (line.len <= (size_t)keeps + wants_folder || str_starts(line, "#"))
            continue;
        line = str_slice(line, keeps, line.len - wants_folder);
        bool is_anywhere = !str_contains(line, "/") || str_starts(line, "**/");
        line = str_slice(line, str_starts(line, "**/") ? 3 : str_starts(line, "/"), line.len);
        struct str pattern = str_copy(arena, line);
        for (const struct tree_file *own = file; own && own != folder; own = own->parent) {
            struct str path;
            if ((wants_folder && own->kind != TREE_FOLDER) || !path_within(own->path, folder->path, &path))
                continue;
            for (const char *tail = path.ptr; tail; tail = is_anywhere ? strchr(tail, '/') : NULL)
                if (matches(arena, pattern, tail += *tail == '/'))
                    *is_ignored = !keeps;
        }
    }
}

static bool is_checked_out(const struct packing *packing, const struct tree_file *file)
{
    const struct node *folders = NODE_AT(packing->spec, "sparseCheckout");
    struct str folder;
    struct str rest;
    for (size_t i = 0; i < node_items(folders); i++)
        if (path_join(file->tree->arena, packing->root->path, node_text(node_item(folders, i)), &folder) &&
            (path_within(file->path, folder, &rest) || path_within(folder, file->path, &rest)))
            return true;
    return !node_items(folders);
}

static void apply_ignore_files(const struct packing *packing, struct tree_file *folder,
                               const struct tree_file *file, bool *is_ignored)
{
    if (folder != packing->root)
        apply_ignore_files(packing, folder->parent, file, is_ignored);
    struct tree_file *patterns = tree_child(folder, STR(".sourceignore"));
    if (patterns && patterns->kind == TREE_LINK)
        patterns = tree_file_in(folder, ".sourceignore");
    if (patterns && is_checked_out(packing, patterns) && tree_read(patterns))
        apply_patterns(folder->tree->arena, patterns->text, folder, file, is_ignored);
}

/* A source's own patterns take the place of the defaults, and come last. */
static bool is_ignored(const struct packing *packing, struct tree_file *file)
{
    struct arena *arena = file->tree->arena;
    struct str own = TEXT_AT(packing->spec, "ignore");
    bool answer = false;
    if (!own.len)
        apply_patterns(arena, STR(IGNORED_BY_DEFAULT), packing->root, file, &answer);
    apply_ignore_files(packing, file->parent, file, &answer);
    apply_patterns(arena, own, packing->root, file, &answer);
    return answer;
}

/* An ignored folder stays, since a later pattern may bring one of its files back. */
static bool is_packed(const struct tree *view, struct tree_file *file)
{
    const struct packing *packing = view->context;
    struct str rest;
    if (file == packing->root || !path_within(file->path, packing->root->path, &rest))
        return true;
    if (!is_checked_out(packing, file) ||
        (file->is_submodule && packing->spec && !data_is_true(NODE_AT(packing->spec, "recurseSubmodules"))))
        return false;
    return (file->kind == TREE_FOLDER && tree_read(file)) || !is_ignored(packing, file);
}

/* Only a render that looks into such a folder is not examined. */
static void add_includes(struct tree *view, const struct packing *packing)
{
    const struct node *includes = NODE_AT(packing->spec, "include");
    for (size_t i = 0; i < node_items(includes); i++) {
        const struct node *include = node_item(includes, i);
        struct str name = TEXT_AT(include, "repository", "name");
        struct str path;
        path_join(view->arena, packing->root->path, str_or(TEXT_AT(include, "toPath"), name), &path);
        struct tree_file *folder = path.len ? tree_put(view, path) : NULL;
        folder = folder ? folder : &view->root;
        folder->kind = TREE_FOLDER;
        folder->is_read = true;
        folder->problem =
            str_format(view->arena,
                       "its source includes GitRepository/%.*s at %.*s, which claimpin does not "
                       "follow; give --source with a folder that holds both",
                       SV(name), SV(str_or(path, STR("."))))
                .ptr;
    }
}

struct tree_file *packed_root(struct task *task, struct tree_file *root, const struct node *spec)
{
    struct renderer *renderer = task->graph->renderer;
    struct arena *arena = task->graph->arena;
    if (!root || root->tree->shows)
        return root;
    if (spec)
        spec = data_pick(arena, spec, KEYS("ignore", "sparseCheckout", "recurseSubmodules", "include"));
    struct key key = {.numbers = {(uintptr_t)root, spec ? node_digest(spec) : 0}};
    struct tree *view = dict_get(&renderer->views, key);
    if (!view) {
        struct packing *packing = arena_copy(arena, &(struct packing){root, spec}, sizeof *packing);
        view = tree_view(root->tree, is_packed, packing);
        dict_add(arena, &renderer->views, key, view);
        add_includes(view, packing);
    }
    if (!root->parent)
        return &view->root;
    return task_read(task, tree_find(&view->root, root->path), "its source", root->path);
}
