/* The change as an event: what happens to each object directly. claims/fate.h says what follows from that. */
#include "catalog/operators/request.h"
#include "change/compare_steps.h"
#include "change/describe.h"
#include "change/ground.h"
#include "change/operated.h"
#include "kube/names.h"
#include "yaml/compare.h"

struct events {
    struct comparison *comparison;
    struct dict failures; /* from an owner of the new side to the id of its first object that is rejected */
    struct notes owners;  /* from an owner of the old side to its struct owner_event */
};

struct owner_event {
    struct owner_outlook outlook;
    struct happening happening;
};

static struct key key_of(const struct owner *owner)
{
    return KEY(owner->id.kind, owner->id.namespace, owner->id.name);
}

static enum remediation remediation_of(const struct events *events, const struct owner *owner)
{
    const struct applier_rules *rules = applier_rules(owner->applier);
    return rules->remediation && dict_find(&events->failures, key_of(owner)) ? rules->remediation(owner)
                                                                             : REMEDIATION_NONE;
}

static const struct owner_event *owner_event(struct events *events, const struct owner *old);

static void note_apply(struct events *events, const struct item *item, const struct object *next,
                       const struct owner *next_owner, struct happening *happening)
{
    const char *hook_event = events->comparison->sides.hook_event;
    bool is_same = item->owner && owners_are_same(item->owner, next_owner);
    struct owner_outlook outlook =
        is_same ? owner_event(events, item->owner)->outlook : (struct owner_outlook){0};
    happening->next = next;
    happening->next_owner = next_owner;
    happening->hook_event = outlook.is_idle ? NULL : hook_event ? hook_event : "upgrade";
    happening->arrives =
        !outlook.unreleased && !applier_skips_update(next_owner->applier, next, item->object);
    happening->is_rolled_back = remediation_of(events, next_owner) == REMEDIATION_ROLLBACK;
}

static const char *invalid_metadata(struct arena *arena, const struct item *item, const struct object *next)
{
    struct change change = {.next = next};
    change.fields =
        update_compare(arena, &(struct update){KIND_OTHER, item->object->root, .next = next->root});
    return describe_rejection(arena, &change);
}

static const struct owner_event *owner_event(struct events *events, const struct owner *old)
{
    struct arena *arena = events->comparison->arena;
    struct owner_event *event = notes_get(&events->owners, old);
    if (event)
        return event;
    event = NEW(arena, struct owner_event);
    notes_put(arena, &events->owners, old, event);
    event->outlook = comparison_outlook(events->comparison, old);
    const struct owner *now = event->outlook.now;
    struct happening *happening = &event->happening;
    *happening = (struct happening){.leaves = event->outlook.leaves,
                                    .now = event->outlook.is_hidden ? NULL : now,
                                    .uninstalls = event->outlook.uninstalls};
    if (now && !happening->uninstalls && remediation_of(events, now) == REMEDIATION_UNINSTALL) {
        const struct subject *rejected = dict_get(&events->failures, key_of(now));
        happening->uninstalls =
            str_format(arena,
                       "fails to upgrade, since the change to %.*s/%.*s is rejected, and has "
                       "the remediation strategy uninstall",
                       SV(rejected->kind), SV(rejected->name))
                .ptr;
    }
    if (!now || !now->root || !now->parent || !old->root)
        return event;
    struct item item = {.object = object_new(arena, old->root, old->id.api_version, old->id.kind),
                        .owner = old->parent};
    note_apply(events, &item, object_new(arena, now->root, now->id.api_version, now->id.kind), now->parent,
               happening);
    const struct applier_rules *rules = applier_rules(now->applier);
    happening->invalid = rules->refusal && !rules->refusal(arena, old) ? rules->refusal(arena, now) : NULL;
    if (!happening->invalid)
        happening->invalid = invalid_metadata(arena, &item, happening->next);
    return event;
}

