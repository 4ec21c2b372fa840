/* An Argo CD ApplicationSet. Its objects are the Applications that its controller makes. */
#pragma once

#include "repo/task.h"

/* Sets the owner's ways from its manifest, and the function that renders it. */
void appset_prepare(struct task *task);
