/* Builds a kustomization that kustomize.h has staged. */
#pragma once

#include "repo/task.h"

/* Runs the job, and gives the unit its objects. */
void kustomize_run(struct task *task, struct job *job, struct tree_file *folder);
