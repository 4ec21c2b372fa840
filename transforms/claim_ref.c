/* A claimRef in a manifest overwrites the one that the controller keeps, and the claim goes Lost. */
#include "checks/check.h"
#include "edit/appliers.h"
#include "edit/reservation.h"
#include "transforms/transform.h"

extern const struct check check_claim_ref;

static const struct rule reservation_dropped = {
    .id = "reservation-dropped",
    .summary = "A volume's claimRef was removed",
    .explanation = "Its claim is pinned, but until the two are bound, any claim that fits can take the PV. "
                   "Client-side apply (Helm 3, Argo CD) also makes a bound PV Available for a moment.",
    .remedy = "A claim that claimpin cannot see could take the PV first. --live checks for waiting claims; "
              "the reservation stays with claimRef: reserve, or once the policy names a version from 1.25 on "
              "(kubernetes).",
};

static const struct rule claim_ref_kept = {
    .id = "claim-ref-kept",
    .summary = "A volume keeps its claimRef",
    .explanation =
        "The claimRef stays, without uid and resourceVersion, when the claim is not in sight, "
        "cannot be edited or could not bind without it; when an unpinned claim or claim template "
        "fits the PV; when other claims may ask for the PV's class; when Helm 3 applies the PV or the "
        "cluster is known to be 1.25 or "
        "later; and with claimRef: reserve. "
        "A class counts as one that others ask for if it has a provisioner or is the default, and, if no "
        "StorageClass is in sight, if the PV has a CSI driver or the class has a common name such as "
        "standard or local-path. "
        "The PV of a StatefulSet's claim, or of a pin with create: true, also gets one if it has "
        "none, since a controller may make that claim first, unpinned. On Kubernetes 1.22 to 1.24, "
        "server-side apply then wipes the live uid, and the claim goes Lost.",
    .remedy = "Before Kubernetes 1.25, server-side apply makes its claim Lost: name the cluster's version in "
              "the policy (kubernetes), or set flux.ssa: IfNotPresent there.",
};

static const struct rule namespace_unknown = {
    .id = "namespace-unknown",
    .summary = "A claimRef cannot be written without the claim's namespace",
    .explanation = "claimRef: reserve writes the claim's namespace into the PV, and the claim names none.",
    .remedy = "Say which namespace it is, with -n or spec.namespace.",
};

static struct finding *report_kept(struct analysis *analysis, const struct pair *pair)
{
    const struct rule *rule = &claim_ref_kept;
    struct place place = volume_ref_place(pair->volume);
    const struct node *ref = pair->volume->ref;
    const char *claim = pair->claim ? state_title(analysis, &pair->claim->state) : NULL;
    switch (pair->keep_reason) {
    case KEEP_RESERVED:
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "is reserved for %s, as claimRef: reserve asks", claim);
    case KEEP_CLAIM_UNSEEN:
        if (pair->volume->ref_is_ambiguous)
            return findings_add(analysis->findings, rule, NOTICE, place,
                                "keeps its claimRef: several claims in sight could be %.*s",
                                SV(TEXT_AT(ref, "name")));
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "keeps its claimRef: the claim %.*s/%.*s is not in sight",
                            SV(TEXT_AT(ref, "namespace")), SV(TEXT_AT(ref, "name")));
    case KEEP_CLAIM_UNEDITABLE:
        return findings_add(analysis->findings, rule, NOTICE, place, "keeps its claimRef: %s %s", claim,
                            state_obstacle(&pair->claim->state));
    case KEEP_DOUBTFUL:
        return findings_add(
            analysis->findings, rule, NOTICE, place,
            "keeps its claimRef: a variable, an overlay or an unknown namespace hides whether it and "
            "%s agree",
            claim);
    case KEEP_CLAIM_UNPINNED:
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "keeps its claimRef: %s could not be pinned", claim);
    case KEEP_NEEDED_TO_BIND: {
        struct terms wanted = pair_claim_terms(pair);
        struct terms offered = pair_volume_terms(pair);
        unsigned terms = pair->verdict.differ ? pair->verdict.differ : pair->verdict.unknown;
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "keeps its claimRef: without it %s %s not bind, since %s", claim,
                            pair->verdict.differ ? "could" : "might",
                            binding_describe(analysis->arena, terms, &wanted, &offered));
    }
    case KEEP_RIVAL:
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "keeps its claimRef: %s %s and could take it",
                            subject_title(analysis->arena, &pair->rival->id),
                            pair->rival->origin == ORIGIN_DUMP ? "is Pending in the cluster"
                            : pair->rival->kind == KIND_CLAIM  ? "is unpinned"
                                                               : "has an unpinned claim template");
    case KEEP_ORDINAL:
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "is reserved for %s, which its StatefulSet may make first, unpinned", claim);
    case KEEP_CREATED:
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "is reserved for %s, which an operator may make first, unpinned", claim);
    case KEEP_MARKED:
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "is reserved for %s, as " CLAIMPIN_RESERVE " asks", claim);
    case KEEP_OPEN_CLASS:
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "keeps its claimRef: any new claim of the class \"%.*s\" could take it",
                            SV(pair->volume->state.object->terms->class));
    default: /* KEEP_RELEASED */
        return findings_add(analysis->findings, rule, NOTICE, place,
                            "keeps its claimRef: it is Released in the cluster");
    }
}

