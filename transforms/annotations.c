/* Flux, Helm and Argo CD delete what leaves Git or a release, claims and volumes included. */
#include "edit/appliers.h"
#include "edit/resources.h"
#include "policy/expendable.h"
#include "policy/fields.h"
#include "transforms/transform.h"

static const struct rule never_created = {
    .id = "never-created",
    .summary = "Flux will not create an object with reconcile: disabled",
    .explanation = "Flux skips such an object altogether, so a new cluster never gets it. With --live, the "
                   "annotation goes only on objects that exist.",
    .remedy = "Create it by hand, pass --live, or use flux.ssa: IfNotPresent instead.",
};

/* NULL unless a repository shows what applies the object. A claim that is created for a release is written
 * beside its HelmRelease. */
static const struct owner *known_owner(const struct object *object)
{
    const struct owner *owner = object->owner;
    if (owner && object->origin == ORIGIN_CREATED && applier_rules(owner->applier)->stores_release)
        owner = owner->parent;
    return owner && owner->id.kind.len && applier_keep_marker(owner->applier) ? owner : NULL;
}

static bool was_marked(const struct analysis *analysis, const struct object *object, const char *key)
{
    struct str namespace = kind_is_namespaced(object->kind) ? object->id.namespace : STR("");
    return dict_find(&analysis->policy->earlier_marks,
                     KEY(object->id.kind, namespace, object->id.name, str_of(key)));
}

/* These annotations mean something to a Flux Kustomization alone. */
static bool annotate(struct analysis *analysis, struct object_state *state, const char *key,
                     const char *value, const char *reason)
{
    const struct owner *owner = known_owner(state->object);
    return (!owner || owner->applier == protectors[0] || was_marked(analysis, state->object, key)) &&
           !object_annotation(state->object, key) &&
           edit_set_text(analysis, state, PATH("metadata", "annotations", key), str_of(value), reason);
}

/* The Flux Operator has a marker of its own, and counts as Flux in `protect`. */
static unsigned own_bit(const struct owner *owner)
{
    unsigned bit = applier_protect_bit(owner->applier);
    return bit ? bit : PROTECT_FLUX;
}

/* An object whose owner is known gets that owner's marker alone. */
static void protect(struct analysis *analysis, struct object_state *state)
{
    static const char *const reasons[PROTECTOR_COUNT] = {"Flux never prunes it", "Helm never deletes it",
                                                         "Argo CD never deletes it"};
    const struct owner *owner = known_owner(state->object);
    unsigned listed = analysis->policy->protect;
    analysis->edits.only_marks = analysis->policy->protect_claims == PROTECT_ALL_CLAIMS;
    for (size_t i = 0; i < PROTECTOR_COUNT; i++) {
        bool is_own = owner && own_bit(owner) == 1U << i;
        const char *key = NULL;
        struct str value =
            applier_marking(analysis->arena, is_own ? owner->applier : protectors[i], state->object, &key);
        bool is_wanted = is_own ? listed & (1U << i | PROTECT_UNSAID) : listed >> i & 1;
        if (value.len && is_wanted && (!owner || is_own || was_marked(analysis, state->object, key)))
            edit_set_text(analysis, state, PATH("metadata", "annotations", key), value, reasons[i]);
    }
    analysis->edits.only_marks = false;
}

static void annotate_paired(struct analysis *analysis, struct object_state *state)
{
    const struct policy *policy = analysis->policy;
    if (policy->ssa != SSA_NONE)
        annotate(analysis, state, FLUX_SSA, ssa_choices[policy->ssa], "how Flux applies it");
    if (state->object->kind != KIND_CLAIM || !object_is_expendable(policy, state->object))
        protect(analysis, state);
    if (policy->reconcile == RECONCILE_DISABLED && (state->live || !analysis->scene.has_dump) &&
        annotate(analysis, state, FLUX_RECONCILE, "disabled", "Flux never applies it") && !state->live)
        edit_announce(analysis, &never_created, state,
                      "gets reconcile: disabled, so Flux will never create it");
}

static void annotate_claim(struct analysis *analysis, struct claim *claim)
{
    bool protects_all = analysis->policy->protect_claims == PROTECT_ALL_CLAIMS;
    if (claim->pair && !claim->pair->is_left_alone)
        annotate_paired(analysis, &claim->state);
    else if ((protects_all || claim->is_left_behind) && !claim->is_dropped &&
             !object_is_expendable(analysis->policy, claim->state.object))
        protect(analysis, &claim->state);
}

static void annotate_volume(struct analysis *analysis, struct volume *volume)
{
    if (volume->pair && !volume->pair->is_left_alone)
        annotate_paired(analysis, &volume->state);
}

static void annotate_namespace(struct analysis *analysis, struct namespace_state *namespace)
{
    if (namespace->holds_claims)
        protect(analysis, &namespace->state);
}

/* An operator's claims are in no manifest, so the marker goes on the resource that would take them along. */
static void annotate_resource(struct analysis *analysis, const struct object *resource)
{
    if (analysis->policy->protect_claims != PROTECT_ALL_CLAIMS ||
        object_is_expendable(analysis->policy, resource))
        return;
    struct made_claims made = operator_claims(analysis->arena, resource);
    if (resource_takes_claims(analysis, &made))
        protect(analysis, edit_state_of(analysis, resource));
}

static const struct rule rule = {
    .id = "annotations",
    .summary = "Tell Flux, Helm and Argo CD to leave pinned volumes and claims in place",
    .explanation = "Paired claims, and PVs that are paired or came with a claimRef, get "
                   "kustomize.toolkit.fluxcd.io/ssa. For each entry of protect they get "
                   "kustomize.toolkit.fluxcd.io/prune: disabled, helm.sh/resource-policy: keep, or "
                   "Prune=false,Delete=false in argocd.argoproj.io/sync-options. With protectClaims: all, so "
                   "does every other claim, each operator's resource that would take its claims with it, and "
                   "each Namespace that holds one. "
                   "Under --repo an object gets only the annotations of the applier that owns it. An "
                   "expendable claim gets no keep marker. A value that the object has already wins.",
    .remedy = "protect: [] and flux.ssa: none turn them off.",
};

const struct transform transform_annotations = {
    .rule = &rule,
    .raises = RULES(&never_created),
    .on_claim = annotate_claim,
    .on_volume = annotate_volume,
    .on_resource = annotate_resource,
    .on_namespace = annotate_namespace,
};
