/* What the user said about a change, and that matches nothing in it. */
#pragma once

#include "change/compare.h"

/* For --discard, --owner and the policy's moves. */
void requests_report(const struct comparison *comparison, struct findings *findings);
