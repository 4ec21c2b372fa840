#include "repo/files/states.h"

#include <unistd.h>

#define MODE_LINK "120000"
#define MODE_SUBMODULE "160000"

/* A line of Git's listings: three or four words, a tab and the path. */
struct listed {
    struct str words[4], path;
};

static bool next_listed(struct str *listing, struct listed *listed)
{
    struct str line;
    *listed = (struct listed){0};
    if (!str_next_part(listing, '\0', &line) || !str_cut(line, '\t', &line, &listed->path))
        return false;
    for (size_t i = 0; i < COUNT(listed->words); i++)
        str_next_part(&line, ' ', &listed->words[i]);
    return true;
}

static void put_object(struct tree *tree, struct str mode, struct str id, struct str path)
{
    struct tree_file *file = path_join(tree->arena, STR(""), path, &path) ? tree_put(tree, path) : NULL;
    if (!file)
        return;
    file->blob = id;
    file->is_submodule = str_is(mode, MODE_SUBMODULE);
    file->kind = file->is_submodule ? TREE_FOLDER : str_is(mode, MODE_LINK) ? TREE_LINK : TREE_FILE;
}

static struct tree *refuse(struct tree_file *submodule, const char *why)
{
    submodule->problem =
        str_format(submodule->tree->arena, "the submodule %s %s", tree_name(submodule), why).ptr;
    return NULL;
}

static struct tree *open_submodule(struct tree_file *submodule)
{
    const struct tree *outer = submodule->tree;
    struct git *git = git_submodule(outer->git, submodule->path);
    if (!git)
        return refuse(submodule, "is not checked out; run git submodule update --init");
    struct str complaint;
    struct str head = outer->folder ? git_head(git) : submodule->blob;
    if (!str_equal(head, submodule->blob)) {
        submodule->blob = head;
        return refuse(submodule,
                      "is checked out at another commit than Git would deliver; run git add for it, "
                      "or git submodule update");
    }
    struct tree *tree =
        outer->folder ? tree_of_checkout(git, STR("")) : tree_of_commit(git, head, &complaint);
    if (!tree)
        return refuse(submodule,
                      str_format(outer->arena, "lacks the commit %.12s; fetch it there", head.ptr).ptr);
    tree->prefix = tree_name(submodule);
    return tree;
}

struct tree *tree_of_commit(struct git *git, struct str ref, struct str *complaint)
{
    if (!git_list(git, ref, complaint))
        return NULL;
    struct tree *tree = tree_new(git->findings->arena, NULL, "");
    tree->git = git;
    tree->open_submodule = open_submodule;
    struct str listing = *complaint;
    for (struct listed own; next_listed(&listing, &own);)
        put_object(tree, own.words[0], own.words[2], own.path);
    return tree;
}

/* A sparse checkout leaves files off the disk that Git delivers all the same. Their tag is S. */
static void read_index(struct tree *tree, struct str listing)
{
    for (struct listed own; next_listed(&listing, &own);) {
        if (str_is(own.words[0], "S") &&
            access(str_format(tree->arena, "%s/%.*s", tree->folder, SV(own.path)).ptr, F_OK) != 0)
            put_object(tree, own.words[1], own.words[2], own.path);
        else if (str_is(own.words[1], MODE_SUBMODULE))
            dict_add(tree->arena, &tree->submodules, KEY(own.path), str_copy(tree->arena, own.words[2]).ptr);
    }
}

static void read_ignored(struct tree *tree, struct str listing, struct str entry)
{
    struct texts ignored = {0};
    for (struct str own, rest; str_next_part(&listing, '\0', &own);) {
        own.len -= str_ends(own, "/");
        if (own.len && path_within(entry, own, &rest))
            return;
        texts_add(tree->arena, &ignored, own);
    }
    tree->ignored = ignored;
}

struct tree *tree_of_checkout(struct git *git, struct str entry)
{
    struct tree *tree = tree_new(git->findings->arena, git->root, "");
    struct str listing;
    tree->is_editable = true;
    if (!git_is_usable(git) || !git_list_index(git, &listing))
        return tree;
    tree->git = git;
    tree->open_submodule = open_submodule;
    read_index(tree, listing);
    if (git_list_ignored(git, &listing))
        read_ignored(tree, listing, entry);
    return tree;
}
