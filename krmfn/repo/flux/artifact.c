#include "repo/flux/artifact.h"

#include <fnmatch.h>

#include "repo/files/data.h"
#include "repo/opaque.h"

struct copy {
    struct task *task;
    struct tree *artifact;
    const struct node *operation;
    const char *pattern; /* for the names of files, or NULL for all below the folder */
};

static bool is_excluded(const struct copy *copy, const struct tree_file *file)
{
    const struct node *patterns = NODE_AT(copy->operation, "exclude");
    for (size_t i = 0; i < node_items(patterns); i++) {
        struct str pattern = node_text(node_item(patterns, i));
        if (str_starts(pattern, "**/"))
            pattern = str_slice(pattern, 3, pattern.len);
        const char *own = str_copy(copy->artifact->arena, pattern).ptr;
        for (const char *path = file->path.ptr; path; path = strchr(path, '/'))
            if (fnmatch(own, path += *path == '/', 0) == 0)
                return true;
    }
    return false;
}

static void copy_file(const struct copy *copy, struct tree_file *file, struct str to)
{
    struct tree_file *made = is_excluded(copy, file) ? NULL : tree_put(copy->artifact, to);
    if (made)
        made->original = file;
}

static void copy_folder(const struct copy *copy, struct tree_file *folder, struct str to)
{
    if (!tree_read(folder))
        task_fail(copy->task, "%s", folder->problem);
    for (size_t i = 0; i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        struct str path;
        path_join(copy->artifact->arena, to, file->name, &path);
        if (file->kind == TREE_FOLDER && !copy->pattern)
            copy_folder(copy, file, path);
        else if (file->kind == TREE_FILE &&
                 (!copy->pattern || fnmatch(copy->pattern, file->name.ptr, 0) == 0))
            copy_file(copy, file, path);
    }
}

static bool is_glob(struct str text)
{
    return str_contains(text, "*") || str_contains(text, "?") || str_contains(text, "[") ||
           str_contains(text, "{");
}

/* Like cp: a folder goes into the target under its name, and a pattern's matches go there as they are. */
static bool copy_from(struct copy copy, struct tree_file *root, struct str from, struct str to)
{
    struct arena *arena = copy.artifact->arena;
    struct str folder = {0};
    struct str last = from;
    str_cut_last(from, '/', &folder, &last);
    bool is_into = !to.len || str_ends(to, "/");
    if (is_glob(folder) || str_contains(last, "{") || !path_join(arena, STR(""), to, &to))
        return false;
    struct tree_file *file =
        task_read(copy.task, tree_find(root, is_glob(last) ? folder : from), "its ArtifactGenerator", from);
    if (!file)
        return true;
    if (!is_glob(last) && (is_into || file->kind == TREE_FOLDER))
        path_join(arena, to, file->name, &to);
    copy.pattern = is_glob(last) && !str_is(last, "**") ? str_copy(arena, last).ptr : NULL;
    if (file->kind == TREE_FOLDER)
        copy_folder(&copy, file, to);
    else
        copy_file(&copy, file, to);
    return true;
}

static bool perform(struct copy copy, const struct node *sources, const struct tree_files *roots)
{
    struct str alias;
    struct str from;
    struct str artifact;
    struct str to;
    struct str strategy = TEXT_AT(copy.operation, "strategy");
    if (!str_cut(TEXT_AT(copy.operation, "from"), '/', &alias, &from) || !str_starts(alias, "@") ||
        !str_cut(TEXT_AT(copy.operation, "to"), '/', &artifact, &to))
        return false;
    for (size_t i = 0; i < roots->len; i++) {
        if (!str_equal(TEXT_AT(node_item(sources, i), "alias"), str_slice(alias, 1, alias.len)))
            continue;
        if (!roots->at[i] ||
            ((!strategy.len || str_is(strategy, "Overwrite")) && copy_from(copy, roots->at[i], from, to)))
            return true;
        opaque_digest_path(copy.task, roots->at[i], from);
    }
    return false;
}

struct tree_file *artifact_make(struct task *task, const struct node *generator, struct str name,
                                const struct tree_files *roots)
{
    const struct node *artifacts = NODE_AT(generator, "spec", "artifacts");
    struct tree *tree = tree_new(task->graph->arena, NULL, "");
    for (size_t i = 0; i < node_items(artifacts); i++) {
        const struct node *artifact = node_item(artifacts, i);
        const struct node *operations =
            str_equal(TEXT_AT(artifact, "name"), name) ? NODE_AT(artifact, "copy") : NULL;
        for (size_t j = 0; j < node_items(operations); j++)
            if (!perform((struct copy){task, tree, node_item(operations, j)},
                         NODE_AT(generator, "spec", "sources"), roots))
                task_fail(task,
                          "its ArtifactGenerator copies %.*s in a way that claimpin does not follow; give "
                          "--source ExternalArtifact/%.*s=DIR",
                          SV(TEXT_AT(node_item(operations, j), "from")), SV(name));
    }
    return &tree->root;
}
