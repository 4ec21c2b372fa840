/* The states of a checkout as Git would deliver them: without the files that it ignores, and with each
 * submodule at the commit that is recorded for it. */
#pragma once

#include "repo/files/tree.h"

/* Returns NULL, with Git's complaint, if there is no such commit. */
struct tree *tree_of_commit(struct git *git, struct str ref, struct str *complaint);
/* What `git add -A` would record. Outside a checkout, that is every file. So it is if Git ignores `entry`
 * itself, since whoever names such a path means the files on disk. */
struct tree *tree_of_checkout(struct git *git, struct str entry);
