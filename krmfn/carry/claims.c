/* Keeps each workload on its claims, where the new manifests would give it others. */
#include "appliers/applier.h"
#include "carry/steps.h"

struct keeper {
    struct carry *carry;
    const struct comparison *comparison;
    /* From a claim to the one old claim that leads to it, or to the keeper if several do. */
    struct notes predecessors;
    struct notes replaced; /* from a new claim to the old one that its mounts go to */
    struct notes staying;  /* the old claims and volumes that are in the stream again */
};

/* The one claim that takes its place, or NULL. */
static const struct change *successor_of(const struct change *claim)
{
    const struct change *found = NULL;
    if (claim->kind != KIND_CLAIM || claim->is_discarded || claim->named_successor)
        return claim->is_discarded ? NULL : claim->named_successor;
    for (size_t i = 0; i < claim->relocations.len; i++) {
        const struct change *next = claim->relocations.at[i].claim;
        if (next && found && next != found)
            return NULL;
        found = next ? next : found;
    }
    return found;
}

/* What the policy names beats what the mounts suggest. */
static void note_predecessor(struct keeper *keeper, struct change *claim)
{
    const struct change *next = successor_of(claim);
    const struct change *other = notes_get(&keeper->predecessors, next);
    bool is_named = other && other != (const void *)keeper && other->named_successor;
    if (!next || (is_named && !claim->named_successor))
        return;
    bool is_alone = !other || (claim->named_successor && !is_named);
    notes_put(keeper->carry->arena, &keeper->predecessors, next, is_alone ? (void *)claim : keeper);
}

static void rename_template(struct keeper *keeper, const struct change *claim, struct carried *set,
                            size_t template)
{
    static const char reason[] = "a StatefulSet finds its claims by the template's name";
    struct carry *carry = keeper->carry;
    struct str old = template_name(node_item(claim->made.set->old->templates, claim->made.template));
    struct str new = template_name(node_item(set->now->templates, template));
    if (workload_find_template(set->now, old) != NOT_FOUND)
        return;
    carried_set_text(
        carry, set,
        PATH_UNDER(path_index(PATH("spec", "volumeClaimTemplates"), template), "metadata", "name"), old,
        reason);
    carried_exchange_names(carry, set, new, old, reason);
    carry_announce(carry, &rule_field_kept, NOTICE, claim->made.set,
                   "its claim template %.*s keeps its name, and does not become %.*s; the mounts follow",
                   SV(old), SV(new));
}

/* Sends whatever names `next` to `claim`. Returns false if something names it that cannot be edited. */
static bool replace(struct keeper *keeper, const struct change *next, const struct change *claim)
{
    if (next->next_custom_user) {
        carry_refuse(keeper->carry, next->place,
                     "cannot keep the name %.*s: an object of a kind that claimpin does not edit mounts it",
                     SV(claim->id.name));
        return false;
    }
    notes_put(keeper->carry->arena, &keeper->replaced, next, (void *)claim);
    return true;
}

static void mount_for_template(struct carry *carry, const struct change *claim, const struct change *change,
                               size_t template)
{
    struct carried *set = carried_of(carry, change->next);
    const struct node *node = node_item(set->now->templates, template);
    carried_replace_template(carry, set, template, claim->id.name,
                             "the workload stays on the claim that it had");
    carry_announce(carry, &rule_claim_kept, NOTICE, change,
                   "mounts the claim %.*s in place of its claim template %.*s", SV(claim->id.name),
                   SV(template_name(node)))
        ->remedy =
        "Keep the StatefulSet at one replica while it is carried over. claimpin plan --live --script "
        "hands the volume to the template's claim.";
    carry_announce_terms(carry, change, claim, node);
}

