/* Every check. */
#pragma once

#include "checks/check.h"

/* The rule of the check at `index`, or NULL past the last. */
const struct rule *checks_rule(size_t index);
/* Call it once the edits are recorded. What the transforms said about them takes its place among the
 * findings. */
void checks_run(const struct analysis *analysis, const struct texts *unseen, struct findings *findings,
                const struct findings *about_edits);
void checks_run_on_changes(const struct comparison *comparison, struct findings *findings);
