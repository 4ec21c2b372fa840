#include "checks/changes.h"

#include "appliers/applier.h"
#include "change/operated.h"
#include "kube/names.h"

void check_rejections(const struct check_context *context, const struct change *change,
                      enum severity severity, field_advice *advice)
{
    bool is_forced = change->deletion == DELETED_BY_FORCE;
    for (size_t i = 0; i < change->fields.len && !(is_forced && change->kind == KIND_CLAIM); i++) {
        const struct field_change *field = &change->fields.at[i];
        const char *remedy = field->verdict == FIELD_REJECTED ? advice(context, change, field) : NULL;
        if (!remedy)
            continue;
        struct place place = change->place;
        place.offset = object_place_at(change->next, path_get(change->next->root, &field->path)).offset;
        /* Its volumes stay as they are, so force is the usual way to change a class. */
        check_report(context, is_forced && change->kind == KIND_STORAGE_CLASS ? NOTICE : severity, place,
                     "%s, which the API server rejects%s", describe_field(context->arena, change, field),
                     is_forced ? "; with force it is deleted and made anew" : "")
            ->remedy = remedy;
    }
}

void check_operated_edit(const struct check_context *context, const struct change *claim, bool of_size)
{
    static const char *const reactions[] = {
        [REACTION_IGNORED] = "so the claims that exist stay as they are",
        [REACTION_REFUSED] = "which its operator rejects",
        [REACTION_STUCK] = "on which its operator fails until the change is taken back",
        [REACTION_NEW_SET] = "which applies to new claims only",
    };
    const struct operated *operated = claim->operated;
    if (!operated || !operated->speaks_for_series || !(operated->is_blocked || operated->is_refused) ||
        claim->deletion)
        return;
    const struct field_change *field = operated->fields.at;
    enum reaction reaction = operated->is_refused ? REACTION_REFUSED : operated->reaction;
    bool is_fatal = reaction == REACTION_REFUSED || reaction == REACTION_STUCK;
    if (of_size != (field && field->topic == TOPIC_SIZE))
        return;
    struct place place = {claim->place.source, claim->place.offset, &operated->resource->id};
    bool only_grows = field && field->grows && !field->why;
    check_report(
        context,
        is_fatal     ? ERROR
        : only_grows ? NOTICE
                     : WARNING,
        place, "%s, %s", describe_operated_edit(context->arena, claim),
        reactions[reaction == REACTION_IGNORED && field && !field->why ? REACTION_NEW_SET : reaction])
        ->remedy = !field ? "Keep that part of the resource."
                   : field->why
                       ? "Set allowVolumeExpansion: true on the StorageClass first, if its driver can expand."
                   : only_grows && !is_fatal ? "Grow each claim with kubectl patch."
                                             : "Keep the old value. For the new one, move the data to new "
                                               "claims in the way that the operator's manual gives.";
}

bool is_left_by_operator(const struct change *claim)
{
    const struct operated *operated = claim->operated;
    return operated && operated->is_left && !claim->deletion && !operated->is_scaled_away &&
           (operated->edit || operated->heir);
}

void check_doubt(const struct check_context *context, enum severity severity, const struct change *change)
{
    if (change->is_twice)
        check_report(context, severity, change->place,
                     "cannot be compared: one side has it twice, in different versions")
            ->remedy = "Give each side only what one applier applies to one cluster.";
    else
        check_report(
            context, severity, change->place,
            "cannot be compared: without a namespace, it could be one of several objects on the other side")
            ->remedy = "Say which namespace it is, with -n or spec.namespace.";
}

void check_taken_volume(const struct check_context *context, const struct change *claim)
{
    if (claim->taken_volume)
        check_report(context, loss_severity(claim, ERROR), claim->place,
                     "goes Lost: the claimRef of its volume %.*s changes from %s to %s",
                     SV(claim->volume->id.name), change_path(context->arena, claim),
                     volume_ref_path(context->arena, claim->taken_volume))
            ->remedy = or_discard(context, claim, "Keep this claim's name in that claimRef.");
}

static bool is_spared(const struct change *claim)
{
    return claim->cause && claim->cause->spares_data && claim->data == DATA_KEPT;
}

enum severity loss_severity(const struct change *claim, enum severity severity)
{
    return claim->is_discarded || claim->is_expendable || change_is_unbound(claim) || is_spared(claim)
               ? NOTICE
               : severity;
}

