/* The entries of one state of a checkout: what leads to Kustomizations or Applications, is applied by nothing
 * else, and is not switched off. */
#pragma once

#include "repo/entries/survey.h"

struct found_entry {
    struct str path;
    enum applier applier;
    bool is_bootstrap; /* Flux is told to start here, so it is a whole cluster */
    struct spots reach;
    const struct found_entry *joins; /* an entry that is surely of the same cluster, or NULL */
};

struct found_entries {
    struct found_entry **at;
    size_t len, cap;
};

/* A survey of the whole checkout gives its entries, in the order of their paths. `left_out` gets the paths of
 * what would be an entry, were it not switched off or archived. */
struct found_entries roots_find(struct survey *survey, struct strs *left_out);
/* For a path that the user names. */
struct found_entry *roots_describe(struct survey *survey, struct tree_file *file);
/* The files below an Argo CD entry that are not its own to apply: they belong to an Application in it. */
struct notes roots_applied_files(struct survey *survey, struct tree_file *entry);
/* The name in clusters/NAME, or a folder's such as prod or staging. Empty if the path has neither. */
struct str path_cluster_name(struct str path);
