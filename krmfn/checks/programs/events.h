/* What the checks on programs share. */
#pragma once

#include "change/data_events.h"
#include "checks/check.h"
#include "claims/program_files.h"

/* Reports a change's events of one topic under the rule that is running. */
void check_data_events(const struct check_context *context, const struct change *change,
                       enum data_topic topic);
/* For cannot-carry: reports the events after which a program is on files that it cannot read, or beside them.
 */
void check_carried_data(const struct check_context *context, const struct change *change);

/* The containers of a workload that keeps running and has a claim. None for any other, and in the plain
 * filter, which does not read whole containers. */
struct containers check_containers(const struct check_context *context, struct arena *scratch,
                                   const struct workload *workload);
/* The name of the claim behind a mount, or of its claim template. */
struct str check_claim_name(const struct container *container, const struct container_mount *mount);
