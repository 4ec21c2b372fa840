#include "claims/fate.h"

#include "claims/inventory_steps.h"
#include "kube/names.h"
#include "kube/workload.h"

/* The answer for one item. While it is open, the item counts as staying. If it then turns out to be deleted,
 * the event starts a new round, in which whatever stayed is judged again. */
struct verdict_on_item {
    struct cause *first, *last;
    const char *assumption;
    bool is_doubtful;
    bool is_open, was_asked_while_open;
    size_t round;
};

struct judge {
    struct event *event;
    struct verdict_on_item *verdict;
};

static const struct verdict_on_item *judge_item(struct event *event, const struct item *item);

static struct happening happening_to(const struct event *event, const struct item *item)
{
    return event->happening(event->context, item);
}

static void add_cause(const struct judge *judge, struct cause draft)
{
    struct cause *cause = arena_copy(judge->event->inventory->arena, &draft, sizeof draft);
    if (judge->verdict->last)
        judge->verdict->last->also = cause;
    else
        judge->verdict->first = cause;
    judge->verdict->last = cause;
}

static void add_ruling(const struct judge *judge, struct ruling ruling, struct cause draft)
{
    draft.assumption = ruling.assumption ? ruling.assumption : draft.assumption;
    if (ruling.deletes)
        add_cause(judge, draft);
    else if (ruling.assumption)
        judge->verdict->assumption = ruling.assumption;
}

/* The cause of an item that this one depends on. If that item stays, its assumption holds for this one too.
 */
static const struct cause *follow(const struct judge *judge, const struct item *other)
{
    const struct verdict_on_item *verdict = judge_item(judge->event, other);
    if (!judge->verdict->assumption)
        judge->verdict->assumption = verdict->assumption;
    return verdict->is_open ? NULL : verdict->first;
}

static const struct item *item_of_owner(struct event *event, const struct owner *owner)
{
    struct arena *arena = event->inventory->arena;
    struct item *item = notes_get(&event->owner_items, owner);
    if (item)
        return item;
    const struct object *manifest =
        owner->root ? object_new(arena, owner->root, owner->id.api_version, owner->id.kind) : NULL;
    item = NEW(arena, struct item);
    *item = (struct item){owner->id,          KIND_OTHER,         owner->place,
                          manifest,           .object = manifest, .owner = manifest ? owner->parent : NULL,
                          .stands_for = owner};
    notes_put(arena, &event->owner_items, owner, item);
    return item;
}

static bool are_apart(const struct inventory *inventory, const struct item *a, const struct item *b)
{
    const struct owner *own = record_of(a) ? record_owner(record_of(a)) : a->owner;
    return inventory->stock.are_apart && inventory->stock.are_apart(own, b->owner);
}

static void judge_namespace(const struct judge *judge, const struct item *item)
{
    const struct inventory *inventory = judge->event->inventory;
    struct str name = item->id.namespace;
    if (!item_is_namespaced(item) || (!name.len && item->stands_for))
        return;
    const struct link *link = name.len ? inventory_named(inventory, STR("Namespace"), STR(""), name)
                                       : &(struct link){&judge->event->any_namespace};
    for (; link; link = link->next) {
        const struct cause *from = deletion_of(judge->event, link->value);
        while (from && are_apart(inventory, item, from->item))
            from = from->also;
        if (!from)
            continue;
        add_cause(judge,
                  (struct cause){
                      DELETED_WITH_NAMESPACE, item, .from = from,
                      .assumption =
                          name.len ? NULL : "it is in a Namespace that the input holds; pass -n to be sure"});
        return;
    }
}

static void judge_any_namespace(const struct judge *judge)
{
    for (const struct link *link = judge->event->inventory->namespaces; link && !judge->verdict->first;
         link = link->next)
        judge->verdict->first = (struct cause *)deletion_of(judge->event, link->value);
}

static void judge_definition(const struct judge *judge, const struct item *item)
{
    const struct item *definition =
        dict_get(&judge->event->inventory->definitions, KEY(api_group(item->id.api_version), item->id.kind));
    const struct cause *from = definition && item->id.kind.len ? deletion_of(judge->event, definition) : NULL;
    if (from && !are_apart(judge->event->inventory, item, from->item))
        add_cause(judge, (struct cause){DELETED_WITH_DEFINITION, item, .from = from});
}

