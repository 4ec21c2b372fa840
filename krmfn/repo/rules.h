/* Findings about rendering a repository. */
#pragma once

#include "base/finding.h"

/* The reason for a missing chart holds the command that fetches it, between these two. */
#define FETCH_HINT "; fetch it with: "
#define FETCH_HINT_END " -d charts"

extern const struct rule rule_not_examined, rule_chart_version, rule_program_missing, rule_entry_chosen,
    rule_not_applied;

extern const struct rule *const repo_rules[];
