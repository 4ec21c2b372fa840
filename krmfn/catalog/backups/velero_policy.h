/* Velero's volume policies, which choose a method for each volume before any annotation or default does. */
#pragma once

#include "catalog/backups/tool.h"

/* The document in the ConfigMap, which may be NULL, or NULL. */
const struct node *velero_policies(const struct inquiry *inquiry, const struct object *config_map);
/* Sets the action of the first policy that matches the claim, or leaves `action` alone if none does. Returns
 * false if what is in sight does not tell. */
bool velero_policy_action(const struct inquiry *inquiry, const struct node *root, struct str *action);