static enum propagation propagation_of(const struct cause *cause)
{
    const struct applier_rules *rules = cause->by ? applier_rules(cause->by->applier) : NULL;
    if (!rules || !rules->propagation ||
        (cause->how != DELETED_BY_PRUNE && cause->how != DELETED_BY_UNINSTALL))
        return PROPAGATION_BACKGROUND;
    return rules->propagation(cause->by, cause->how == DELETED_BY_PRUNE ? REMOVAL_PRUNE : REMOVAL_UNINSTALL);
}

/* The first cause after which the garbage collector deletes what the object owns. */
static const struct cause *first_cascading(const struct cause *cause)
{
    while (cause && propagation_of(cause) == PROPAGATION_ORPHAN)
        cause = cause->also;
    return cause;
}

/* The worse of the cluster's setting and of one that is being applied. */
static bool set_says_delete(const struct event *event, const struct item *set, const char *when)
{
    const struct policy *policy = event->inventory->stock.policy;
    for (; set; set = set->twin) {
        const struct object *next = happening_to(event, set).next;
        if (set_deletes_claims(policy, set->object, when) || (next && set_deletes_claims(policy, next, when)))
            return true;
    }
    return false;
}

static void judge_set(const struct judge *judge, const struct claim_record *claim)
{
    const struct inventory *inventory = judge->event->inventory;
    const struct item *set = claim->maker;
    const struct item *item = &claim->item;
    const struct cause *gone = deletion_of(judge->event, set);
    /* A dump that lacks the set shows its whenDeleted on the claim. */
    bool is_owned = !set->live && item->live && object_is_owned_by(item->live, "StatefulSet");
    const struct cause *from = is_owned || set_says_delete(judge->event, set, "whenDeleted")
                                   ? first_cascading(follow(judge, set))
                                   : NULL;
    if (from)
        add_cause(judge, (struct cause){DELETED_WITH_SET, item, .from = from});
    /* The policy and the replicas arrive together, in one object. */
    struct happening change = happening_to(judge->event, set);
    const struct object *scaled = change.arrives ? change.next : set->object;
    if (happening_to(judge->event, item).is_scaled_away &&
        (set_deletes_claims(inventory->stock.policy, scaled, "whenScaled") ||
         (change.next && set_deletes_claims(inventory->stock.policy, change.next, "whenScaled"))))
        add_cause(judge, (struct cause){DELETED_BY_SCALING, item});
    const struct applier_rules *rules = gone && gone->by ? applier_rules(gone->by->applier) : NULL;
    if (from || item->manifest || !rules || !rules->removes_made || gone->how != DELETED_BY_PRUNE ||
        applier_keeps(gone->by->applier, item->object))
        return;
    struct ruling ruling = rules->removes_made(gone->by, set->object, &inventory->facts);
    add_ruling(judge, ruling, (struct cause){DELETED_BY_TRACKING, item, gone->by, .from = gone});
    judge->verdict->is_doubtful = !ruling.deletes && ruling.assumption;
}

static void add_end(const struct judge *judge, struct claim_end end, struct cause draft)
{
    draft.detail = end.keep_by;
    draft.spares_data = end.spares_data;
    add_ruling(judge, (struct ruling){end.is_deleted, end.assumption}, draft);
}

static struct claim_end end_with_resource(const struct made_claim *made, const struct cause *from)
{
    /* Without a descriptor, only an ownerReference has led to the resource. */
    if (!made)
        return (struct claim_end){true};
    struct claim_end end = made->with_resource;
    if (!end.is_deleted && end.races_foreground && propagation_of(from) == PROPAGATION_FOREGROUND)
        return (struct claim_end){true, .assumption =
                                            "the deletion, which runs in the foreground, collects the "
                                            "claim before the operator disowns it"};
    return end;
}

