#include "migrate/rules.h"

const struct rule *const migrate_rules[] = {&rule_cannot_script, &rule_copy_needed, NULL};
