/* The files of a checkout in which its clusters may be described. */
#pragma once

#include "repo/files/tree.h"

/* The YAML files below `folder`, read, in the order of their paths. Hidden folders are left out, and so is a
 * file that cannot be read. */
struct tree_files manifest_files(struct arena *arena, struct tree_file *folder);
/* Whether a folder on the path has a name such as archive, docs or examples. */
bool path_is_shelved(struct str path);
