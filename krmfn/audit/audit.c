/* The order of an audit's steps: which claims get a row, what is not examined, and what is assumed
 * throughout. */
#include "audit/steps.h"

static void skip(struct audit *audit, const struct item *item, const char *reason)
{
    VEC_PUSH(audit->arena, audit->unexamined, (struct unexamined){item->id, reason, item->place});
}

static void list_maker(struct audit *audit, const struct item *item, const struct notes *with_claims)
{
    struct unseen_claims unseen = resource_unseen_claims(audit->arena, item);
    if (item->is_cut)
        skip(audit, item,
             str_format(audit->arena,
                        "its claims pass the limit of %d for each template and %d from all templates",
                        MAX_ORDINALS, MAX_TEMPLATE_CLAIMS)
                 .ptr);
    else if (item->gap || (unseen.type == UNSEEN_OF_APPLIER && !repo_unit(audit->repo, &item->id)))
        skip(audit, item, unseen.reason);
    else if (unseen.type == UNSEEN_OF_OPERATOR && !notes_get(with_claims, item))
        skip(audit, item,
             str_format(audit->arena, "%s; %s", unseen.reason,
                        snapshot_has(audit->inventory->stock.live, KIND_CLAIM)
                            ? "it owns no claim in the dump"
                            : "--live shows the claims that it owns")
                 .ptr);
}

static void note_assumptions(struct audit *audit, const struct audited *claim)
{
    const struct claim_record *record = claim->record;
    const struct object *written =
        record->item.manifest || !record->maker ? record->item.manifest : record->maker->manifest;
    if (!applier_is_known(claim->owner->applier))
        audit_assume(audit, NULL,
                     "--by names no applier, so each answer is the worst of Helm, Flux, Argo CD and kubectl");
    if (written && written->overlays)
        audit_assume(audit, NULL,
                     "the files are applied as they stand; to count what kustomizations change, pipe a build "
                     "in or use --repo");
    if (record->item.live && written && !written->id.namespace.len)
        audit_assume(audit, claim, "the dump's claim of this name is the same one; -n gives the namespace");
    if (record->maker && record->maker->doubt && !record->item.manifest)
        audit_assume(audit, claim, record->maker->doubt);
    if (record->assumption)
        audit_assume(audit, claim, record->assumption);
}

static void list_claims(struct audit *audit)
{
    const struct inventory *inventory = audit->inventory;
    struct notes with_claims = {0};
    for (size_t i = 0; i < inventory->claims.len; i++) {
        const struct claim_record *record = inventory->claims.at[i];
        if (!record_owner(record) || (record->maker && record->maker->is_cut && !record->item.manifest))
            continue;
        struct audited *claim = NEW(audit->arena, struct audited);
        *claim = (struct audited){record, record_owner(record), record->item.place,
                                  .is_expendable = record_is_expendable(inventory, record)};
        VEC_PUSH(audit->arena, audit->claims, claim);
        note_assumptions(audit, claim);
        if (record->maker)
            notes_add(audit->arena, &with_claims, record->maker, claim);
    }
    for (size_t i = 0; i < inventory->items.len; i++)
        if (inventory->items.at[i]->owner)
            list_maker(audit, inventory->items.at[i], &with_claims);
    for (size_t i = 0; i < inventory->unmade.len; i++) {
        const struct custom_mount *mount = &inventory->unmade.at[i];
        audit_assume(
            audit, NULL,
            str_format(audit->arena,
                       "%.*s%s%.*s is looked after elsewhere: it is mounted here, but nothing here makes it",
                       SV(mount->namespace), mount->namespace.len ? "/" : "", SV(mount->claim))
                .ptr);
    }
}

void audit_examine(struct audit *audit)
{
    for (size_t i = 0; i < audit->repo->unexamined.len; i++) {
        const struct unit *unit = audit->repo->unexamined.at[i];
        VEC_PUSH(audit->arena, audit->unexamined,
                 (struct unexamined){unit->owner.id, unit->unexamined, unit->owner.place});
    }
    list_claims(audit);
    audit_judge_rebuilds(audit);
    audit_judge_deletions(audit);
    for (size_t i = 0; i < audit->claims.len; i++)
        if (audit->claims.at[i]->rebuild_remedy && !audit->claims.at[i]->is_expendable)
            audit_remedy(audit, audit->claims.at[i], audit->claims.at[i]->rebuild_remedy);
}
