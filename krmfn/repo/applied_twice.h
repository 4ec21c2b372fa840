/* A claim that two units apply belongs to whichever did so last, and that one deletes it when it lets go. A
 * comparison knows only the first of them. */
#pragma once

#include "repo/repo.h"

/* The warning not-examined for each later unit that lets go of such a claim. */
void applied_twice_report(const struct repo *now, const struct repo *old, struct findings *findings);
