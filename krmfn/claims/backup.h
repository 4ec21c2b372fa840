/* What backs up each claim of an inventory. The catalog is indexed when the first question is asked. */
#pragma once

#include "catalog/backups/backups.h"
#include "claims/inventory.h"

/* Each claim is asked about once. */
const struct backup_answer *record_backup(const struct inventory *inventory,
                                          const struct claim_record *record);
struct backups *inventory_backups(const struct inventory *inventory);
/* Says that `after` is what a change leaves of `before`, so that what the change takes out of the manifests
 * does not count for `after` because the dump still has it. `owner_name` marks the applier's objects in the
 * dump, and may be empty. Call it before any question to `after`. */
void inventory_backups_follow(const struct inventory *after, const struct inventory *before,
                              struct str owner_name);
/* "; its backup is KIND/NAME", or "; it has no backup in sight". */
const char *record_describe_backup(const struct inventory *inventory, const struct claim_record *record);
