/* What claimpin cannot see, it does not call safe. */
#include "change/operated.h"
#include "checks/changes.h"

static void check_fields(const struct check_context *context, const struct change *change,
                         const struct field_changes *fields)
{
    for (size_t i = 0; i < fields->len; i++) {
        if (fields->at[i].verdict != FIELD_UNVERIFIED || is_strategy_likely_rejected(change, &fields->at[i]))
            continue;
        struct finding *finding =
            check_report(context, NOTICE, change->place, "%s, which the cluster may reject",
                         describe_field(context->arena, change, &fields->at[i]));
        finding->pattern = finding->message; /* no field is folded away as a repeat */
        if (text_is_unknown(node_text(fields->at[i].old)) || text_is_unknown(node_text(fields->at[i].new)))
            finding->remedy = "Substitute the variables first, as plan --repo does.";
        else if (change->live)
            finding->remedy = "The dump does not tell. Apply it with --dry-run=server to find out.";
    }
}

/* One application may simply go while another comes. */
static void check_stranger(const struct check_context *context, const struct change *claim)
{
    struct arena *arena = context->arena;
    if (!claim->stranger || claim->deletion || loss_severity(claim, WARNING) != WARNING)
        return;
    check_report(context, context->comparison->sides.is_carried ? WARNING : NOTICE, claim->place,
                 "has no successor: %s goes, and %s, which starts on the new %s, has no label or image in "
                 "common with it",
                 change_title(arena, claim->user), change_title(arena, claim->stranger->next_user),
                 change_path(arena, claim->stranger))
        ->remedy = "If a new workload does take its place, name this claim's successor under moves.";
}

static void check_unseen_claims(const struct check_context *context, const struct change *change)
{
    const struct sides *sides = &context->comparison->sides;
    if (change->unseen.type == UNSEEN_OF_OPERATOR && !change->deletion)
        check_report(context, loss_severity(change, WARNING), change->place,
                     "changes its storage, which is not examined: %s", change->unseen.reason)
            ->remedy = "Look up what its operator does to claims that exist. If the change is safe, pass "
                       "--discard with the resource's name.";
    if (change->unseen.type == UNSEEN_OF_APPLIER && change->deletion)
        check_report(context, NOTICE, change->place,
                     "is deleted, and may take the claims that it applies along: %s",
                     describe_deletion(context->arena, change))
            ->remedy = change->unseen.can_be_rendered ? "claimpin plan --repo renders it, and sees them."
                                                      : "Run claimpin plan on what it applies.";
    if (change->unseen.type == UNSEEN_OF_DEFINITION && change->deletion)
        check_report(context, NOTICE, change->place,
                     "is deleted, and with it every resource of its kind, whose claims may not be in sight");
    if (change->kind != KIND_NAMESPACE || !change->deletion || sides->live)
        return;
    bool hides = sides->unseen && texts_have(sides->unseen, change->id.name);
    check_report(
        context, hides ? loss_severity(change, WARNING) : NOTICE, change->place, "is deleted, and with it %s",
        hides ? "the claims of a part that was not examined" : "any claim that others have put there");
}

static void check_change(const struct check_context *context, const struct change *change)
{
    const struct sides *sides = &context->comparison->sides;
    if (sides->only_updates)
        return;
    check_fields(context, change, &change->fields);
    if (change->operated && change->operated->speaks_for_series)
        check_fields(context, change, &change->operated->fields);
    check_stranger(context, change);
    if ((change->is_ambiguous || change->is_twice) && !sides->is_carried)
        check_doubt(context, WARNING, change);
    else if (change->is_undumped && change->kind == KIND_CLAIM)
        check_report(context, NOTICE, change->place,
                     "counts as gone, but the dump has nothing from its namespace")
            ->remedy = "Check that the dump is of the right cluster, and was taken with -A.";
    if (change->doubt)
        check_report(context, loss_severity(change, WARNING), change->place, "stays only if %s",
                     change->doubt)
            ->remedy = or_discard(context, change,
                                  "Give the claim a keep marker in the cluster first, or pass the applier's "
                                  "own manifests with --with.");
    check_unseen_claims(context, change);
}

const struct check check_change_unverified = {
    .rule = {.id = "change-unverified",
             .summary = "Only the cluster can tell what this change does",
             .explanation = "It depends on the default class, on whether a class can expand, on the volume "
                            "that a claim got, on a variable, or on objects that are not in the manifests. "
                            "It is a notice, and a warning for an object that could not be compared at all.",
             .remedy = "Pass a dump of the cluster, or a lock file, with --live."},
    .on_change = check_change,
};
