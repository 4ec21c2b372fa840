/* Whether the API server takes an object's new version, and whether the applier deletes the object if not. */
#include "appliers/applier.h"
#include "change/compare_steps.h"
#include "kube/overlay.h"
#include "kube/selector.h"
#include "kube/sync_options.h"
#include "yaml/compare.h"

static bool has_sync_option(const struct change *change, const char *option)
{
    return change->next_owner->applier == APPLIER_ARGOCD &&
           (object_has_sync_option(change->next, option) || object_has_sync_option(change->old, option));
}

static bool application_replaces(const struct change *change)
{
    bool is_skipped = owner_has_sync_option(change->next_owner, "ApplyOutOfSyncOnly=true") &&
                      change->applied && node_equal(change->applied->root, change->next->root);
    return !is_skipped && owner_has_sync_option(change->next_owner, "Replace=true");
}

bool change_is_replaced(const struct change *change)
{
    if (applier_is_helm(change->next_owner->applier))
        return change->next_owner->forces;
    return has_sync_option(change, "Replace=true") || application_replaces(change);
}

static bool is_invalid(const struct change *change)
{
    for (size_t i = 0; i < change->fields.len; i++)
        if (change->fields.at[i].verdict == FIELD_REJECTED && !change->fields.at[i].is_forbidden)
            return true;
    return false;
}

/* What makes the applier delete an object to get a change through, or NULL. Helm's force only replaces. */
static const char *force_of(const struct change *change, const struct update *update)
{
    const struct owner *owner = change->next_owner;
    if (owner->applier == APPLIER_UNKNOWN || applier_is_helm(owner->applier) ||
        (owner->applier == APPLIER_ARGOCD && update->is_server_side))
        return NULL;
    if (owner->forces || (update->is_replacing && owner_has_sync_option(owner, "Force=true")))
        return owner->id.kind.len ? "its force option" : "--force";
    const char *marker = applier_force_marker(owner->applier, change->next);
    return marker ? marker : applier_force_marker(owner->applier, change->old);
}

static struct update update_of(const struct comparison *comparison, const struct change *change)
{
    const struct owner *owner = change->next_owner;
    const struct snapshot *live = comparison->sides.live;
    const struct object *class = change->kind == KIND_CLAIM ? change_class(comparison, change, true) : NULL;
    struct update update = {
        .kind = change->kind,
        .applied = change->applied ? change->applied->root : NULL,
        .live = change->live ? change->live->root : NULL,
        .next = change->next->root,
        .is_replacing = change_is_replaced(change),
        .minor = policy_minor_version(comparison->sides.policy),
        .storage_class = class ? class->root : NULL,
        .knows_classes = live && snapshot_has(live, KIND_STORAGE_CLASS),
    };
    update.is_server_side =
        !update.is_replacing &&
        (owner->is_server_side ||
         (owner->applier == APPLIER_ARGOCD && object_has_sync_option(change->next, "ServerSideApply=true")));
    return update;
}

/* Whether the cluster's value has all of the new one's labels, and more. */
static bool only_lacks_labels(const struct change *change, const struct field_change *field)
{
    if (field->topic == TOPIC_TEMPLATE_METADATA)
        return !field->new;
    return field->topic == TOPIC_SELECTOR &&
           selector_matches(NODE_AT(change->next->root, "spec", "selector"),
                            NODE_AT(change->old->root, "spec", "selector", "matchLabels"));
}

/* These manifests may not be the last word: a later kustomization can add labels, and an overlay can patch.
 */
static void allow_for_later_steps(struct change *change)
{
    bool is_patched = overlay_patching(
        change->next,
        change->kind == KIND_CLAIM || change->kind == KIND_VOLUME ? "/spec" : "/spec/volumeClaimTemplates",
        str_of(NULL));
    for (size_t i = 0; i < change->fields.len; i++)
        if (change->fields.at[i].verdict == FIELD_REJECTED &&
            (is_patched || only_lacks_labels(change, &change->fields.at[i])))
            change->fields.at[i].verdict = FIELD_UNVERIFIED;
}

void change_judge_fields(const struct comparison *comparison, struct change *change)
{
    if (!change->next || !change->old || change->is_gone || change->kind == KIND_NAMESPACE)
        return;
    enum applier applier = change->next_owner->applier;
    /* A hook is made anew, not updated. */
    if (applier_skips_update(applier, change->next, change->old) ||
        applier_hook_marker(applier, change->next))
        return;
    struct update update = update_of(comparison, change);
    /* Of a claim that only a template or a mount tells of, nothing is known for certain. */
    if (!update.applied && !update.live)
        return;
    change->fields = update_compare(comparison->arena, &update);
    if (comparison->sides.only_updates) {
        allow_for_later_steps(change);
        return;
    }
    const char *force = force_of(change, &update);
    if (force && (is_invalid(change) || update.is_replacing)) {
        change->deletion = DELETED_BY_FORCE;
        change->cause = force;
    }
}
