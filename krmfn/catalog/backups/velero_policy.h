/* Velero's volume policies, which choose a method for each volume before any annotation or default does. */
#pragma once

#include "catalog/backups/tool.h"

/* Sets the action of the first policy that matches the claim, or leaves `action` alone if none does. Returns
 * false if what is in sight does not tell. */
bool velero_policy_action(const struct inquiry *inquiry, const struct object *config_map, struct str *action);
