/* What backs up each claim of an inventory. The catalog is indexed when the first question is asked. */
#pragma once

#include "catalog/backups/backups.h"
#include "claims/inventory.h"

/* Each claim is asked about once. */
const struct backup_answer *record_backup(const struct inventory *inventory,
                                          const struct claim_record *record);
/* The same for a claim of which only the name is known. */
struct backup_answer unseen_claim_backup(const struct inventory *inventory, const struct owner *owner,
                                         struct subject id);
struct backups *inventory_backups(const struct inventory *inventory);
/* Says that `after` is what a change leaves of `before`, so that what the change takes out of the manifests
 * does not count for `after` because the dump still has it. `owner_name` marks the applier's objects in the
 * dump, and may be empty. `swept` has the kind, namespace and name of each object that goes although its
 * manifest stays. Call it before any question to `after`. */
void inventory_backups_follow(const struct inventory *after, const struct inventory *before,
                              struct str owner_name, const struct dict *swept);
/* "; its backup is KIND/NAME", or "; it has no backup in sight". */
const char *record_describe_backup(const struct inventory *inventory, const struct claim_record *record);
