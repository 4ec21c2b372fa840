/* Stages every file that a kustomization can read. Flux lets kustomize read any file on the machine, so
 * this is what keeps a build inside the checkout, off the network under --offline, and away from plugins.
 * Whatever names a file is staged as claimpin read it, so that no second parser can read it otherwise. */
#pragma once

#include "repo/task.h"

/* The folder's kustomization file, or NULL. */
struct tree_file *kustomize_file(struct tree_file *folder);
/* A flat copy of it, or NULL after failing. */
struct node *kustomize_read(struct task *task, struct tree_file *file);
/* Stages `kustomization` as that of `folder`, with all that it names. Each object will tell its origin. */
void kustomize_stage(struct task *task, struct job *job, struct tree_file *folder,
                     struct node *kustomization);
/* Stages one more resource, base or component, as `who` names it from `folder`. */
void kustomize_stage_base(struct task *task, struct job *job, struct tree_file *folder, const char *who,
                          struct str path);
/* Where the job finds a file of the tree. */
struct str kustomize_path(struct arena *arena, const struct tree_file *file);
