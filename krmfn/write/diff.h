/* A file's splices as a unified diff that `git apply` takes. It never shows a line of a Secret. */
#pragma once

#include "source/file.h"

void diff_file(struct buf *out, struct arena *arena, const struct file *file, bool is_coloured);
