/* Tells the user which parts of a repository were not examined. */
#pragma once

#include "repo/repo.h"

/* The warning not-examined for each unit that was not rendered. With `old`, a unit that was rendered on
 * neither side is reported only if the change can reach that unit, and so is each change that the two renders
 * cannot show. */
void repo_report_unexamined(const struct repo *repo, const struct repo *old, struct findings *findings);
