/* A claim of a dump and a volume that it wants. */
#pragma once

#include "doctor/doctor.h"

struct tie {
    struct doctor *doctor;
    struct arena *arena;
    const struct object *claim, *volume;
};

static inline bool claim_is_pending(const struct object *claim)
{
    return object_is(claim, "Pending");
}

/* Reports what is wrong between the two, if anything, with its repair. */
void tie_examine(const struct tie *tie);

/* The terms that keep the pair apart, or NULL. */
const char *tie_mismatch(const struct tie *tie, bool has_ref);
/* The same for a claim that is made again, with these links. */
const char *tie_misfit(const struct tie *tie, unsigned links);
/* A claimRef for the claim. Without a uid it is a reservation. */
struct node *tie_reference(const struct tie *tie, struct str uid);
/* A sentence on whether the volume's data is at risk. It needs no claim. */
const char *tie_risk(const struct tie *tie);
struct finding *tie_report_released(const struct tie *tie);
struct finding *tie_report_lost(const struct tie *tie, const char *danger);
void tie_offer_rebind(const struct tie *tie, struct finding *fault);
