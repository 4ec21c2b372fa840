/* A keep marker may belong elsewhere than in its object's own document, or reach other objects from there. */
#pragma once

#include "fix/trace_edits.h"

/* Fills the trace's `own_edits` and `common_values` from its `states` and `builds`. */
void mark_places_find(struct edit_trace *trace);