static void judge_resource(const struct judge *judge, const struct claim_record *claim)
{
    const struct cause *gone = follow(judge, claim->maker);
    const struct cause *from =
        claim->made && claim->made->with_resource.by_operator ? gone : first_cascading(gone);
    struct happening happening = happening_to(judge->event, &claim->item);
    if (from)
        add_end(judge, end_with_resource(claim->made, from),
                (struct cause){DELETED_WITH_RESOURCE, &claim->item, .from = from});
    if (happening.end)
        add_end(judge, *happening.end,
                (struct cause){happening.is_scaled_away ? DELETED_BY_SCALING : DELETED_BY_OPERATOR,
                               &claim->item, .rejection = happening.edit});
}

static const char *force_of(const struct item *item, const struct happening *happening,
                            const struct owner *owner)
{
    struct sending sending =
        applier_sending(&(struct delivery){owner, happening->next, item->manifest, item->object});
    return happening->invalid || sending.is_replacing ? sending.force : NULL;
}

/* No keep marker stops any of these. A child may act on new files under its old settings. */
static void judge_apply(const struct judge *judge, const struct item *item, const struct happening *happening)
{
    const struct owner *owner = happening->next_owner;
    struct hook hook = applier_hook(owner->applier, happening->next);
    bool is_same = item->owner && owners_are_same(item->owner, owner);
    bool is_reinstall =
        is_same && happening_to(judge->event, item_of_owner(judge->event, item->owner)).uninstalls;
    if (hook.marker) {
        if (!*happening->hook_event ||
            hook_is_deleted_at(hook, is_reinstall ? "install" : happening->hook_event))
            add_cause(judge, (struct cause){DELETED_AS_HOOK, item, owner, .detail = hook.marker});
        return;
    }
    if (applier_skips_update(owner->applier, happening->next, item->object))
        return;
    const char *force = force_of(item, happening, owner);
    force = force || !is_same ? force : force_of(item, happening, item->owner);
    if (force)
        add_cause(judge, (struct cause){DELETED_BY_FORCE, item, owner, .detail = force,
                                        .rejection = happening->invalid});
    if (happening->is_rolled_back && !is_same && !applier_keeps(owner->applier, item->object))
        add_cause(judge, (struct cause){DELETED_BY_ROLLBACK, item, owner});
}

static void judge_removal(const struct judge *judge, const struct item *item,
                          const struct happening *happening)
{
    const struct applier_facts *facts = &judge->event->inventory->facts;
    const struct owner *owner = item->owner;
    /* A hook belongs to no release. */
    if (applier_hook(owner->applier, item_as_written(item)).marker)
        return;
    const struct item *holder = item_of_owner(judge->event, owner);
    struct happening above = happening_to(judge->event, holder);
    const struct cause *from = follow(judge, holder);
    struct owner resumed = *owner; /* a suspended owner that stays acts once it is resumed */
    resumed.is_suspended = false;
    resumed.uninstalls = true;
    if (from || above.uninstalls)
        add_ruling(
            judge,
            applier_removes(above.uninstalls ? &resumed : owner, item->manifest, item->object,
                            REMOVAL_UNINSTALL, facts),
            (struct cause){DELETED_BY_UNINSTALL, item, owner, .from = from, .detail = above.uninstalls});
    const struct owner *taker =
        happening->next && !owners_are_same(owner, happening->next_owner) ? happening->next_owner : NULL;
    bool becomes_hook =
        happening->next && applier_hook(happening->next_owner->applier, happening->next).leaves_owner;
    if (!above.now || (above.uninstalls && !happening->leaves) ||
        !(happening->leaves || taker || becomes_hook))
        return;
    struct ruling ruling = applier_removes(above.now, item->manifest, item->object, REMOVAL_PRUNE, facts);
    struct ruling before = applier_removes(owner, item->manifest, item->object, REMOVAL_PRUNE, facts);
    if (before.deletes && !ruling.deletes)
        ruling = (struct ruling){
            true, "the applier reads the new files before it gets its own new setting, which stops pruning"};
    add_ruling(judge, ruling,
               (struct cause){taker && !becomes_hook ? DELETED_BY_HANDOVER : DELETED_BY_PRUNE, item, owner,
                              taker, .detail = becomes_hook ? "becomes a hook" : NULL});
}

