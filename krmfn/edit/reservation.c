/* Whether a volume keeps its claimRef. It goes only when the pair is certain to bind without it, and either
 * no other claim is to be expected and the cluster may be one that wipes it, or keeping it loses the claim.
 */
#include "edit/reservation.h"

#include "edit/appliers.h"
#include "edit/ordinals.h"
#include "edit/steps.h"
#include "edit/unpinned.h"
#include "kube/names.h"
#include "kube/overlay.h"

/* A claim that a controller makes before the pinned one arrives has no volumeName, and only a claimRef steers
 * it. Flux applies StatefulSets before claims. */
static bool needs_ref(const struct analysis *analysis, struct pair *pair)
{
    if (pair->claim->set || ordinal_is_of_live_set(analysis, pair->claim->state.object))
        pair->keep_reason = KEEP_ORDINAL;
    else if (pair->claim->pin && pair->claim->pin->create)
        pair->keep_reason = KEEP_CREATED;
    else if (object_annotation_is(pair->volume->state.object, CLAIMPIN_RESERVE, "true"))
        pair->keep_reason = KEEP_MARKED;
    else
        return false;
    return true;
}

/* What distributions, clouds and the charts of common drivers call the class that they set up. */
static const char *const *const usual_classes =
    KEYS("azurefile", "azurefile-csi", "ceph-block", "civo-volume", "csi-hostpath-sc", "csi-rawfile-default",
         "default", "do-block-storage", "gp2", "gp2-csi", "gp3", "gp3-csi", "hcloud-volumes", "hostpath",
         "linode-block-storage", "linode-block-storage-retain", "local-path", "longhorn", "managed-csi",
         "managed-csi-premium", "managed-nfs-storage", "managed-premium", "microk8s-hostpath", "nfs-client",
         "nfs-csi", "oci-bv", "openebs-hostpath", "premium-rwo", "rook-ceph-block", "sbs-default", "scw-bssd",
         "standard", "standard-csi", "standard-rwo", "thin", "thin-csi", "vultr-block-storage");

/* Whether ordinary claims may ask for the volume's class. Such a claim takes an Available volume before it
 * has one made. claimRef: remove sets aside what is only assumed. */
static bool is_of_open_class(const struct analysis *analysis, const struct pair *pair)
{
    const struct object *volume = pair->volume->state.object;
    struct str name = volume->terms->class;
    const struct object *class = analysis_find_class(analysis, name);
    if (volume_was_provisioned(volume->root) || (class && class_provisions(class->root)) ||
        (pair->live_volume && volume_was_provisioned(pair->live_volume->root)))
        return true;
    if (analysis->policy->claim_ref == CLAIM_REF_REMOVE || !name.len)
        return false;
    return class ? class_is_default(class->root)
                 : NODE_AT(volume->root, "spec", "csi") || str_in(name, usual_classes);
}

bool volume_is_written_once(const struct analysis *analysis, const struct volume *volume)
{
    const struct object *object = volume->state.object;
    return object_annotation(object, FLUX_SSA) ? object_annotation_is(object, FLUX_SSA, "IfNotPresent")
                                               : analysis->policy->ssa == SSA_IF_NOT_PRESENT;
}

/* Helm 3 has no server-side apply. The other appliers that do without it by default can be told to use it. */
static bool may_be_wiped(const struct analysis *analysis, const struct volume *volume)
{
    const struct applier_rules *rules = applier_rules(state_declared_applier(analysis, &volume->state));
    return analysis_may_wipe_refs(analysis) && (rules->is_server_side || !rules->stores_release);
}

/* Whether a claimRef that stays is known to make the claim Lost, or to keep it from binding. */
static bool ref_does_harm(const struct analysis *analysis, const struct pair *pair)
{
    const struct object *live = pair->claim->state.live;
    struct str namespace = str_or(pair->ref_namespace, TEXT_AT(pair->volume->ref, "namespace"));
    if (!namespace.len || overlay_apart(pair->claim->state.object, namespace, NULL) ||
        state_is_replaced(analysis, &pair->volume->state))
        return true;
    /* A claim that is Lost already tells what the cluster's version would. */
    return may_be_wiped(analysis, pair->volume) && !volume_is_written_once(analysis, pair->volume) &&
           (policy_minor_version(analysis->policy) || (live && object_is(live, "Lost")));
}

