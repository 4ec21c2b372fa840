/* What the applier, the Namespace controller and the StatefulSet controller delete, and what becomes of the
 * data. */
#include "appliers/applier.h"
#include "change/compare_steps.h"
#include "kube/names.h"
#include "kube/sync_options.h"

/* Before 1.27, a StatefulSet's retention policy is behind a feature gate that is off. */
enum { SINCE_RETENTION_POLICY = 27 };

static bool is_same_owner(const struct owner *a, const struct owner *b)
{
    return str_equal(a->id.kind, b->id.kind) && str_equal(a->id.namespace, b->id.namespace) &&
           str_equal(a->id.name, b->id.name);
}

static enum deletion deletion_by_applier(const struct sides *sides, struct change *change)
{
    const struct owner *owner = change->owner;
    enum applier applier = change->next_owner->applier;
    change->cause = change->next ? applier_hook_marker(applier, change->next) : NULL;
    if (change->cause && applier_deletes_hook(applier, change->next))
        return DELETED_AS_HOOK;
    /* A hook belongs to no release, so an object that becomes one leaves it. */
    bool leaves = !change->next || (change->cause && applier_is_helm(applier));
    if (!change->is_owned ||
        applier_hook_marker(owner->applier, change->applied ? change->applied : change->old))
        return NOT_DELETED;
    struct owner_outlook outlook = {OWNER_STAYS, owner};
    if (sides->outlook && owner != &sides->owner)
        outlook = sides->outlook(sides->context, owner);
    if (outlook.fate == OWNER_UNINSTALLED) {
        /* Helm reads its marker in the manifest that it stored. */
        const struct object *marked =
            applier_is_helm(owner->applier) && change->applied ? change->applied : change->old;
        change->cause = outlook.why;
        if (owner->uninstalls_on_request && !owner_uninstalls(owner, marked))
            return NOT_DELETED;
        return applier_keeps_on_uninstall(owner->applier, marked) ? NOT_DELETED : DELETED_BY_UNINSTALL;
    }
    if (outlook.fate != OWNER_STAYS || !owner_prunes(outlook.now, change->old) ||
        applier_keeps(owner->applier, change->old))
        return NOT_DELETED;
    if (leaves)
        return DELETED_BY_PRUNE;
    return is_same_owner(owner, change->next_owner) ? NOT_DELETED : DELETED_BY_HANDOVER;
}

static bool set_deletes(const struct comparison *comparison, const struct object *set, const char *when)
{
    unsigned minor = policy_minor_version(comparison->sides.policy);
    return (!minor || minor >= SINCE_RETENTION_POLICY) && stateful_set_deletes(set, when);
}

static enum deletion deletion_by_set(const struct comparison *comparison, const struct template_claim *made)
{
    const struct change *set = made->set;
    if (set->deletion)
        return set_deletes(comparison, set->old, "whenDeleted") ? DELETED_WITH_SET : NOT_DELETED;
    if (!set->next || set->is_gone || !set_deletes(comparison, set->next, "whenScaled") ||
        applier_skips_update(set->next_owner->applier, set->next, set->old))
        return NOT_DELETED;
    size_t first = stateful_set_first_ordinal(set->next);
    return change_had_pod(made) &&
                   (made->ordinal < first || made->ordinal - first >= change_next_replicas(set))
               ? DELETED_BY_SCALING
               : NOT_DELETED;
}

static struct change *namespace_of(const struct comparison *comparison, struct str name)
{
    const struct sides *sides = &comparison->sides;
    return notes_get(
        &comparison->by_object,
        side_find(sides->applied ? sides->applied : sides->live, KIND_NAMESPACE, STR(""), name).object);
}

static const struct change *deleted_namespace(const struct comparison *comparison, struct str name)
{
    const struct change *namespace = namespace_of(comparison, name);
    return namespace && namespace->deletion ? namespace : NULL;
}

/* A Namespace takes every claim with it, whoever applied it. */
static void add_bystanders(struct comparison *comparison)
{
    const struct sides *sides = &comparison->sides;
    const struct snapshot *known = sides->live ? sides->live : sides->with;
    for (size_t i = 0; i < known->of[KIND_CLAIM].len; i++) {
        const struct object *claim = known->of[KIND_CLAIM].at[i];
        if (deleted_namespace(comparison, claim->id.namespace) &&
            !comparison_claim(comparison, claim->id.namespace, claim->id.name))
            changes_add_live(comparison, claim);
    }
}

