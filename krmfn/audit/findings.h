/* An audit's rows at risk as findings, so that SARIF, --report and waivers work as for every command. */
#pragma once

#include "audit/audit.h"

extern const struct rule rule_claim_at_risk;

/* Adds a warning for each claim that can be lost, and for each part that was not examined. */
void audit_report(const struct audit *audit, struct findings *findings);
/* Call it once the findings are settled. It marks the claims whose warning was waived, and returns whether
 * none of those warnings is left. */
bool audit_note_waivers(struct audit *audit, const struct findings *findings);
