/* A Flux HelmRelease: `helm template`, and then its postRenderers through kustomize. */
#pragma once

#include "repo/task.h"

/* Sets the owner's ways from its manifest, and the function that renders it. */
void helmrelease_prepare(struct task *task);
