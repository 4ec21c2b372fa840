/* fix must not make a commit that plan then refuses. An edit that suits a new object, such as a pin or a
 * class, may be rejected on one that is applied already. */
#pragma once

#include "change/compare.h"
#include "fix/trace_edits.h"

/* Whether any edit does more than add a keep marker, which the cluster always takes. */
bool edits_may_be_rejected(const struct analysis *analysis);
/* The plans are those of the working tree without the edits and with them. An object whose edits add a
 * warning keeps only its markers, which outdates the analysis. */
void hold_rejected_edits(struct edit_trace *trace, const struct sides *unedited, const struct sides *edited);