static void find_causes(const struct judge *judge, const struct item *item)
{
    const struct claim_record *claim = record_of(item);
    judge_namespace(judge, item);
    judge_definition(judge, item);
    if (claim && claim->maker)
        (claim->template.len ? judge_set : judge_resource)(judge, claim);
    for (const struct item *own = item; own; own = own->twin) {
        struct happening happening = happening_to(judge->event, own);
        if (happening.is_deleted)
            add_cause(judge, (struct cause){DELETED_BY_HAND, own});
        if (happening.next && happening.hook_event)
            judge_apply(judge, own, &happening);
        if (own->owner)
            judge_removal(judge, own, &happening);
    }
}

static const struct verdict_on_item *judge_item(struct event *event, const struct item *item)
{
    struct arena *arena = event->inventory->arena;
    struct verdict_on_item *verdict = notes_get(&event->verdicts, item);
    if (verdict && (verdict->is_open || verdict->first || verdict->round == event->round)) {
        verdict->was_asked_while_open |= verdict->is_open;
        return verdict;
    }
    if (!verdict) {
        verdict = NEW(arena, struct verdict_on_item);
        notes_put(arena, &event->verdicts, item, verdict);
    }
    *verdict = (struct verdict_on_item){.is_open = true, .round = event->round};
    if (item == &event->any_namespace)
        judge_any_namespace(&(struct judge){event, verdict});
    else
        find_causes(&(struct judge){event, verdict}, item);
    verdict->is_open = false;
    event->round += verdict->first && verdict->was_asked_while_open;
    return verdict;
}

const struct cause *deletion_of(struct event *event, const struct item *item)
{
    const struct verdict_on_item *verdict = judge_item(event, item);
    while (!verdict->is_open && !verdict->first && verdict->round != event->round)
        verdict = judge_item(event, item);
    return verdict->is_open ? NULL : verdict->first;
}

/* Whether the volume gets its new reclaim policy before every one of the causes strikes. */
static bool is_updated_first(const struct happening *volume, const struct cause *cause)
{
    for (; cause; cause = cause->also) {
        const struct applier_rules *rules = cause->by ? applier_rules(cause->by->applier) : NULL;
        if (cause->how != DELETED_BY_PRUNE || !rules || !owners_are_same(cause->by, volume->next_owner) ||
            !rules->updates_before_pruning || !rules->updates_before_pruning(cause->by, cause->item->object))
            return false;
    }
    return volume->arrives && NODE_AT(volume->next->root, "spec", "persistentVolumeReclaimPolicy");
}

/* A volume keeps the reclaim policy that its class had when it was made, so a new class does not count. */
static bool is_retained(struct event *event, const struct claim_record *claim, const struct cause *cause)
{
    const struct item *volume = claim->volume;
    if (claim->may_be_provisioned && !(claim->class && supply_retains(claim->class->object)))
        return false;
    if (!volume)
        return claim->may_be_provisioned;
    struct happening happening = happening_to(event, volume);
    const struct object *next = volume->owner || happening.next ? happening.next : volume->manifest;
    if (next && !supply_retains(next))
        return false;
    return supply_retains(volume->object) ||
           (happening.next && !claim->has_volume_choice && is_updated_first(&happening, cause) &&
            !deletion_of(event, volume));
}

struct fate fate_of(struct event *event, const struct claim_record *claim)
{
    const struct cause *cause = deletion_of(event, &claim->item);
    const struct verdict_on_item *verdict = judge_item(event, &claim->item);
    if (!cause)
        return (struct fate){DATA_KEPT, NULL, verdict->assumption, verdict->is_doubtful};
    if (cause->spares_data && !cause->also)
        return (struct fate){DATA_KEPT, cause};
    return (struct fate){is_retained(event, claim, cause) ? DATA_RELEASED : DATA_LOST, cause};
}

const char *cause_assumption(const struct cause *cause)
{
    while (cause && !cause->assumption)
        cause = cause->from;
    return cause ? cause->assumption : NULL;
}

const char *data_fate_name(enum data_fate data)
{
    static const char *const names[] = {
        [DATA_KEPT] = "kept", [DATA_RELEASED] = "released", [DATA_LOST] = "lost"};
    return names[data];
}
