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
    struct str blob;            /* its id in Git, if it is read from there; a submodule's is its commit */
    struct tree_file *original; /* if it is a copy */
    const char *problem;        /* why it could not be read */
    bool is_submodule;
    bool is_edited;
    struct str identity; /* once tree_identity has been asked */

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
    /* Of a view: whether it shows a file or folder of the tree behind it. */
    bool (*shows)(const struct tree *view, struct tree_file *original);
    const void *context;
    /* Makes the tree that a submodule holds, or returns NULL after setting its `problem`. */
    struct tree *(*open_submodule)(struct tree_file *submodule);
    struct texts ignored;   /* paths on disk that are no part of it */
    struct dict submodules; /* on disk: from a path to the id of its commit */
    struct tree_file root;
    struct table by_path;
};

/* A link that was followed. */
struct tree_hop {
    const struct tree_file *link, *target;
};

struct tree_found {
    struct tree_file *file;     /* never a link; NULL if there is none */
    struct tree_file *obstacle; /* a folder on the way that cannot be read */
    bool leaves;                /* the path or a link on it leads out of the tree */
    VEC(struct tree_hop) hops;
};

/* `folder` may be NULL, for a tree that tree_put fills. */
struct tree *tree_new(struct arena *arena, const char *folder, const char *prefix);
/* The same paths as in `tree`, less those that `shows` refuses. */
struct tree *tree_view(struct tree *tree, bool (*shows)(const struct tree *view, struct tree_file *original),
                       const void *context);
/* Makes a file, or empties the one that is there, in memory. NULL if a file is in the way. */
struct tree_file *tree_put(struct tree *tree, struct str path);
void tree_set_text(struct tree_file *file, struct str text);

/* ".." is resolved before links are, as in Go. An absolute path leaves the tree. */
struct tree_found tree_find(struct tree_file *folder, struct str path);
/* The regular file of this name, or NULL. */
struct tree_file *tree_file_in(struct tree_file *folder, const char *name);
/* Sets a file's text and digest, or a folder's children, sorted by name. False if there is a `problem`. */
bool tree_read(struct tree_file *file);
/* Equal for two files, links or submodules with the same content, in any state of one checkout. Git tells it,
 * so that a file need not be read to be compared. */
struct str tree_identity(struct tree_file *file);
/* The child of a folder that has been read, or NULL. It follows no link. */
struct tree_file *tree_child(const struct tree_file *folder, struct str name);
/* By its name. JSON counts too. */
bool tree_is_yaml(const struct tree_file *file);
/* Its path as messages show it. */
const char *tree_name(const struct tree_file *file);
