/* What harvest finds. Each descriptor is in the file that raises it. */
#pragma once

#include "base/finding.h"

extern const struct rule rule_not_harvested, rule_selector_dropped, rule_reservation_unfit,
    rule_credential_withheld;

extern const struct rule *const harvest_rules[];
