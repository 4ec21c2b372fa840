#include "audit/findings.h"

#include "repo/rules.h"

const struct rule rule_claim_at_risk = {
    .id = "claim-at-risk",
    .summary = "A prune or an uninstall would delete a claim with its data",
    .explanation =
        "audit reports each claim whose PRUNE or UNINSTALL is LOST. Nothing is lost now, but the data goes "
        "as soon as the claim leaves the manifests, or its release or application is removed.",
    .remedy =
        "Run claimpin fix, which writes the keep markers, or list the claim under expendable in the policy.",
};

static bool is_at_risk(const struct audited *claim)
{
    return audited_can_be_lost(claim) && !claim->is_expendable;
}

void audit_report(const struct audit *audit, struct findings *findings)
{
    for (size_t i = 0; i < audit->claims.len; i++) {
        const struct audited *claim = audit->claims.at[i];
        if (!is_at_risk(claim))
            continue;
        const char *events = claim->prune != DATA_LOST       ? "an uninstall"
                             : claim->uninstall != DATA_LOST ? "a prune"
                                                             : "a prune or an uninstall";
        struct place place = {claim->place.source, claim->place.offset, &claim->record->item.id};
        findings_add(findings, &rule_claim_at_risk, WARNING, place,
                     "is deleted with its data at %s by %s%s%.*s", events,
                     owner_title(audit->arena, claim->owner),
                     claim->backup.len ? "; its backup is " : ", and has no backup", SV(claim->backup))
            ->remedy = str_format(audit->arena, "%s.", claim->remedy).ptr;
    }
    for (size_t i = 0; i < audit->unexamined.len; i++) {
        const struct unexamined *part = &audit->unexamined.at[i];
        struct place place = {part->place.source, part->place.offset,
                              part->place.subject ? part->place.subject : &part->id};
        findings_add(findings, &rule_not_examined, WARNING, place, "not examined: %s", part->reason);
    }
}

bool audit_note_waivers(struct audit *audit, const struct findings *findings)
{
    struct notes standing = {0};
    bool is_clear = true;
    for (size_t i = 0; i < findings->all.len; i++) {
        struct finding *finding = findings->all.at[i];
        if (finding->rule == &rule_claim_at_risk)
            notes_put(audit->arena, &standing, finding->place.subject, finding);
        is_clear &= finding->rule != &rule_claim_at_risk && finding->rule != &rule_not_examined;
    }
    for (size_t i = 0; i < audit->claims.len; i++) {
        struct audited *claim = audit->claims.at[i];
        claim->is_waived = is_at_risk(claim) && !notes_get(&standing, &claim->record->item.id);
    }
    return is_clear;
}
