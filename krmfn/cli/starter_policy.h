/* The policy that `claimpin init` prints. Every entry is commented out: a suggestion is only a guess, and
 * a wrong pin cannot be taken back. */
#pragma once

#include "edit/analysis.h"

void starter_write(struct buf *out, const struct analysis *analysis);
