#include "checks/requests.h"

#include "base/closest.h"
#include "checks/check.h"
#include "edit/refusals.h"

extern const struct check check_change_unverified;

struct reporter {
    const struct comparison *comparison;
    struct findings *findings;
    size_t hints;
};

static const char *hint(struct reporter *reporter, struct str name, bool is_old)
{
    struct closest closest = {.wanted = name};
    size_t count = reporter->hints++ < CLOSEST_MAX_SEARCHES ? reporter->comparison->changes.len : 0;
    for (size_t i = 0; i < count; i++) {
        const struct change *change = reporter->comparison->changes.at[i];
        if (change->kind == KIND_CLAIM && !change->old == !is_old && !str_equal(change->id.name, name))
            closest_offer(&closest, change->id.name);
    }
    return closest_hint(reporter->findings->arena, &closest);
}

/* An entry outlives the change that it was written for, so it is no error. */
static void check_discard(struct reporter *reporter, const struct claim_name *name)
{
    const struct change *claim = comparison_discarded(reporter->comparison, name);
    const struct snapshot *live = reporter->comparison->sides.live;
    bool is_dumped = live && snapshot_find(live, KIND_CLAIM, name->namespace, name->name);
    if ((!claim || !claim->old) && !is_dumped &&
        !texts_have(&reporter->comparison->discarded_makers, name->name))
        findings_add(reporter->findings, &rule_unmatched, NOTICE, name->place,
                     "the discarded claim %.*s%s%.*s matches no claim, or several%s", SV(name->namespace),
                     name->namespace.len ? "/" : "", SV(name->name), hint(reporter, name->name, true))
            ->remedy = "Write it as NAMESPACE/NAME, or take it out once the claim is gone.";
}

static void check_move(struct reporter *reporter, const struct succession *move, bool has_old_claims)
{
    const struct change *from = comparison_claim(reporter->comparison, move->from.namespace, move->from.name);
    const struct change *to = comparison_claim(
        reporter->comparison, str_or(move->to.namespace, from ? from->id.namespace : STR("")), move->to.name);
    if (from && from->old && (from->named_successor || from->next || from->next_user))
        return;
    /* Before a first install, and once the data has moved, there is nothing to carry. */
    bool is_idle = !has_old_claims || (to && to->old);
    bool lacks_old = !from || !from->old;
    struct str name = lacks_old ? move->from.name : move->to.name;
    findings_add(reporter->findings, &rule_unmatched, is_idle ? NOTICE : ERROR, move->from.place,
                 "the move from %.*s to %.*s matches no %s claim %.*s%s", SV(move->from.name),
                 SV(move->to.name), lacks_old ? "old" : "new", SV(name), hint(reporter, name, lacks_old))
        ->remedy = "Correct the name, or take the entry out once the data has moved.";
}

/* Without the resource itself, a dump does not show whether the owner has applied it. */
static void report_unseen_resources(const struct comparison *comparison, struct findings *findings)
{
    struct texts namespaces = {0};
    const struct inventory *after = comparison->after;
    for (size_t i = 0; after && i < after->items.len; i++)
        if (after->items.at[i]->owner)
            texts_add(comparison->arena, &namespaces, after->items.at[i]->id.namespace);
    for (size_t i = 0; after && comparison->sides.owner_name.len && i < after->items.len; i++) {
        const struct item *item = after->items.at[i];
        if (item->kind == KIND_OTHER && !item->manifest && !item->live &&
            texts_have(&namespaces, item->id.namespace))
            findings_add(
                findings, &check_change_unverified.rule, NOTICE, (struct place){.subject = &item->id},
                "owns claims but is not in the dump, so it was not examined whether the change deletes it")
                ->remedy = "Add its kind to the dump, or pass --from.";
    }
}

void requests_report(const struct comparison *comparison, struct findings *findings)
{
    const struct sides *sides = &comparison->sides;
    struct reporter reporter = {comparison, findings};
    bool has_old_claims = false;
    bool has_new_claims = false;
    bool owns_any = false;
    bool has_match =
        false; /* an object of the manifests is in the dump, so the owner should have marked it */
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        bool is_claim = change->kind == KIND_CLAIM;
        has_old_claims |= is_claim && change->old;
        has_new_claims |= is_claim && change->action == ACTION_CREATE && !change->predecessors;
        owns_any |= change->is_owned;
        has_match |= change->live && change->next;
    }
    for (size_t i = 0; i < comparison->before->items.len; i++)
        owns_any |= comparison->before->items.at[i]->owner != NULL;
    for (size_t i = 0; i < sides->policy->discards.len; i++)
        check_discard(&reporter, &sides->policy->discards.at[i]);
    for (size_t i = 0; i < sides->policy->successions.len; i++)
        check_move(&reporter, sides->policy->successions.at[i], has_old_claims);
    if (sides->applied)
        return;
    report_unseen_resources(comparison, findings);
    if (!sides->owner_name.len)
        findings_add(findings, &check_change_unverified.rule,
                     sides->will_carry && has_new_claims ? WARNING : NOTICE, NOWHERE,
                     "deletions were not examined: a dump alone does not tell which objects the applier owns")
            ->remedy =
            !sides->owner.prunes
                ? "kubectl deletes nothing, but only --from shows a workload that is renamed."
                : "Pass --from or --from-git, or --owner with the name of the release, Kustomization or "
                  "Application.";
    else if (!owns_any)
        findings_add(findings, &rule_unmatched,
                     has_old_claims && has_match ? (sides->will_carry ? ERROR : WARNING) : NOTICE, NOWHERE,
                     "nothing in the dump belongs to --owner %.*s, so no deletion can be seen",
                     SV(sides->owner_name))
            ->remedy = "Check the name and --by, unless this is a first install.";
    else if (!snapshot_has(sides->live, KIND_NAMESPACE))
        findings_add(findings, &check_change_unverified.rule, NOTICE, NOWHERE,
                     "the dump has no Namespaces, so it was not examined whether the change deletes one")
            ->remedy = "Add ns to the kinds in the dump, or pass --from.";
}
