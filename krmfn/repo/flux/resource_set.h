/* A ResourceSet of the Flux Operator: templates of objects, filled in once for each of its inputs. */
#pragma once

#include "repo/task.h"

/* Sets the owner's ways from its manifest, and the function that renders it. */
void resource_set_prepare(struct task *task);
