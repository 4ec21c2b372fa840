#include "appliers/applier.h"
#include "base/dict.h"
#include "change/compare_steps.h"
#include "change/data_events.h"
#include "change/operated.h"
#include "claims/backup.h"
#include "kube/names.h"

static void own(struct change *change)
{
    change->is_owned = true;
    change->item->owner = change->owner;
}

/* Without --owner, a claim that a workload leaves is its owner's too if the dump marks both alike. */
static void assume_owner(struct comparison *comparison, struct change *claim)
{
    const struct object *user = claim->relocations.len ? claim->relocations.at[0].workload->live : NULL;
    if (!claim->live || !user)
        return;
    enum applier applier = comparison->sides.owner.applier;
    own(notes_get(&comparison->by_object, user));
    if (!claim->made.set &&
        str_equal(applier_marks(applier, user).name, applier_marks(applier, claim->live).name))
        own(claim);
}

/* An entry of discard may name the resource whose operator makes the claims. */
static void discard_resources(struct comparison *comparison)
{
    const struct claim_names *discards = &comparison->sides.policy->discards;
    for (size_t i = 0; discards->len && i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        const struct item *resource =
            change->kind == KIND_CLAIM && change->item ? record_of(change->item)->maker : change->item;
        for (size_t n = 0; resource && resource->kind == KIND_OTHER && n < discards->len; n++)
            if (str_equal(discards->at[n].name, resource->id.name) &&
                !texts_differ(discards->at[n].namespace, resource->id.namespace)) {
                change->is_discarded = true;
                texts_add(comparison->arena, &comparison->discarded_makers, resource->id.name);
            }
    }
}

static void apply_policy(struct comparison *comparison)
{
    const struct policy *policy = comparison->sides.policy;
    for (size_t i = 0; i < policy->discards.len; i++) {
        struct change *claim = comparison_discarded(comparison, &policy->discards.at[i]);
        if (claim)
            claim->is_discarded = true;
    }
    for (size_t i = 0; i < policy->successions.len; i++) {
        const struct succession *move = policy->successions.at[i];
        struct change *from = comparison_claim(comparison, move->from.namespace, move->from.name);
        struct change *to =
            from ? comparison_claim(comparison, str_or(move->to.namespace, from->id.namespace), move->to.name)
                 : NULL;
        if (from)
            from->is_named_in_move = true;
        if (to && from->old && change_is_new_claim(to)) {
            from->named_successor = to;
            to->predecessors++;
        }
    }
}

/* Whether it is this change that makes a StatefulSet create the claim. */
static bool is_made_now(const struct change *claim)
{
    const struct change *set = claim->next_made.set;
    if (!set || !set->old || set->is_gone)
        return set && change_next_replicas(set);
    struct str template = template_name(node_item(set->next->templates, claim->next_made.template));
    return change_next_replicas(set) &&
           !(change_had_pod(&claim->next_made) && workload_find_template(set->old, template) != NOT_FOUND);
}

static enum change_action action_of(const struct change *change)
{
    bool is_claim = change->kind == KIND_CLAIM;
    bool is_storage = is_claim || change->kind == KIND_VOLUME;
    if (change->deletion == DELETED_BY_FORCE)
        return is_storage || change->fields.len || change->unseen.type || change->ground ? ACTION_RECREATE
                                                                                         : ACTION_NONE;
    if (change->deletion && (is_storage || change->ground || change_may_delete_claims(change)))
        return change->deletion == DELETED_AS_HOOK ||
                       (change->next &&
                        (change->deletion == DELETED_BY_UNINSTALL || change->deletion == DELETED_BY_HANDOVER))
                   ? ACTION_RECREATE
                   : ACTION_DELETE;
    if (change->operated && operated_action(change))
        return operated_action(change);
    if (change->unseen.type == UNSEEN_OF_OPERATOR)
        return ACTION_UPDATE;
    if (change_is_rejected(change))
        return ACTION_REJECT;
    if (!change->old)
        return is_made_now(change) || (is_storage && change->next) ? ACTION_CREATE : ACTION_NONE;
    for (size_t i = 0; i < change->relocations.len; i++)
        if (change->relocations.at[i].type != ONTO_OTHER_FOLDER)
            return ACTION_ABANDON;
    if (change_is_unused(change) || change->taken_volume || change->custom_move ||
        (is_claim && change_leaves(change) && !change->next_user && !change->next_custom_user))
        return ACTION_ABANDON;
    bool may_be_rejected = false;
    for (size_t i = 0; i < change->fields.len; i++) {
        if (is_claim && change->fields.at[i].grows)
            return ACTION_GROW;
        may_be_rejected |= change->fields.at[i].verdict == FIELD_UNVERIFIED;
    }
    return change->relocations.len || change->shifts.len || change->data_events ||
                   change_drops_marker(change) || may_be_rejected || (is_storage && change->fields.len)
               ? ACTION_UPDATE
               : ACTION_NONE;
}

const struct comparison *compare(struct arena *arena, const struct sides *sides)
{
    struct comparison *comparison = NEW(arena, struct comparison);
    *comparison = (struct comparison){arena, *sides, .claims.arena = arena};
    changes_match(comparison);
    if (!sides->only_updates) {
        changes_add_template_claims(comparison);
        changes_find_successors(comparison);
        changes_follow_mounts(comparison);
        changes_follow_custom_resources(comparison);
        changes_follow_operators(comparison);
    }
    for (size_t i = 0; i < comparison->changes.len; i++)
        change_judge_fields(comparison, comparison->changes.at[i]);
    if (!sides->only_updates) {
        bool assumes_owner = sides->will_carry && !sides_know_owner(&comparison->sides);
        for (size_t i = 0; assumes_owner && i < comparison->changes.len; i++)
            assume_owner(comparison, comparison->changes.at[i]);
        changes_find_deletions(comparison);
        inventory_backups_follow(comparison->after, comparison->before, comparison->sides.owner_name,
                                 &comparison->swept);
        apply_policy(comparison);
        discard_resources(comparison);
        changes_find_candidates(comparison);
        changes_follow_data(comparison);
    }
    for (size_t i = 0; i < comparison->changes.len; i++)
        comparison->changes.at[i]->action = action_of(comparison->changes.at[i]);
    return comparison;
}
