/* Helm, run by hand or by a Flux HelmRelease. Helm 4 applies server-side, and Helm 3 client-side. */
#include "appliers/parts.h"

static bool is_marked(const struct object *object, enum removal removal)
{
    struct str policy = annotation_text(object, HELM_RESOURCE_POLICY);
    if (removal == REMOVAL_PRUNE)
        return str_is(policy, "keep");
    /* An uninstall takes any letter case, and does not look into a List. */
    bool is_in_list = object->origin == ORIGIN_INPUT && object->document &&
                      str_is(TEXT_AT(&object->document->root, "kind"), "List");
    return !is_in_list && str_is_any_case(str_trim(policy), "keep");
}

static enum propagation propagation(const struct owner *owner, enum removal removal)
{
    struct str setting = TEXT_AT(owner->root, "spec", "uninstall", "deletionPropagation");
    if (removal != REMOVAL_UNINSTALL)
        return PROPAGATION_BACKGROUND;
    if (owner->orphans || str_is(setting, "orphan"))
        return PROPAGATION_ORPHAN;
    return str_is(setting, "foreground") ? PROPAGATION_FOREGROUND : PROPAGATION_BACKGROUND;
}

static bool updates_before_pruning(const struct owner *owner, const struct object *pruned)
{
    (void)owner, (void)pruned;
    return true;
}

/* By default a hook is deleted before it is made again. A hook belongs to no release. */
static struct hook hook(const struct object *object)
{
    struct str phases = annotation_text(object, HELM_HOOK);
    if (str_in(phases, KEYS("", "crd-install")))
        return (struct hook){0};
    bool is_deleted = !str_is(str_trim(annotation_text(object, HELM_HOOK "-delete-policy")), "hook-failed");
    return (struct hook){HELM_HOOK, phases, is_deleted, .leaves_owner = true};
}

/* Helm's force replaces an object, and deletes nothing. A HelmRelease's counts only under client-side apply.
 */
static struct sending sending(const struct delivery *delivery)
{
    const struct owner *owner = delivery->owner;
    bool replaces = owner->forces || (!owner->is_server_side &&
                                      str_is(TEXT_AT(owner->root, "spec", "upgrade", "force"), "true"));
    return (struct sending){owner->is_server_side && !replaces, replaces};
}

static enum remediation remediation(const struct owner *owner)
{
    const struct node *upgrade = NODE_AT(owner->root, "spec", "upgrade");
    const struct node *settings = NODE_AT(upgrade, "remediation");
    bool remediates = !str_in(TEXT_AT(settings, "retries"), KEYS("", "0")) ||
                      str_is(TEXT_AT(settings, "remediateLastFailure"), "true");
    if (!remediates || str_is(TEXT_AT(upgrade, "strategy", "name"), "RetryOnFailure"))
        return REMEDIATION_NONE;
    return str_is(TEXT_AT(settings, "strategy"), "uninstall") ? REMEDIATION_UNINSTALL : REMEDIATION_ROLLBACK;
}

static struct subject marks(const struct object *live)
{
    return (struct subject){.namespace = annotation_text(live, HELM_RELEASE_NAMESPACE),
                            .name = annotation_text(live, HELM_RELEASE_NAME)};
}

static bool has_applied(const struct object *live)
{
    return marks(live).name.len;
}

#define EVERY_HELM                                                                                    \
    .name = "Helm", .marker_key = HELM_RESOURCE_POLICY, .keep_marker = HELM_RESOURCE_POLICY ": keep", \
    .full_marker = HELM_RESOURCE_POLICY ": keep", .field_manager = "helm", .prunes = true,            \
    .stores_release = true, .is_marked = is_marked, .propagation = propagation,                       \
    .updates_before_pruning = updates_before_pruning, .hook = hook, .sending = sending,               \
    .refusal = flux_refusal, .remediation = remediation, .marks = marks, .has_applied = has_applied

const struct applier_rules helm_rules = {EVERY_HELM, .is_server_side = true, .refuses_conflicts = true};
const struct applier_rules helm3_rules = {EVERY_HELM};
