/* Whether two states differ only in what cannot matter to a claim, to its backup or to the program on it. The
 * tables list what is harmless, so whatever claimpin does not know counts as storage. */
#pragma once

#include "repo/repo.h"

bool harmless_change(struct arena *arena, const struct repo *old, const struct repo *now);
