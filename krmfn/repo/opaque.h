/* What claimpin cannot render is never examined, but a change of the files that it can read must still show
 * as a change of its inputs. Each of these says where those files are. */
#pragma once

#include "repo/task.h"

/* False for what no render reads unless it is told to: prose, pictures and the settings of other tools. */
bool opaque_may_be_input(const struct tree_file *file);
/* Counts a file or folder among the task's inputs, with all that its links and its "../" paths lead to. */
void opaque_digest_folder(struct task *task, struct tree_file *folder);
/* Counts all that may be an input in it, and follows nothing. */
void opaque_digest_manifests(struct task *task, struct tree_file *folder);
/* Counts what `path` may stand for from `root`. It may hold wildcards, templates and unknown values. */
void opaque_digest_path(struct task *task, struct tree_file *root, struct str path);
/* Whether a field of this name tends to name a folder of a source. */
bool opaque_is_path_key(struct str key);
/* Counts the folders that such fields below `node` may stand for. */
void opaque_digest_paths(struct task *task, const struct node *node);
/* For an applier that claimpin cannot render, such as k3s's HelmChart. */
void opaque_prepare(struct task *task);