static const struct object *find_volume(const struct comparison *comparison, const struct change *claim)
{
    const struct sides *sides = &comparison->sides;
    const struct snapshot *order[] = {sides->live, sides->applied, sides->with, sides->next};
    struct str name = claim_volume_name(claim->old);
    if (!name.len && claim->applied && !claim->live) {
        struct objects reserved = snapshot_referrers(sides->applied, KIND_VOLUME, claim->applied);
        return reserved.len == 1 ? reserved.at[0] : NULL;
    }
    const struct object *volume = NULL;
    for (size_t i = 0; i < COUNT(order) && !volume && name.len; i++)
        volume = side_find(order[i], KIND_VOLUME, STR(""), name).object;
    return volume;
}

static bool is_retained(const struct comparison *comparison, const struct change *claim)
{
    if (!claim->volume) {
        /* A claim that names its volume may have any volume, whatever its class says. */
        const struct object *class =
            claim_volume_name(claim->old).len ? NULL : change_class(comparison, claim, false);
        return class && str_is(TEXT_AT(class->root, "reclaimPolicy"), "Retain");
    }
    /* Appliers update before they prune, so a new reclaim policy is in time for that, and for nothing else.
     */
    const struct change *volume = notes_get(&comparison->by_object, claim->volume);
    const struct object *next = volume ? volume->next : NULL;
    if (next && volume_is_reclaimed(next->root))
        return false;
    bool is_set_first =
        next && claim->deletion == DELETED_BY_PRUNE && !volume->deletion && !change_is_rejected(volume) &&
        NODE_AT(next->root, "spec", "persistentVolumeReclaimPolicy") &&
        !(volume->old && applier_skips_update(volume->next_owner->applier, next, volume->old));
    return is_set_first || !volume_is_reclaimed(claim->volume->root);
}

/* The API server takes a claimRef that names another claim, and the one that had the volume goes Lost. */
static const struct object *find_taken_volume(const struct comparison *comparison, const struct change *claim)
{
    const struct change *volume = notes_get(&comparison->by_object, claim->volume);
    if (!volume || !volume->old || !volume->next || claim->deletion || change_is_unbound(claim) ||
        applier_skips_update(volume->next_owner->applier, volume->next, volume->old))
        return NULL;
    bool names_other = texts_differ(volume_ref(volume->next, "name"), claim->id.name) ||
                       texts_differ(volume_ref(volume->next, "namespace"), claim->id.namespace);
    /* If the old manifest named that other claim too, this one never had the volume. */
    bool had_it = !texts_differ(volume_ref(volume->old, "name"), claim->id.name) &&
                  !texts_differ(volume_ref(volume->old, "namespace"), claim->id.namespace);
    return names_other && had_it ? volume->next : NULL;
}

static void judge_claim(const struct comparison *comparison, struct change *claim)
{
    const struct change *namespace = deleted_namespace(comparison, claim->id.namespace);
    enum deletion by_set = claim->made.set ? deletion_by_set(comparison, &claim->made) : NOT_DELETED;
    /* Where there are several causes, name the one that no keep marker stops. */
    if (namespace || by_set) {
        claim->deletion = namespace ? DELETED_WITH_NAMESPACE : by_set;
        claim->deleter = namespace ? namespace : claim->made.set;
    }
    if (namespace_of(comparison, claim->id.namespace))
        namespace_of(comparison, claim->id.namespace)->holds_claims = true;
    claim->volume = find_volume(comparison, claim);
    claim->taken_volume = find_taken_volume(comparison, claim);
    if (claim->deletion && !change_is_unbound(claim))
        claim->data = is_retained(comparison, claim) ? DATA_RELEASED : DATA_LOST;
}

/* `helm get manifest` leaves hooks out, so the old side cannot show that such a claim is new. */
static bool may_be_unlisted_hook(const struct comparison *comparison, const struct change *change)
{
    enum applier applier = change->next_owner->applier;
    return change->kind == KIND_CLAIM && change->next && !comparison->sides.live && !change->next->owner &&
           applier_is_helm(applier) && applier_deletes_hook(applier, change->next);
}

void changes_find_deletions(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        if (!change->old && may_be_unlisted_hook(comparison, change))
            change->old = change->next;
        if (change->old && !change->is_gone && !change->deletion)
            change->deletion = deletion_by_applier(&comparison->sides, change);
        if (change_may_delete_claims(change))
            change->data = DATA_LOST;
    }
    add_bystanders(comparison);
    for (size_t i = 0; i < comparison->changes.len; i++)
        if (comparison->changes.at[i]->kind == KIND_CLAIM && comparison->changes.at[i]->old)
            judge_claim(comparison, comparison->changes.at[i]);
}
