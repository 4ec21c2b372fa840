/* What the checks on a change share. */
#pragma once

#include "change/describe.h"
#include "checks/check.h"

typedef const char *field_advice(const struct check_context *context, const struct change *change,
                                 const struct field_change *field);

/* Reports each rejected field for which `advice` has a way forward. Where force deletes a claim instead, that
 * is the finding. */
void check_rejections(const struct check_context *context, const struct change *change,
                      enum severity severity, field_advice *advice);
/* Reports an edit of an operator's resource that its claims cannot follow: of the size, or of anything else.
 */
void check_operated_edit(const struct check_context *context, const struct change *claim, bool of_size);
/* Whether an operator goes on without the claim, which holds what it had. */
bool is_left_by_operator(const struct change *claim);
/* Reports an object that `is_ambiguous` or `is_twice`. */
void check_doubt(const struct check_context *context, enum severity severity, const struct change *change);
/* `severity`, unless the claim is discarded, is expendable or never held data. */
enum severity loss_severity(const struct change *claim, enum severity severity);
/* Ends a remedy with the way to give the claim up. */
const char *or_discard(const struct check_context *context, const struct change *claim, const char *remedy);
/* The entries of moves to choose from, for a claim that has `candidates`. */
const char *advice_on_candidates(const struct check_context *context, const struct change *claim);
/* How to keep a workload on a claim that it would leave, or NULL if it leaves none. */
const char *advice_on_leaving(const struct check_context *context, const struct change *claim);
/* Flux runs no filter. Adds the command for a HelmRelease to each remedy that names --carry-over, from the
 * finding `first` on. */
void advise_for_release(const struct check_context *context, const struct change *change, size_t first);
/* How to prevent the deletion of a claim, unless it is by force. */
const char *advice_on_deletion(const struct check_context *context, const struct change *claim);
/* Reports a claim that stays, while the claimRef of its volume comes to name another. */
void check_taken_volume(const struct check_context *context, const struct change *claim);
/* A dump alone does not tell who wrote a rollingUpdate, but few manifests write the server's own values. */
bool is_strategy_likely_rejected(const struct change *change, const struct field_change *field);
