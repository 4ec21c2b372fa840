/* A gate that an old repository can adopt: a change fails on the hazards that it adds, never on those that
 * were there. */
#pragma once

#include "change/compare.h"
#include "cli/run.h"

/* Reports check's warnings on the new side, less those on the old, and the hazards that only a whole
 * repository shows. */
void hazards_report_added(struct run *run, const struct comparison *comparison);
