/* Whether a second render shows the edits and nothing else. A patch may undo one, or fail on what it left. */
#pragma once

#include "fix/trace_edits.h"

/* Reports each way in which the unit, as it is in `after`, differs from what the analysis meant it to be. */
bool confirm_unit(const struct edit_trace *trace, const struct unit *unit, const struct repo *after,
                  struct findings *findings);
/* Reports each created claim that `after` lacks. */
bool confirm_created(const struct edit_trace *trace, const struct repo *after, struct findings *findings);
