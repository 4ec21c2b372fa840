/* An Argo CD Application: a folder of manifests, a kustomization or a chart, from one source or several. */
#pragma once

#include "repo/task.h"

/* Sets the owner's ways from its manifest, and the function that renders it. */
void argocd_prepare(struct task *task);
/* Renders a folder as an Application with this source would. */
void argocd_build(struct task *task, struct tree_file *root, struct tree_file *folder,
                  const struct node *source);
/* Takes the manifests of a folder and of those below it as they stand, but for the files in `left_out`. */
void argocd_read_folder(struct task *task, struct tree_file *folder, struct notes left_out);
