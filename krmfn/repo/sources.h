/* Which files a source stands for: the checkout, one of its commits, a folder from --source, or an artifact
 * made of those. Nothing is cloned. */
#pragma once

#include "repo/own_source.h"

/* The root of what a Flux sourceRef names. If the task halts, it is NULL or the files that the source may
 * have. */
struct tree_file *source_of_flux(struct task *task, const struct node *reference, struct str namespace);
/* The same for a source of an Argo CD Application. */
struct tree_file *source_of_argo(struct task *task, const struct node *source);
/* The folder that --source gives for it, or NULL. */
struct tree_file *source_given(struct task *task, struct given_source source);
/* A path from a source's root, read; or NULL after failing. */
struct tree_file *source_read(struct task *task, struct tree_file *root, const char *who, struct str path);

/* A folder as it is on disk now, whichever state is being rendered. */
struct tree_file *source_folder_on_disk(struct graph *graph, const char *path);
