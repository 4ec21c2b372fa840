/* The files of a source: a folder on disk, a commit, or files picked from other trees. Every file that a
 * render sees comes through here, and no path or link leads out of a tree. Files are read when needed. */
#pragma once

#include "base/table.h"
#include "repo/files/digest.h"
#include "repo/files/git.h"
#include "yaml/stream.h"

enum tree_kind { TREE_FILE, TREE_FOLDER, TREE_LINK };

struct tree_files {
    struct tree_file **at;
    size_t len, cap;
};

struct tree_file {
    enum tree_kind kind;
    struct tree *tree;
    struct tree_file *parent;
    struct str path, name;      /* from the tree's root; both end in NUL */
    struct str blob;            /* in a commit */
    struct tree_file *original; /* if it is a copy */
    const char *problem;        /* why it could not be read */

    bool is_read; /* and so these are set */
    struct str text;
    struct digest digest;
    struct tree_files children;

    struct written_file *written; /* written.c's own */
};

struct tree {
    struct arena *arena;
    const char *folder; /* on disk, or NULL */
    struct git *git;
    const char *prefix; /* of its paths in messages */
    bool is_editable;
    bool is_trusted; /* the user's own folder of charts, whose links may lead anywhere */
    struct tree_file root;
    struct table by_path;
};

/* A link that was followed. */
struct tree_hop {
    const struct tree_file *link, *target;
};

struct tree_found {
    struct tree_file *file; /* never a link; NULL if there is none */
    bool leaves;            /* the path or a link on it leads out of the tree */
    VEC(struct tree_hop) hops;
};

/* `folder` may be NULL, for a tree that tree_put fills. */
struct tree *tree_new(struct arena *arena, const char *folder, const char *prefix);
/* Returns NULL, with Git's complaint, if there is no such commit. */
struct tree *tree_of_commit(struct git *git, struct str ref, struct str *complaint);
/* Makes a file, or empties the one that is there, in memory. NULL if a file is in the way. */
struct tree_file *tree_put(struct tree *tree, struct str path);
void tree_set_text(struct tree_file *file, struct str text);

/* ".." is resolved before links are, as in Go. An absolute path leaves the tree. */
struct tree_found tree_find(struct tree_file *folder, struct str path);
/* The regular file of this name, or NULL. */
struct tree_file *tree_file_in(struct tree_file *folder, const char *name);
/* Sets a file's text and digest, or a folder's children, sorted by name. False if there is a `problem`. */
bool tree_read(struct tree_file *file);
/* By its name. JSON counts too. */
bool tree_is_yaml(const struct tree_file *file);
/* Its path as messages show it. */
const char *tree_name(const struct tree_file *file);
