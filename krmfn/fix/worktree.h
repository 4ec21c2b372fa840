/* The files of a checkout that rendered objects are written in, and what is to become of their documents. */
#pragma once

#include "base/dict.h"
#include "edit/edit.h"
#include "fix/release.h"
#include "repo/repo.h"

/* What is to happen to one object in a file. Zero is nothing. */
struct rewrite {
    const struct object_state *edits;         /* those of any one of the objects that are built from it */
    VEC(const struct object_state *) created; /* they go in front of it */
    bool sets_patches;                        /* of a HelmRelease */
    const struct node *patches;               /* claimpin's entry of postRenderers, or NULL for none */
    struct path common_path;         /* of a kustomization or an Application: one of its commonAnnotations */
    const struct node *common_value; /* or NULL */
};

struct target {
    struct release written;  /* its file and document, whatever its kind */
    const struct node *root; /* the document's, or one of its items */
    struct rewrite rewrite;
    /* Set by worktree_splice. */
    bool changes;
    const char *problem;
};

struct work_file {
    const char *path; /* as in struct rendered */
    struct file *file;
    VEC(struct target *) targets;
    struct dict by_name;
};

struct worktree {
    struct files *files;
    rule_list rules;
    VEC(struct work_file *) all;
    struct dict by_path;
};

/* Reads the object's file once. NULL if it has no document of its own there. */
struct target *worktree_find(struct worktree *worktree, const struct rendered *object);
/* The one document of a kustomization's file, or NULL. */
struct target *worktree_find_file(struct worktree *worktree, const char *path);
/* Forgets every rewrite and splice. */
void worktree_clear(struct worktree *worktree);
/* Gives the files the splices for their rewrites. One that cannot be made has a `problem`. */
void worktree_splice(struct worktree *worktree);
/* The working tree as it would be with those splices. */
struct repo_state worktree_state(const struct worktree *worktree);
