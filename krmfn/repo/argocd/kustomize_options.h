/* What Argo CD does to a kustomization, with `kustomize edit`, before it builds it. */
#pragma once

#include "repo/task.h"

/* Builds the folder's kustomization with a source's `kustomize` settings, which may be NULL. */
void argocd_kustomize(struct task *task, struct tree_file *folder, const struct node *options);
