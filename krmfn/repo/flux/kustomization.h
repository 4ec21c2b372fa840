/* A Flux Kustomization, through `flux build`. */
#pragma once

#include "repo/task.h"

/* Sets the owner's ways from its manifest, and the function that renders it. */
void flux_prepare(struct task *task);
/* Builds a folder as the task's Kustomization would, or as a plain one if the task has no manifest. */
void flux_build(struct task *task, struct tree_file *root, struct tree_file *folder);