static void keep_from_template(struct keeper *keeper, const struct change *claim, const struct change *next)
{
    const struct change *change = next->next_made.set;
    struct str name = template_name(node_item(change->next->templates, next->next_made.template));
    struct carried *set = carried_of(keeper->carry, change->next);
    size_t template = workload_find_template(set->now, name);
    if (change->old && workload_find_template(change->old, name) != NOT_FOUND)
        return;
    /* It is gone already if the claim of another pod has led here. */
    if (template != NOT_FOUND && claim->made.set == change)
        rename_template(keeper, claim, set, template);
    else if (template != NOT_FOUND && workload_replicas(change->next) <= 1 &&
             change_next_replicas(change) <= 1)
        mount_for_template(keeper->carry, claim, change, template);
    if (workload_find_template(set->now, name) == NOT_FOUND)
        replace(keeper, next, claim);
}

static void keep_from_claim(struct keeper *keeper, struct change *claim, const struct change *next)
{
    struct carry *carry = keeper->carry;
    struct carried *object = next->next ? carried_of(carry, next->next) : NULL;
    /* A claim that is out of sight, was in use already or is a clone, is the user's own choice. */
    if (!object || next->user || change_is_cloned_to(claim, next) || (claim->next && claim->next_user))
        return;
    if (!replace(keeper, next, claim))
        return;
    /* The applier would not take over a claim that it did not make, and would delete a new one that exists.
     */
    if (!change_leaves(claim) || next->old) {
        carry_announce(carry, &rule_claim_kept, NOTICE, next,
                       "is not mounted: its users stay on the claim %.*s", SV(claim->id.name))
            ->remedy = "Point the chart at that claim (often existingClaim). Under WaitForFirstConsumer, "
                       "this one stays Pending and holds up --wait.";
        carry_announce_terms(carry, next, claim, next->next->root);
        return;
    }
    carried_set_text(carry, object, PATH("metadata", "name"), claim->id.name,
                     "the data is on the claim of this name");
    carried_protect(carry, object, next->next_owner->applier);
    if (carry->memory)
        carried_set_text(carry, object, PATH("metadata", "annotations", CLAIMPIN_CARRIED_FOR), next->id.name,
                         "this tells where plain Helm would move the workload");
    notes_put(carry->arena, &keeper->staying, claim, claim);
    carry_announce(carry, &rule_claim_kept, NOTICE, next, "keeps its old name %.*s, and its mounts follow",
                   SV(claim->id.name));
}

static void keep_leaving(struct keeper *keeper, const struct change *claim)
{
    if (claim->kind != KIND_CLAIM || !claim->old || claim->is_discarded)
        return;
    /* Which of the release's claims took its place is anybody's guess. */
    if (claim->discord && !claim->applied && !claim->user && !claim->next_user && !claim->is_expendable &&
        !change_is_unbound(claim))
        carry_refuse(keeper->carry, claim->place, "may have the data that a failed upgrade left behind: %s",
                     claim->discord)
            ->remedy =
            "Find the deployed revision with helm history, and save it with helm get manifest --revision; "
            "claimpin helm upgrade does both. If nothing needs this claim, pass --discard.";
    else if (change_leaves(claim) && !notes_get(&keeper->staying, claim) &&
             !applier_hook(claim->owner->applier, claim->old).marker)
        carry_put_back(keeper->carry, claim);
    const struct change *volume = notes_get(&keeper->comparison->by_object, claim->volume);
    if (volume && volume->applied && change_leaves(volume) &&
        notes_add(keeper->carry->arena, &keeper->staying, volume, keeper))
        carry_put_back(keeper->carry, volume);
}

void carry_claims(struct carry *carry, const struct comparison *comparison)
{
    struct keeper keeper = {carry, comparison};
    for (size_t i = 0; i < comparison->changes.len; i++)
        note_predecessor(&keeper, comparison->changes.at[i]);
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *claim = comparison->changes.at[i];
        const struct change *next = successor_of(claim);
        if (!next || notes_get(&keeper.predecessors, next) != claim ||
            texts_differ(claim->id.namespace, next->id.namespace))
            continue;
        if (next->next_made.set)
            keep_from_template(&keeper, claim, next);
        else
            keep_from_claim(&keeper, claim, next);
    }
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        if (change->next && keeper.replaced.used)
            carry_references(carry, comparison, &keeper.replaced, change);
        keep_leaving(&keeper, change);
    }
    carry_backups(carry, comparison, &keeper.replaced);
}