/* A kept claimRef matters only on the versions that wipe it, and is a hazard once the cluster is known to be
 * one. check does not speak of a reservation that claimpin would write itself. */
static void announce_kept(struct analysis *analysis, const struct pair *pair)
{
    const struct object_state *volume = &pair->volume->state;
    if (!analysis_may_wipe_refs(analysis) || pair->keep_reason == KEEP_HARMLESS)
        return;
    struct finding *finding = report_kept(analysis, pair);
    bool is_written_once = object_annotation_is(volume->object, FLUX_SSA, "IfNotPresent");
    if (policy_minor_version(analysis->policy) && !volume_is_written_once(analysis, pair->volume) &&
        applier_defaults(state_declared_applier(analysis, volume)).is_server_side)
        finding->severity = WARNING;
    bool is_own_choice = pair->keep_reason >= KEEP_ORDINAL && finding->severity == NOTICE;
    if (is_written_once || is_own_choice || pair->ref_action == REF_ADD)
        finding->stage = STAGE_EDITED;
}

/* Returns whether the claimRef now names the claim. */
static bool point_at_claim(struct analysis *analysis, struct pair *pair, const char *reason)
{
    struct object_state *volume = &pair->volume->state;
    if (!pair->claim || state_obstacle(volume) ||
        !str_or(pair->ref_namespace, TEXT_AT(pair->volume->ref, "namespace")).len)
        return false;
    if (pair->ref_namespace.len)
        edit_set_text(analysis, volume, PATH("spec", "claimRef", "namespace"), pair->ref_namespace, reason);
    edit_set_text(analysis, volume, PATH("spec", "claimRef", "name"), pair->claim->state.object->id.name,
                  reason);
    return true;
}

static void forget_old_cluster(struct analysis *analysis, struct object_state *volume)
{
    const char *reason = "it belongs to a claim that another cluster once had";
    edit_remove(analysis, volume, PATH("spec", "claimRef", "uid"), reason);
    edit_remove(analysis, volume, PATH("spec", "claimRef", "resourceVersion"), reason);
}

/* A later run may lack the pin or the StatefulSet, and would then take the claimRef off. */
static void mark_reserved(struct analysis *analysis, struct pair *pair)
{
    const struct claim *claim = pair->claim;
    struct object_state *volume = &pair->volume->state;
    if (claim &&
        (claim->set ? !state_is_ours(&claim->set->state)
                    : pair->keep_reason == KEEP_ORDINAL || (claim->pin && claim->pin->create)) &&
        !object_annotation(volume->object, CLAIMPIN_RESERVE))
        edit_set_text(analysis, volume, PATH("metadata", "annotations", CLAIMPIN_RESERVE), STR("true"),
                      "the claimRef stays, also in a run without this policy");
}

static void drop(struct analysis *analysis, struct pair *pair)
{
    struct object_state *volume = &pair->volume->state;
    bool is_named = TEXT_AT(pair->volume->ref, "name").len;
    bool removed =
        edit_remove(analysis, volume, PATH("spec", "claimRef"),
                    is_named ? "the claim names the volume instead" : "it has no name, and never binds");
    if (!is_named || !state_is_ours(volume))
        return;
    if (removed)
        edit_announce(analysis, &reservation_dropped, volume, "loses its claimRef");
    else if (state_obstacle(volume) && analysis_may_wipe_refs(analysis))
        edit_announce(analysis, &claim_ref_kept, volume, "keeps its claimRef: it %s", state_obstacle(volume));
}

static void keep(struct analysis *analysis, struct pair *pair)
{
    struct object_state *volume = &pair->volume->state;
    if (pair->volume->ref_is_stale)
        point_at_claim(analysis, pair, "this is what the claim is called");
    forget_old_cluster(analysis, volume);
    mark_reserved(analysis, pair);
    if (state_is_ours(volume))
        announce_kept(analysis, pair);
}

static void add(struct analysis *analysis, struct pair *pair)
{
    struct object_state *volume = &pair->volume->state;
    if (state_obstacle(volume))
        return;
    if (!point_at_claim(analysis, pair, "reserves the volume for its claim")) {
        edit_announce(analysis, &namespace_unknown, &pair->claim->state,
                      "names no namespace, so %.*s cannot be reserved for it", SV(pair->volume_name))
            ->severity = ERROR;
        return;
    }
    forget_old_cluster(analysis, volume);
    mark_reserved(analysis, pair);
    announce_kept(analysis, pair);
}

static void edit_ref(struct analysis *analysis, struct pair *pair)
{
    static void (*const actions[])(struct analysis *,
                                   struct pair *) = {[REF_REMOVE] = drop, [REF_KEEP] = keep, [REF_ADD] = add};
    if (pair->ref_action != REF_NONE)
        actions[pair->ref_action](analysis, pair);
}

const struct transform transform_claim_ref = {
    .rule = &check_claim_ref.rule,
    .raises = RULES(&reservation_dropped, &claim_ref_kept, &namespace_unknown),
    .on_pair = edit_ref,
};
