/* The last word on a carry-over: its result must apply, and no workload may start without its data. */
#include "change/operated.h"
#include "checks/changes.h"
#include "checks/programs/events.h"

static void check_claim(const struct check_context *context, const struct change *claim)
{
    struct arena *arena = context->arena;
    const struct change *named = claim->named_successor;
    if (claim->candidates) {
        check_report(context, ERROR, claim->place, "has no certain successor: %s",
                     describe_users(arena, claim))
            ->remedy = or_discard(context, claim, advice_on_candidates(context, claim));
        return;
    }
    check_taken_volume(context, claim);
    if (is_left_by_operator(claim))
        check_report(context, ERROR, claim->place,
                     "is left behind by an object of a kind that claimpin does not edit: %s",
                     describe_operated_leaving(arena, claim))
            ->remedy = or_discard(context, claim, context->rule->remedy);
    else if (claim->custom_move)
        check_report(context, ERROR, claim->place,
                     "is left behind by an object of a kind that claimpin does not edit: %s",
                     describe_users(arena, claim))
            ->remedy = or_discard(context, claim, context->rule->remedy);
    for (size_t i = 0; i < claim->relocations.len; i++) {
        const struct relocation *relocation = &claim->relocations.at[i];
        /* Where the policy gives a claim another place in its pod, the old place does not count. */
        bool is_moved_on_purpose =
            claim->is_named_in_move && !named && claim->next_user == relocation->successor;
        if (relocation->type == ONTO_NOTHING || change_is_cloned_to(claim, relocation->claim) ||
            (relocation->type == ONTO_CLAIM && is_moved_on_purpose))
            continue;
        struct place place = relocation->successor->place;
        check_report(context, ERROR, place, "cannot stay on its data in %s: %s", change_path(arena, claim),
                     describe_relocation(arena, relocation))
            ->remedy = or_discard(context, claim,
                                  relocation->claim ? context->rule->remedy
                                                    : "Set the chart's values so that it mounts the claim as "
                                                      "before; claimpin plan --script tells of other ways.");
        return;
    }
    if (named && named->next_user && !change_is_cloned_to(claim, named))
        check_report(context, ERROR, named->next_user->place,
                     "cannot be put on the data in %s, as moves asks: it starts on the new %s",
                     change_path(arena, claim), change_path(arena, named))
            ->remedy = or_discard(context, claim, context->rule->remedy);
    else if (claim->deletion && claim->deletion != DELETED_BY_FORCE)
        check_report(context, ERROR, claim->place, "would still be deleted: %s",
                     describe_deletion(arena, claim))
            ->remedy = or_discard(
            context, claim,
            str_format(arena,
                       "%s If it has a successor, claimpin plan --live --script hands its volume over.",
                       advice_on_deletion(context, claim))
                .ptr);
}

static void check_change(const struct check_context *context, const struct change *change)
{
    if (!context->comparison->sides.is_carried)
        return;
    bool is_given_up = loss_severity(change, ERROR) != ERROR;
    if (change->is_ambiguous || change->is_twice)
        check_doubt(context, ERROR, change);
    else if ((change->deletion == DELETED_BY_FORCE || change_may_delete_claims(change) ||
              (change->ground && change->data == DATA_LOST)) &&
             !is_given_up)
        check_report(context, ERROR, change->place, "would still be deleted: %s",
                     describe_deletion(context->arena, change));
    else if (change->operated && change->operated->is_refused && change->operated->speaks_for_series &&
             !change->deletion)
        check_report(context, ERROR, change->place, "would still be rejected: %s",
                     describe_operated_edit(context->arena, change));
    else if (change_is_rejected(change) && !change->deletion)
        check_report(context, ERROR, change->place, "would still be rejected: %s",
                     describe_rejection(context->arena, change));
    if (change->kind == KIND_CLAIM && !is_given_up)
        check_claim(context, change);
    check_carried_data(context, change);
}

const struct check check_cannot_carry = {
    .rule = {.id = "cannot-carry",
             .summary = "No edit can carry the data through this change",
             .explanation = "After all that --carry-over can do, the cluster would still reject an object, "
                            "delete a claim, or start a workload without its data. Examples are a renamed "
                            "StatefulSet with several replicas, a new namespace, another subPath, and a "
                            "claim whose successor is not certain. No manifests are written.",
             .remedy = "Keep the old names and values in the chart, or move the data with the steps that "
                       "claimpin plan --live --script prints."},
    .on_change = check_change,
};