/* For a pair that binds without its claimRef, and has no rival in sight. */
static bool is_safer_reserved(const struct analysis *analysis, struct pair *pair)
{
    if (is_of_open_class(analysis, pair))
        pair->keep_reason = KEEP_OPEN_CLASS;
    else if (analysis->policy->claim_ref != CLAIM_REF_REMOVE && !may_be_wiped(analysis, pair->volume))
        pair->keep_reason = KEEP_HARMLESS;
    else
        return false;
    return !ref_does_harm(analysis, pair);
}

static bool must_keep(const struct analysis *analysis, struct pair *pair)
{
    const struct claim *claim = pair->claim;
    const struct object *live = pair->live_volume;
    if (!claim)
        pair->keep_reason = KEEP_CLAIM_UNSEEN;
    else if (analysis->policy->claim_ref == CLAIM_REF_RESERVE)
        pair->keep_reason = KEEP_RESERVED;
    else if (state_obstacle(&claim->state) && (state_is_ours(&claim->state) || !pair->is_pinned))
        pair->keep_reason = KEEP_CLAIM_UNEDITABLE;
    else if (pair->is_doubtful)
        pair->keep_reason = KEEP_DOUBTFUL;
    else if (!pair->is_pinned && !pair->blockers)
        pair->keep_reason = KEEP_CLAIM_UNPINNED;
    else if (!pair->binds_without_ref)
        pair->keep_reason = KEEP_NEEDED_TO_BIND;
    else if (live && str_is(object_phase(live), "Released"))
        pair->keep_reason = KEEP_RELEASED;
    else if ((pair->rival = unpinned_find_rival(analysis, pair->volume, UNSET_FITS_ANY, claim->state.object)))
        pair->keep_reason = KEEP_RIVAL;
    else
        return needs_ref(analysis, pair) || is_safer_reserved(analysis, pair);
    return true;
}

static struct str claim_namespace(const struct claim *claim)
{
    struct str namespace = claim->state.object->id.namespace;
    return str_or(namespace, claim->pin ? claim->pin->namespace : STR(""));
}

static const char *obstacle_to_ref(const struct analysis *analysis, const struct pair *pair)
{
    if (state_is_replaced(analysis, &pair->volume->state))
        return "under Argo CD's Replace=true, a claimRef makes the claim Lost";
    if (overlay_apart(pair->claim->state.object, pair->ref_namespace, NULL))
        return "an overlay renames or moves the claim, and would leave a claimRef behind";
    if (pair->keep_reason == KEEP_RESERVED)
        return NULL;
    if (!str_or(pair->ref_namespace, TEXT_AT(pair->volume->ref, "namespace")).len)
        return "the claim's namespace is not known (-n)";
    return pair->live_volume && pair_is_taken_live(pair) ? "in the cluster it belongs to another claim"
                                                         : NULL;
}

static bool gets_ref(const struct analysis *analysis, struct pair *pair)
{
    if (!pair->claim || pair->blockers || pair->is_doubtful)
        return false;
    pair->keep_reason = KEEP_RESERVED;
    pair->wants_ref = analysis->policy->claim_ref == CLAIM_REF_RESERVE || needs_ref(analysis, pair);
    pair->ref_obstacle = pair->wants_ref ? obstacle_to_ref(analysis, pair) : NULL;
    return pair->wants_ref && !pair->ref_obstacle;
}

void pair_decide_ref(struct analysis *analysis, struct pair *pair)
{
    const struct volume *volume = pair->volume;
    if (!volume)
        return;
    if (pair->claim)
        pair->ref_namespace = claim_namespace(pair->claim);
    if (TEXT_AT(volume->ref, "name").len)
        pair->ref_action = must_keep(analysis, pair) ? REF_KEEP : REF_REMOVE;
    else if (gets_ref(analysis, pair))
        pair->ref_action = REF_ADD;
    else if (volume->ref && !overlay_patching(volume->state.object, "/spec/claimRef", str_of(NULL)))
        pair->ref_action = REF_REMOVE;
    /* An unknown term keeps a claimRef only once the claim is pinned. Before that, its removal may have
     * proved unsafe, and a second pass must come to the same end. */
    struct path path = PATH("spec", "claimRef");
    if (pair->ref_action == REF_KEEP && pair->keep_reason == KEEP_NEEDED_TO_BIND && !pair->verdict.differ)
        edit_is_possible(analysis, &pair->volume->state, &path);
}

bool volume_should_retain(const struct analysis *analysis, const struct volume *volume)
{
    bool is_claimed = volume->pair || volume->ref || volume->loses_claim || volume->state.is_conflicted;
    return analysis->policy->retain && is_claimed && volume_is_reclaimed(volume->state.object->root);
}
