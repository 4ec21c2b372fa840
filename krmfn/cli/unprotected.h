/* What fix --repo and diff --repo say about the claims that their edits leave at risk. */
#pragma once

#include "cli/run.h"
#include "repo/repo.h"

/* A notice, for a run whose policy does not protect every claim. */
void unprotected_mention(struct run *run, bool has_policy);
/* A warning for each claim that audit would still fail in `edited`, unless the claim has one. */
void unprotected_report(struct run *run, const struct repo *edited);
/* Whether a warning or an error says that a claim of the repository has no protection. */
bool run_leaves_unprotected(const struct run *run);
