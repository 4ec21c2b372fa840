#pragma once

#include "change/compare.h"
#include "cli/run.h"

/* plan --script. Call it once the comparison's findings have been added, and before they are settled. */
void plan_script(struct run *run, const struct comparison *comparison);
