/* What doctor finds. Each descriptor is in the file that raises it. */
#pragma once

#include "base/finding.h"

/* Faults: something is broken. */
extern const struct rule rule_claim_lost, rule_volume_released, rule_claim_pending, rule_node_gone,
    rule_volume_stuck, rule_claim_terminating, rule_volume_terminating, rule_volume_replaced;
/* What looks like a fault, and proves none. */
extern const struct rule rule_kind_missing, rule_object_unseen, rule_node_not_ready, rule_volume_unreachable,
    rule_volume_idle, rule_affinity_ignored;

extern const struct rule *const doctor_rules[];
