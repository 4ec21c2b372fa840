#pragma once

#include "base/buf.h"

/* The page docs/reference/programs.md, made from the descriptors. */
void programs_reference(struct buf *out);
