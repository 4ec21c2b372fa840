#include "cli/unprotected.h"

#include "appliers/applier.h"
#include "checks/check.h"
#include "cli/audit.h"
#include "policy/expendable.h"

extern const struct check check_unprotected;

static bool is_unprotected(const struct finding *finding)
{
    return finding->rule == &check_unprotected.rule && finding->severity > NOTICE;
}

void unprotected_mention(struct run *run, bool has_policy)
{
    const struct objects *claims = &run->scene.input->of[KIND_CLAIM];
    size_t count = 0;
    for (size_t i = 0; i < claims->len; i++)
        count += !applier_keeps(claims->at[i]->owner->applier, claims->at[i]) &&
                 !object_is_expendable(&run->policy, claims->at[i]);
    if (!count)
        return;
    findings_add(&run->findings, &check_unprotected.rule, NOTICE, NOWHERE, "%zu %s no keep marker, and %s",
                 count, count == 1 ? "claim has" : "claims have",
                 has_policy ? "the policy asks for markers on pinned claims only"
                            : "the checkout has no policy; fix --repo would write one")
        ->remedy = has_policy ? "To protect every claim, add protectClaims: all to the policy."
                              : "To see the edits that fix would make, add --set protectClaims=all.";
}

static struct key key_of(const struct subject *id)
{
    return KEY(id->kind, str_is(id->kind, "Namespace") ? STR("") : id->namespace, id->name);
}

static bool is_reported(const struct dict *reported, const struct claim_record *record)
{
    const struct subject *id = &record->item.id;
    return dict_find(reported, key_of(id)) ||
           dict_find(reported, KEY(STR("Namespace"), STR(""), id->namespace)) ||
           (record->maker && dict_find(reported, key_of(&record->maker->id)));
}

/* The finding outlives the input. */
static const struct subject *copy_of(struct arena *arena, const struct subject *id)
{
    struct subject copy = {str_copy(arena, id->kind), str_copy(arena, id->namespace),
                           str_copy(arena, id->name), STR("v1"), .waived = str_copy(arena, id->waived)};
    return arena_copy(arena, &copy, sizeof copy);
}

/* Markers cannot save every claim: a StatefulSet may be set to delete its own, for one. */
static void report_at_risk(struct run *run, const struct audit *audit)
{
    struct dict reported = {0};
    for (size_t i = 0; i < run->findings.all.len; i++)
        if (is_unprotected(run->findings.all.at[i]))
            dict_add(&run->arena, &reported, key_of(run->findings.all.at[i]->place.subject), NULL);
    for (size_t i = 0; i < audit->claims.len; i++) {
        const struct audited *claim = audit->claims.at[i];
        if (!audited_can_be_lost(claim) || claim->is_expendable || is_reported(&reported, claim->record))
            continue;
        struct place place = {claim->place.source, claim->place.offset,
                              copy_of(&run->arena, &claim->record->item.id)};
        findings_add(&run->findings, &check_unprotected.rule, WARNING, place,
                     "can still be deleted with its data at %s by %s",
                     claim->prune == DATA_LOST ? "a prune" : "an uninstall",
                     owner_title(&run->arena, claim->owner))
            ->remedy = str_format(&run->arena, "%s.", claim->remedy).ptr;
    }
}

void unprotected_report(struct run *run, const struct repo *edited)
{
    struct input input = {&run->files, run->rules, .reads_all = true};
    size_t before = run->findings.all.len;
    repo_read(edited, &input, ORIGIN_INPUT);
    input_assume_namespace(&input, run->policy.namespace);
    struct audit *audit = run_audit(run, snapshot_of(&input), edited);
    audit_examine(audit);
    run->findings.all.len = before;
    report_at_risk(run, audit);
    input_close(&input);
}

bool run_leaves_unprotected(const struct run *run)
{
    for (size_t i = 0; run->options.repo && i < run->findings.all.len; i++)
        if (is_unprotected(run->findings.all.at[i]))
            return true;
    return false;
}
