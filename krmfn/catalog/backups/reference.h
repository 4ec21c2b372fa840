#pragma once

#include "base/buf.h"

/* The page docs/reference/backups.md, from the descriptors. */
void backups_reference(struct buf *out);
