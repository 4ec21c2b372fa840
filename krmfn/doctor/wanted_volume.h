/* A claim of a dump and a volume that it wants. */
#pragma once

#include "doctor/doctor.h"

struct wanted_volume {
    struct doctor *doctor;
    struct arena *arena;
    const struct object *claim, *volume;
};

static inline bool claim_is_pending(const struct object *claim)
{
    return object_is(claim, "Pending");
}

/* Reports what is wrong between the two, if anything, with its repair. */
void wanted_examine(const struct wanted_volume *wanted);

/* The terms that keep the pair apart, or NULL. */
const char *wanted_mismatch(const struct wanted_volume *wanted, bool has_ref);
/* The same for a claim that is made again, with these links. */
const char *wanted_misfit(const struct wanted_volume *wanted, unsigned links);
/* A claimRef for the claim. Without a uid it is a reservation. */
struct node *wanted_reference(const struct wanted_volume *wanted, struct str uid);
/* A sentence on whether the volume's data is at risk. It needs no claim. */
const char *wanted_risk(const struct wanted_volume *wanted);
struct finding *wanted_report_released(const struct wanted_volume *wanted);
struct finding *wanted_report_lost(const struct wanted_volume *wanted, const char *danger);
void wanted_offer_rebind(const struct wanted_volume *wanted, struct finding *fault);