const char *or_discard(const struct check_context *context, const struct change *claim, const char *remedy)
{
    if (claim->is_discarded)
        return "Nothing to do: it is discarded.";
    if (claim->is_expendable)
        return "Nothing to do: it is expendable.";
    if (is_spared(claim))
        return "Nothing to do, if the other replicas are healthy.";
    if (change_is_unbound(claim))
        return "Nothing to do: it is Pending in the cluster, and holds no data.";
    if (claim->next_user && !claim->deletion)
        return str_format(context->arena,
                          "%s If the change is meant, pass --discard %s this once: %s still needs the claim.",
                          remedy, change_path(context->arena, claim),
                          change_title(context->arena, claim->next_user))
            .ptr;
    /* One entry for a resource gives up all its claims. */
    const struct change named = {
        .id = claim->operated && !claim->operated->edit ? claim->operated->resource->id : claim->id};
    return str_format(context->arena, "%s To give the data up, pass --discard %s%s.", remedy,
                      change_path(context->arena, &named),
                      context->comparison->sides.outlook ? ", or list that name under discard in the policy"
                                                         : "")
        .ptr;
}

static const char *advice_on_template(const struct change *claim, const struct template_claim *next)
{
    if (claim->made.set == next->set && claim->made.ordinal != next->ordinal)
        return "Keep spec.ordinals.start: a pod finds its claim by its ordinal.";
    if (claim->made.set == next->set)
        return "Give the claim template its old name, or use --carry-over, which does.";
    if (change_next_replicas(next->set) > 1)
        return "A StatefulSet finds its claims by name: keep its name (often fullnameOverride), or hand each "
               "volume to its new claim with claimpin plan --live --script.";
    return "Mount the old claim in place of the claim template (often existingClaim), or use --carry-over, "
           "which does.";
}

static const char *advice_on_successor(const struct change *claim, const struct change *successor)
{
    if (change_is_cloned_to(claim, successor))
        return "Keep this claim in the manifests until its clone is Bound and you have checked it.";
    if ((!successor->next && !successor->next_made.set) || successor->user || successor->predecessors > 1 ||
        (claim->next && claim->next_user))
        return "Keep the mount as it was, or copy the data to the other claim first.";
    if (texts_differ(claim->id.namespace, successor->id.namespace))
        return "A claim cannot change its namespace: claimpin plan --live --script hands its volume to the "
               "new claim.";
    if (successor->next_made.set)
        return advice_on_template(claim, &successor->next_made);
    if (!change_leaves(claim))
        return "Mount the old claim (often existingClaim), or use --carry-over, which does.";
    return "Keep the claim's old name, or use --carry-over, which does; claimpin plan --live "
           "--script hands its volume to the new name instead.";
}

const char *advice_on_candidates(const struct check_context *context, const struct change *claim)
{
    enum { MOST_CHOICES = 5 };
    struct buf text = {0};
    size_t count = 0;
    buf_puts(&text, "Name its successor in the policy, with one of these under moves:");
    for (const struct link *link = claim->candidates; link && count < MOST_CHOICES; link = link->next)
        buf_printf(&text, "%s {from: %.*s, to: %.*s}", count++ ? " or" : "", SV(claim->id.name),
                   SV(((const struct change *)link->value)->id.name));
    const struct change *set = ((const struct change *)claim->candidates->value)->next_made.set;
    if (set && set != claim->made.set && change_next_replicas(set) > 1)
        buf_puts(&text, ". Then hand its volume over with claimpin plan --live --script: no edit puts a set "
                        "of several pods on another's claims");
    else if (!context->comparison->sides.is_carried)
        buf_puts(&text, ". Then use --carry-over");
    buf_char(&text, '.');
    return buf_finish(&text, context->arena).ptr;
}

const char *advice_on_leaving(const struct check_context *context, const struct change *claim)
{
    if (claim->candidates)
        return advice_on_candidates(context, claim);
    if (claim->custom_move)
        return "Keep the claim's old name, or copy the data to the other claim first.";
    if (claim->named_successor)
        return advice_on_successor(claim, claim->named_successor);
    for (size_t i = 0; i < claim->relocations.len; i++) {
        const struct relocation *relocation = &claim->relocations.at[i];
        if (relocation->claim)
            return advice_on_successor(claim, relocation->claim);
        if (relocation->type == ONTO_NOTHING)
            return "Mount it again, if its data is still needed; the chart's value for that may have a new "
                   "name.";
        if (relocation->type == ONTO_OTHER_VOLUME)
            return "Turn the chart's persistence on again, whose value may have a new name, or mount the "
                   "claim with --existing-claim.";
    }
    return NULL;
}

