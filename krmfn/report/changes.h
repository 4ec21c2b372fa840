/* The summary of a comparison: a line for each object that something happens to, then the counts. */
#pragma once

#include "report/report.h"

struct comparison;

struct report_part changes_part(const struct comparison *comparison);
