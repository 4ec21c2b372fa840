/* The folders of the checkout that a Kustomization, an Application or one of their generators points at. It
 * reads the text alone, so a variable or a template in a path stands for any name. */
#pragma once

#include "repo/files/tree.h"

struct target_folder {
    struct tree_file *folder;
    bool is_recursive; /* if it has no kustomization */
};

/* Set the first three fields. Each function adds to `found`. */
struct targets {
    struct arena *arena;
    struct tree_file *root;
    struct strs own_urls; /* of the checkout's remotes, as source_plain_url gives them */
    VEC(struct target_folder) found;
};

void targets_of_object(struct targets *targets, const struct node *root);
/* For a template, which is no YAML: what its lines `path: ...` name. `values` may fill those in, or is NULL.
 */
void targets_of_template(struct targets *targets, struct str text, const struct node *values);
/* The folder that the object tells Flux to start at, as `flux bootstrap` and the Flux Operator write it. */
void targets_of_bootstrap(struct targets *targets, const struct node *root);
