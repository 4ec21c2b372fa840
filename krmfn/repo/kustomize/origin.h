/* Finds a rendered object in the file that it came from, although its name may have changed on the way. */
#pragma once

#include "repo/repo.h"
#include "repo/run/stage.h"

/* The file's documents, or NULL with `problem` set. It is parsed once. */
const struct documents *written_documents(struct tree_file *file, const char **problem);
/* Sets `written`, `document` and `path`. */
void written_locate(struct rendered *object, struct tree_file *file);
/* The staged file that has a document of this kind and name, or NULL. */
struct tree_file *written_search(const struct staging *stage, const struct subject *id);
