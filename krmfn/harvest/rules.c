#include "harvest/rules.h"

const struct rule *const harvest_rules[] = {&rule_not_harvested, &rule_selector_dropped,
                                            &rule_reservation_unfit, &rule_credential_withheld, NULL};
