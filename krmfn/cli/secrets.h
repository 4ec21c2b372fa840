/* No report shows a value of --var or of a Secret. Names, namespaces, sizes and classes are what a report is
 * about, so they stay, and so do the paths of files and claimpin's own words. */
#pragma once

#include "cli/run.h"

void run_mask_secrets(const struct run *run, struct buf *report);
