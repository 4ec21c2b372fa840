/* A hook is deleted before it is made again, whatever it is marked with. */
#include "checks/check.h"
#include "edit/appliers.h"

/* The claim of a chart's test holds nothing to keep. */
static bool is_only_for_tests(struct str phases)
{
    for (struct str phase; str_next_field(&phases, &phase);)
        if (!str_starts(phase, "test"))
            return false;
    return true;
}

static void check_object(const struct check_context *context, const struct object_state *state)
{
    const struct object *object = state->object;
    const char *marker = applier_hook(state_declared_applier(context->analysis, state), object).marker;
    const struct node *phases = marker ? object_annotation(object, marker) : NULL;
    if (marker && !is_only_for_tests(node_text(phases)))
        check_report(context, WARNING, object_place_at(object, phases),
                     "is a hook (%s: %.*s), and no keep marker protects a hook", marker,
                     SV(node_text(phases)));
}

static void check_claim(const struct check_context *context, const struct claim *claim)
{
    if (!claim->is_dropped)
        check_object(context, &claim->state);
}

const struct check check_hook_claim = {
    .rule = {.id = "hook-claim",
             .summary = "A claim, or a resource that would take claims along, is a Helm or Argo CD hook",
             .explanation =
                 "By default a hook is deleted each time before it runs, and a provisioned volume goes "
                 "with its claim. Helm runs an install hook again at a new install, and Argo CD at "
                 "every sync.",
             .remedy = "Remove the hook annotation, or mount a claim of your own with existingClaims."},
    .on_claim = check_claim,
    .on_resource = check_object,
};