static bool is_invalid(const struct change *change)
{
    for (size_t i = 0; i < change->fields.len; i++)
        if (change->fields.at[i].verdict == FIELD_REJECTED && !change->fields.at[i].is_forbidden)
            return true;
    return false;
}

static bool is_scaled_away(const struct template_claim *made)
{
    const struct change *set = made->set;
    if (!set || !set->next || set->is_gone || change_skipped_by(set))
        return false;
    size_t first = stateful_set_first_ordinal(set->next);
    return change_had_pod(made) &&
           (made->ordinal < first || made->ordinal - first >= change_next_replicas(set));
}

static struct happening happening_to(const void *context, const struct item *item)
{
    struct events *events = (struct events *)context;
    const struct comparison *comparison = events->comparison;
    if (item->stands_for)
        return owner_event(events, item->stands_for)->happening;
    const struct change *change = notes_get(&comparison->by_object, item_as_written(item));
    change = change || !record_of(item) || item->owner
                 ? change
                 : comparison_claim(comparison, item->id.namespace, item->id.name);
    if (change && (!change->old || change->is_gone))
        return (struct happening){0};
    /* Of an object that several owners apply, each version follows its own owner. */
    const struct item *own = item->owner ? inventory_namesake(comparison->after, item) : NULL;
    bool follows_change = change && !(own && change->next && owners_are_same(own->owner, item->owner) &&
                                      !owners_are_same(change->next_owner, item->owner));
    const struct object *next = follows_change ? change->next : own ? own->manifest : NULL;
    struct happening happening = {.is_scaled_away = change && is_scaled_away(&change->made)};
    if (change && change->operated) {
        happening.is_scaled_away = change->operated->is_scaled_away;
        happening.end = change->operated->end;
        happening.edit = change->operated->edit;
    }
    if (!next) {
        happening.leaves = item->owner && !owner_event(events, item->owner)->outlook.is_hidden;
        return happening;
    }
    note_apply(events, item, next, follows_change ? change->next_owner : own->owner, &happening);
    happening.arrives &= !(change && change_is_rejected(change));
    if (change && is_invalid(change))
        happening.invalid = describe_rejection(comparison->arena, change);
    else if (notes_get(&comparison->refusals, item))
        happening.invalid = describe_operated_edit(comparison->arena, notes_get(&comparison->refusals, item));
    else if (item->kind == KIND_OTHER)
        happening.invalid = invalid_metadata(comparison->arena, item, next);
    return happening;
}

/* The API server takes a claimRef that names another claim, and the one that had the volume goes Lost. */
static const struct object *find_taken_volume(const struct comparison *comparison, const struct change *claim)
{
    const struct change *volume = notes_get(&comparison->by_object, claim->volume);
    if (!volume || !volume->old || !volume->next || claim->deletion || change_is_unbound(claim) ||
        change_skipped_by(volume))
        return NULL;
    bool names_other = texts_differ(volume_ref(volume->next, "name"), claim->id.name) ||
                       texts_differ(volume_ref(volume->next, "namespace"), claim->id.namespace);
    /* If the old manifest named that other claim too, this one never had the volume. */
    bool had_it = !texts_differ(volume_ref(volume->old, "name"), claim->id.name) &&
                  !texts_differ(volume_ref(volume->old, "namespace"), claim->id.namespace);
    return names_other && had_it ? volume->next : NULL;
}

static void judge_claim(struct event *event, const struct comparison *comparison, struct change *claim)
{
    const struct claim_record *record = record_of(claim->item);
    struct fate fate = fate_of(event, record);
    const struct link *namespace =
        inventory_named(comparison->before, STR("Namespace"), STR(""), claim->id.namespace);
    struct change *holder =
        namespace ? notes_get(&comparison->by_object, ((const struct item *)namespace->value)->object) : NULL;
    if (holder)
        holder->holds_claims = true;
    claim->data = change_is_unbound(claim) ? DATA_KEPT : fate.data;
    claim->doubt = fate.is_doubtful ? fate.assumption : NULL;
    claim->deleter = record->maker ? notes_get(&comparison->by_object, record->maker->object) : NULL;
    claim->volume = record->volume && record->volume_name.len ? record->volume->object : NULL;
    claim->taken_volume = find_taken_volume(comparison, claim);
    claim->is_expendable = record_is_expendable(comparison->before, record);
}

