#include "repo/files/tree.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "yaml/utf16.h"

enum { MAX_HOPS = 40 };

struct tree *tree_new(struct arena *arena, const char *folder, const char *prefix)
{
    struct tree *tree = NEW(arena, struct tree);
    *tree = (struct tree){.arena = arena, .folder = folder, .prefix = prefix};
    tree->root = (struct tree_file){TREE_FOLDER, tree, .path = STR(""), .name = STR("")};
    return tree;
}

struct tree *tree_view(struct tree *tree, bool (*shows)(const struct tree *view, struct tree_file *original),
                       const void *context)
{
    struct tree *view = tree_new(tree->arena, NULL, "");
    view->shows = shows;
    view->context = context;
    view->root.original = &tree->root;
    return view;
}

static uint64_t child_hash(const struct tree_file *folder, struct str name)
{
    return str_hash(str_hash(0, folder->path), name);
}

struct tree_file *tree_child(const struct tree_file *folder, struct str name)
{
    const struct link *link = table_find(&folder->tree->by_path, child_hash(folder, name));
    for (; link; link = link->next) {
        struct tree_file *file = link->value;
        if (file->parent == folder && str_equal(file->name, name))
            return file;
    }
    return NULL;
}

static struct str child_path(const struct tree_file *folder, struct str name)
{
    return str_format(folder->tree->arena, "%.*s%s%.*s", SV(folder->path), folder->parent ? "/" : "",
                      SV(name));
}

static struct tree_file *add_child(struct tree_file *folder, struct str name, enum tree_kind kind)
{
    struct tree *tree = folder->tree;
    struct tree_file *file = NEW(tree->arena, struct tree_file);
    struct str path = child_path(folder, name);
    *file = (struct tree_file){kind, tree, folder, path, str_slice(path, path.len - name.len, path.len)};
    VEC_PUSH(tree->arena, folder->children, file);
    table_add(tree->arena, &tree->by_path, child_hash(folder, name), file);
    return file;
}

static const char *on_disk(const struct tree_file *file)
{
    const struct tree *tree = file->tree;
    const char *path = str_format(tree->arena, "%s/%s", tree->folder, file->path.ptr).ptr;
    const char *real = tree->is_trusted ? path_resolve(tree->arena, path) : NULL;
    return real ? real : path;
}

static bool list_disk(struct tree_file *folder)
{
    struct arena *arena = folder->tree->arena;
    const char *path = on_disk(folder);
    struct strs names = {0};
    if (!disk_list(arena, path, &names))
        return errno == ENOENT && folder->children.len;
    for (size_t i = 0; i < names.len; i++) {
        struct stat status;
        if (str_is(names.at[i], ".git") || tree_child(folder, names.at[i]) ||
            texts_have(&folder->tree->ignored, child_path(folder, names.at[i])))
            continue;
        const char *own = str_format(arena, "%s/%s", path, names.at[i].ptr).ptr;
        if (folder->tree->is_trusted && stat(own, &status) != 0)
            continue;
        if (!folder->tree->is_trusted && lstat(own, &status) != 0)
            return false;
        if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode))
            continue;
        struct tree_file *file = add_child(folder, names.at[i],
                                           S_ISDIR(status.st_mode)   ? TREE_FOLDER
                                           : S_ISLNK(status.st_mode) ? TREE_LINK
                                                                     : TREE_FILE);
        if (file->kind == TREE_FOLDER)
            file->blob = str_of(dict_get(&folder->tree->submodules, KEY(file->path)));
        file->is_submodule = file->blob.len;
    }
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(struct tree_file *const *)a)->name.ptr, (*(struct tree_file *const *)b)->name.ptr);
}

static bool list_original(struct tree_file *folder)
{
    const struct tree *tree = folder->tree;
    if (!tree_read(folder->original))
        folder->problem = folder->original->problem;
    for (size_t i = 0; i < folder->original->children.len; i++) {
        struct tree_file *original = folder->original->children.at[i];
        struct tree_file *file = tree_child(folder, original->name); /* that tree_put has made */
        if ((file && (file->is_read || file->kind != original->kind)) ||
            (tree->shows && !tree->shows(tree, original)))
            continue;
        file = file ? file : add_child(folder, original->name, original->kind);
        file->original = original;
        file->is_submodule = original->is_submodule;
    }
    return !folder->problem;
}

static bool read_folder(struct tree_file *folder)
{
    if (folder->is_submodule && !folder->original) {
        struct tree *inner = folder->tree->open_submodule(folder);
        if (!inner)
            return false;
        folder->original = &inner->root;
    }
    if (folder->original ? !list_original(folder) : folder->tree->folder && !list_disk(folder))
        return false;
    if (folder->children.len)
        qsort(folder->children.at, folder->children.len, sizeof *folder->children.at, by_name);
    return true;
}

