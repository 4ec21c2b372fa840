/* A StatefulSet's retention policy deletes claims, whatever the appliers are told to keep. */
#include "checks/check.h"
#include "claims/inventory.h"

static const char *deleting_field(const struct check_context *context, const struct object *set)
{
    for (const char *const *when = KEYS("whenDeleted", "whenScaled"); *when; when++)
        if (set_deletes_claims(context->policy, set, *when))
            return *when;
    return NULL;
}

static void check_claim(const struct check_context *context, const struct claim *claim)
{
    const char *field = claim->set && claim->pair ? deleting_field(context, claim->set->state.object) : NULL;
    if (field)
        check_report(context, WARNING, object_place(claim->set->state.object),
                     "has %s: Delete, and so deletes the pinned claim %.*s", field,
                     SV(claim->state.object->id.name));
}

static void check_template_pins(const struct check_context *context, const struct workload *set)
{
    const char *field = set->template_pins ? deleting_field(context, set->state.object) : NULL;
    if (field)
        check_report(context, WARNING, object_place(set->state.object),
                     "has %s: Delete, and so deletes the claims of its pinned template %.*s", field,
                     SV(set->template_pins->pin->template));
}

const struct check check_set_deletes_claim = {
    .rule = {.id = "set-deletes-claim",
             .summary = "A StatefulSet's retention policy deletes a pinned claim",
             .explanation =
                 "With persistentVolumeClaimRetentionPolicy Delete, the StatefulSet controller deletes its "
                 "claims, whatever Helm and Flux are told to keep. The PV is then Released.",
             .remedy = "Set whenDeleted and whenScaled to Retain."},
    .on_claim = check_claim,
    .on_workload = check_template_pins,
};
