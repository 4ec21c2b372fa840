/* What a Flux ArtifactGenerator makes: a tree of files copied from its sources. */
#pragma once

#include "repo/task.h"

/* `roots` are those of the generator's sources, in their order. Some may be NULL. After a failure, the
 * artifact holds what could be copied. */
struct tree_file *artifact_make(struct task *task, const struct node *generator, struct str name,
                                const struct tree_files *roots);
