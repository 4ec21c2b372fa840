/* The inputs of a ResourceSet: its own, and those of its Static providers. Any other provider asks a server.
 */
#pragma once

#include "repo/task.h"

#define FLUX_OPERATOR "fluxcd.controlplane.io"

/* A list with a map for each time that the templates are filled in. It is of no use if the task halts. */
const struct node *resource_set_inputs(struct task *task);
