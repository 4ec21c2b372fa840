/* Two slips that only a whole repository shows, since in a stream the other half may be applied elsewhere: a
 * new mount of a claim that nothing makes, and a new claim that nothing mounts. */
#pragma once

#include "change/compare.h"

void whole_repository_report(const struct comparison *comparison, struct findings *findings);
