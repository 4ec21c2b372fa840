/* What source-controller packs of a source's files. A file that it leaves out is pruned like one that was
 * deleted, so sparseCheckout, ignore, .sourceignore and recurseSubmodules all count. */
#pragma once

#include "repo/task.h"

/* The folder that stands for `root` in the artifact. `spec` is that of the source, or NULL if the repository
 * does not define it. Returns NULL after failing. */
struct tree_file *packed_root(struct task *task, struct tree_file *root, const struct node *spec);