/* `helm get manifest` leaves hooks out, so the old side cannot show that such a claim is new. */
static void assume_unlisted_hook(struct comparison *comparison, struct change *change)
{
    const struct sides *sides = &comparison->sides;
    enum applier applier = change->next_owner->applier;
    if (change->kind != KIND_CLAIM || change->old || !change->next || sides->live || change->next->owner ||
        !applier_rules(applier)->stores_release ||
        !hook_is_deleted_at(applier_hook(applier, change->next),
                            sides->hook_event ? sides->hook_event : "upgrade"))
        return;
    change->old = change->next;
    change->item = &inventory_assume(comparison->before, change->next)->item;
}

static bool changes_request(const struct comparison *comparison, const struct item *resource)
{
    const struct item *next =
        resource->owner && resource->manifest ? inventory_namesake(comparison->after, resource) : NULL;
    return next && next->manifest &&
           !node_equal(NODE_AT(resource->manifest->root, "spec"), NODE_AT(next->manifest->root, "spec")) &&
           storage_request_of(comparison->arena, resource->manifest).digest !=
               storage_request_of(comparison->arena, next->manifest).digest;
}

static void note_unseen_claims(struct event *event, struct comparison *comparison,
                               const struct item *resource)
{
    if (!deletion_of(event, resource) && !changes_request(comparison, resource))
        return;
    struct unseen_claims unseen = resource_unseen_claims(comparison->arena, resource);
    if (unseen.type && !(unseen.type == UNSEEN_OF_DEFINITION && comparison_sees_every_claim(comparison)))
        changes_add_resource(comparison, resource)->unseen = unseen;
}

static void note_swept(struct event *event, struct comparison *comparison, const struct item *item)
{
    const struct cause *cause = deletion_of(event, item);
    if (cause && (cause->how == DELETED_WITH_NAMESPACE || cause->how == DELETED_WITH_DEFINITION) &&
        !inventory_namesake(comparison->after, cause->from->item))
        dict_add(comparison->arena, &comparison->swept, KEY(item->id.kind, item->id.namespace, item->id.name),
                 item);
}

/* A deletion reaches claims that neither side's manifests have, and resources whose claims are not known. */
static void add_bystanders(struct event *event, struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->before->items.len; i++) {
        const struct item *item = comparison->before->items.at[i];
        const struct claim_record *record = record_of(item);
        if (record && (item->live || !comparison_lacks(comparison, item->object)) && deletion_of(event, item))
            changes_add_record(comparison, record);
        if (item->kind != KIND_OTHER)
            continue;
        note_unseen_claims(event, comparison, item);
        note_swept(event, comparison, item);
    }
}

void changes_find_deletions(struct comparison *comparison)
{
    struct events events = {comparison};
    struct event event = {comparison->before, happening_to, &events};
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        assume_unlisted_hook(comparison, change);
        if (change->next && change_is_rejected(change))
            dict_add(comparison->arena, &events.failures, key_of(change->next_owner), &change->id);
        else if (change->operated && change->operated->is_refused)
            dict_add(comparison->arena, &events.failures, key_of(change->next_owner),
                     &change->operated->resource->id);
    }
    add_bystanders(&event, comparison);
    changes_find_ground(comparison, &event);
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        if (!change->item || change->is_gone)
            continue;
        change->cause = deletion_of(&event, change->item);
        change->deletion = change->cause ? change->cause->how : NOT_DELETED;
        if (change->kind == KIND_CLAIM)
            judge_claim(&event, comparison, change);
        else if (change_may_delete_claims(change) || (change->ground && change->ground->destroys_data))
            change->data = DATA_LOST;
    }
}
