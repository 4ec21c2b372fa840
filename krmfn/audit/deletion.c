/* A prune and an uninstall as events. In both, the manifests are applied once more first, so that hooks run
 * and their settings arrive. */
#include "audit/steps.h"

static struct happening applied_again(const struct item *item)
{
    return (struct happening){.next = item->owner ? item->manifest : NULL,
                              .next_owner = item->owner,
                              .hook_event = "",
                              .now = item->stands_for};
}

/* Each claim and each maker leaves the manifests. No claim depends on another, so one event serves them all.
 * A claim also leaves when its maker is scaled down. */
static struct happening pruned(const void *context, const struct item *item)
{
    struct happening happening = applied_again(item);
    happening.leaves = item->kind == KIND_CLAIM || notes_get(context, item);
    const struct claim_record *claim = record_of(item);
    const struct claim_end *scaled = claim && claim->made ? &claim->made->on_scale_down : NULL;
    /* Where no setting changes that, scaling down is simply how the operator is told to give a claim up. */
    if (scaled && scaled->keep_by && !scaled->spares_data)
        happening.end = scaled;
    happening.is_scaled_away = claim && (claim->template.len || happening.end);
    return happening;
}

/* A release or an application is also removed by deleting one of its parents. The topmost does not count:
 * that would be the end of the cluster. */
static struct happening uninstalled(const void *context, const struct item *item)
{
    struct happening happening = applied_again(item);
    for (const struct owner *own = context; own && item->stands_for; own = own->parent)
        happening.is_deleted |= own == item->stands_for && (own == context || own->parent);
    return happening;
}

struct judge {
    struct audit *audit;
    struct notes makers;
    struct event prune;
    struct notes uninstalls; /* from an owner to its event */
};

static struct fate fate_at_uninstall(struct judge *judge, const struct claim_record *record,
                                     const struct owner *owner)
{
    struct arena *arena = judge->audit->arena;
    struct event *event = notes_get(&judge->uninstalls, owner);
    if (!event) {
        event =
            arena_copy(arena, &(struct event){judge->audit->inventory, uninstalled, owner}, sizeof *event);
        notes_put(arena, &judge->uninstalls, owner, event);
    }
    return fate_of(event, record);
}

static void note_fate(struct audit *audit, struct audited *claim, struct fate fate)
{
    const char *assumption = fate.cause ? cause_assumption(fate.cause) : fate.assumption;
    const struct claim_record *record = claim->record;
    bool is_retained = record->volume ? supply_retains(record->volume->object)
                                      : record->class && supply_retains(record->class->object);
    if (assumption && (fate.data == DATA_LOST || !is_retained))
        audit_assume(audit, claim, assumption);
}

static void judge_claim(struct judge *judge, struct audited *claim)
{
    const struct claim_record *record = claim->record;
    struct fate prune = fate_of(&judge->prune, record);
    struct fate uninstall = {0};
    const struct item *holder = record->item.owner ? &record->item : record->maker;
    for (const struct item *own = holder; own && !uninstall.cause; own = own->twin)
        uninstall = fate_at_uninstall(judge, record, own->owner);
    claim->prune = prune.data;
    claim->uninstall = uninstall.data;
    note_fate(judge->audit, claim, prune);
    note_fate(judge->audit, claim, uninstall);
    const struct cause *first = prune.cause ? prune.cause : uninstall.cause;
    if (first && first->by && first->item->kind == KIND_CLAIM && first->item->owner) {
        claim->owner = first->item->owner;
        claim->place = first->item->place;
    }
    if (!audited_can_be_lost(claim))
        return;
    claim->remedy =
        remedy_against(judge->audit->arena, judge->audit->inventory, prune.cause, uninstall.cause);
    if (!claim->is_expendable)
        audit_remedy(judge->audit, claim, claim->remedy);
}

void audit_judge_deletions(struct audit *audit)
{
    struct judge judge = {audit};
    judge.prune = (struct event){audit->inventory, pruned, &judge.makers};
    for (size_t i = 0; i < audit->claims.len; i++)
        for (const struct item *maker = audit->claims.at[i]->record->maker;
             maker && !notes_get(&judge.makers, maker); maker = maker->twin)
            notes_put(audit->arena, &judge.makers, maker, audit->claims.at[i]);
    for (size_t i = 0; i < audit->claims.len; i++)
        judge_claim(&judge, audit->claims.at[i]);
}
