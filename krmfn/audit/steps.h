/* What the files of this folder share. The steps are in the order in which they run. */
#pragma once

#include "audit/audit.h"

void audit_judge_rebuilds(struct audit *audit);
void audit_judge_deletions(struct audit *audit);

/* The steps that remove every one of these causes, as a sentence. Either may be NULL. */
const char *remedy_against(struct arena *arena, const struct inventory *inventory, const struct cause *prune,
                           const struct cause *uninstall);

/* Each borrows the text. `claim` may be NULL. */
void audit_remedy(struct audit *audit, const struct audited *claim, const char *text);
void audit_assume(struct audit *audit, const struct audited *claim, const char *text);