void advise_for_release(const struct check_context *context, const struct change *change, size_t first)
{
    const struct owner *owner = change->next ? change->next_owner : change->owner;
    if (!owner->root || !applier_rules(owner->applier)->stores_release ||
        context->comparison->sides.is_carried)
        return;
    for (size_t i = first; i < context->findings->all.len; i++) {
        struct finding *finding = context->findings->all.at[i];
        if (str_contains(str_of(finding->remedy), "--carry-over"))
            finding->remedy =
                str_format(context->arena,
                           "%s For a HelmRelease, the command is claimpin fix --repo . --carry-over.",
                           finding->remedy)
                    .ptr;
    }
}

static const char *advice_on_resource(const struct check_context *context, const struct cause *cause)
{
    const struct subject *maker = &record_of(cause->item)->maker->id;
    const char *first = cause->detail ? cause->detail : "set its volumes to Retain";
    if (cause->from && cause->from->how == DELETED_WITH_DEFINITION)
        return "Keep the CustomResourceDefinition in the manifests, or apply a keep marker to it first.";
    if (cause->from && cause->from->how == DELETED_BY_FORCE)
        return str_format(context->arena, "Take the change back, and turn force off for %.*s/%.*s.",
                          SV(maker->kind), SV(maker->name))
            .ptr;
    const char *marker =
        cause->from && cause->from->by ? applier_rules(cause->from->by->applier)->full_marker : NULL;
    if (marker && !cause->detail && cause->from->how != DELETED_AS_HOOK)
        first = str_format(context->arena, "annotate it with %s", marker).ptr;
    return str_format(context->arena, "Keep %.*s/%.*s as it is, or first %s, in a change of its own.",
                      SV(maker->kind), SV(maker->name), first)
        .ptr;
}

const char *advice_on_deletion(const struct check_context *context, const struct change *claim)
{
    enum applier applier = claim->owner->applier;
    const char *marker = claim->deletion == DELETED_BY_UNINSTALL ? applier_rules(applier)->full_marker
                                                                 : applier_keep_marker(applier);
    /* After a carry-over, nothing is left that it could do. */
    bool can_carry = !context->comparison->sides.is_carried;
    const char *leaving = can_carry ? advice_on_leaving(context, claim) : NULL;
    switch (claim->deletion) {
    case DELETED_AS_HOOK:
        return "Make it an ordinary object: no keep marker protects a hook.";
    case DELETED_WITH_NAMESPACE:
        return "Keep the Namespace in the manifests, or apply a keep marker to it first: no marker on a "
               "claim saves it from its Namespace.";
    case DELETED_WITH_SET:
        return "Apply persistentVolumeClaimRetentionPolicy.whenDeleted: Retain first, in a change of its "
               "own.";
    case DELETED_BY_TRACKING:
        return "Annotate the claim in the cluster with " ARGOCD_SYNC_OPTIONS ": Prune=false first.";
    case DELETED_BY_ROLLBACK:
        return "Mend the change that is rejected, or give the claim a keep marker in the cluster first.";
    case DELETED_WITH_RESOURCE:
    case DELETED_BY_OPERATOR:
        return advice_on_resource(context, claim->cause);
    case DELETED_BY_SCALING:
        if (!claim->made.set)
            return advice_on_resource(context, claim->cause);
        return "Set persistentVolumeClaimRetentionPolicy.whenScaled to Retain.";
    default:
        if (leaving || !marker)
            return leaving ? leaving : context->rule->remedy;
        return str_format(context->arena,
                          "Apply the annotation %s to it first, in a change of its own: a marker counts only "
                          "once it is applied.%s",
                          marker,
                          can_carry && claim->deletion == DELETED_BY_PRUNE
                              ? " --carry-over keeps it in the manifests."
                              : "")
            .ptr;
    }
}

bool is_strategy_likely_rejected(const struct change *change, const struct field_change *field)
{
    if (field->topic != TOPIC_STRATEGY || field->verdict != FIELD_UNVERIFIED || !change->live)
        return false;
    const struct node *rolling = NODE_AT(change->live->root, "spec", "strategy", "rollingUpdate");
    return str_is(TEXT_AT(rolling, "maxSurge"), "25%") && str_is(TEXT_AT(rolling, "maxUnavailable"), "25%");
}
