/* What plan --script finds. Each descriptor is in the file that raises it. */
#pragma once

#include "base/finding.h"

extern const struct rule rule_cannot_script, rule_copy_needed;

extern const struct rule *const migrate_rules[];
