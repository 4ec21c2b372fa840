/* Findings about rendering a repository. */
#pragma once

#include "base/finding.h"

extern const struct rule rule_not_examined, rule_chart_version, rule_program_missing, rule_entry_chosen,
    rule_not_applied;

extern const struct rule *const repo_rules[];