static bool read_text(struct tree_file *file, struct str *text)
{
    struct tree *tree = file->tree;
    if (file->original) {
        bool ok = tree_read(file->original);
        *text = file->original->text;
        return ok;
    }
    if (file->blob.len)
        return git_read(tree->git, file->blob, text);
    if (file->kind == TREE_FILE)
        return disk_read(tree->arena, on_disk(file), text);
    char target[PATH_MAX];
    ssize_t len = readlink(on_disk(file), target, sizeof target);
    *text = str_copy(tree->arena, (struct str){target, len < 0 ? 0 : (size_t)len});
    return len >= 0;
}

static void set_text(struct tree_file *file, struct str text)
{
    file->text = text;
    file->digest = file->original && file->kind != TREE_FOLDER && !file->is_edited ? file->original->digest
                                                                                   : digest_of(text);
    file->is_read = true;
}

void tree_set_text(struct tree_file *file, struct str text)
{
    file->is_edited = true;
    set_text(file, text);
}

bool tree_is_yaml(const struct tree_file *file)
{
    return str_ends(file->name, ".yaml") || str_ends(file->name, ".yml") || str_ends(file->name, ".json");
}

bool tree_read(struct tree_file *file)
{
    if (file->is_read)
        return !file->problem;
    struct str text = {0};
    if (!(file->kind == TREE_FOLDER ? read_folder(file) : read_text(file, &text)) && !file->problem)
        file->problem =
            str_format(file->tree->arena, "cannot read %s: %s", tree_name(file), strerror(errno)).ptr;
    struct buf decoded = {0};
    if (tree_is_yaml(file) && utf16_is_marked(text) && utf16_decode(text, &decoded))
        text = buf_finish(&decoded, file->tree->arena);
    buf_free(&decoded);
    set_text(file, text);
    return !file->problem;
}

struct str tree_identity(struct tree_file *file)
{
    struct tree *tree = file->tree;
    if (file->identity.len)
        return file->identity;
    if (file->blob.len && file->kind != TREE_LINK && !file->is_edited)
        return file->blob;
    if (file->original)
        return tree_identity(file->original);
    if (tree->git && file->kind == TREE_FILE && !file->is_edited)
        file->identity = git_hash(tree->git, file->path);
    if (!file->identity.len) {
        tree_read(file);
        file->identity = digest_view(&file->digest);
    }
    return file->identity;
}

struct tree_file *tree_put(struct tree *tree, struct str path)
{
    struct tree_file *file = &tree->root;
    for (struct str name; str_next_part(&path, '/', &name);) {
        if (file->kind != TREE_FOLDER)
            return NULL;
        struct tree_file *next = tree_child(file, name);
        file = next ? next : add_child(file, name, path.len ? TREE_FOLDER : TREE_FILE);
    }
    return file->kind == TREE_FILE ? file : NULL;
}

static struct tree_file *descend(struct tree_file *file, struct str path, struct tree_found *found,
                                 size_t *hops)
{
    for (struct str name; file && str_next_part(&path, '/', &name);) {
        if (file->kind == TREE_FOLDER && !tree_read(file))
            found->obstacle = file;
        if (file->kind != TREE_FOLDER || file->problem)
            return NULL;
        if (!name.len || str_is(name, "."))
            continue;
        struct tree_file *next = str_is(name, "..") ? file->parent : tree_child(file, name);
        found->leaves |= !next && str_is(name, "..");
        if (next && next->kind == TREE_LINK) {
            struct tree_file *link = next;
            if (++*hops > MAX_HOPS || !tree_read(link) || (found->leaves |= str_starts(link->text, "/")))
                return NULL;
            if ((next = descend(file, link->text, found, hops)))
                VEC_PUSH(file->tree->arena, found->hops, (struct tree_hop){link, next});
        }
        file = next;
    }
    return file;
}

struct tree_found tree_find(struct tree_file *folder, struct str path)
{
    struct tree_found found = {0};
    size_t hops = 0;
    found.leaves = str_starts(path, "/") || !path_join(folder->tree->arena, folder->path, path, &path);
    if (!found.leaves)
        found.file = descend(&folder->tree->root, path, &found, &hops);
    /* Git has no empty folders: this is what is left of a deleted one. */
    if (found.file && found.file->kind == TREE_FOLDER && tree_read(found.file) && !found.file->children.len)
        found.file = NULL;
    return found;
}

struct tree_file *tree_file_in(struct tree_file *folder, const char *name)
{
    struct tree_file *file = tree_find(folder, str_of(name)).file;
    return file && file->kind == TREE_FILE ? file : NULL;
}

const char *tree_name(const struct tree_file *file)
{
    while (file->original && (file->kind != TREE_FOLDER || file->tree->shows))
        file = file->original;
    const char *path = file->parent ? file->path.ptr : ".";
    return *file->tree->prefix ? str_format(file->tree->arena, "%s/%s", file->tree->prefix, path).ptr : path;
}
