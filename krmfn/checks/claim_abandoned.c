/* The claim is safe, and the workload starts without it. */
#include "change/operated.h"
#include "checks/changes.h"

static void check_change(const struct check_context *context, const struct change *change)
{
    const char *advice =
        change->kind == KIND_CLAIM && !change->deletion ? advice_on_leaving(context, change) : NULL;
    bool is_cloned =
        change->relocations.len == 1 && change_is_cloned_to(change, change->relocations.at[0].claim);
    /* A Job may name a claim that nobody ever made. */
    bool is_hearsay = !change->applied && !change->live && !change->made.set && change->user &&
                      kind_is_task(change->user->kind);
    if (is_left_by_operator(change))
        check_report(context, loss_severity(change, WARNING), change->place, "%s, but %s",
                     describe_staying(change), describe_operated_leaving(context->arena, change))
            ->remedy = or_discard(
            context, change,
            "Keep the resource's name and its storage as they were, or copy the data to the new claim.");
    else if (advice)
        check_report(context, loss_severity(change, is_cloned || is_hearsay ? NOTICE : WARNING),
                     change->place, "%s, but %s", describe_staying(change),
                     describe_users(context->arena, change))
            ->remedy = or_discard(context, change, advice);
}

const struct check check_claim_abandoned = {
    .rule = {.id = "claim-abandoned",
             .summary = "A workload leaves its claim behind",
             .explanation = "The claim is not deleted, but what mounted it starts on another claim, on an "
                            "emptyDir or on nothing. A workload is followed to the one of the same name, "
                            "else to the only new one with the same selector or image. A mount is followed "
                            "to the one at the same path, else to the one of the same volume name.",
             .remedy = "Keep the workload on the claim, or use --carry-over."},
    .on_change = check_change,
};
