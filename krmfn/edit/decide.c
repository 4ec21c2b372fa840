/* What a paired claim gets: volumeName, a class and a selector, as far as they bind and the cluster takes
 * them. */
#include "edit/appliers.h"
#include "edit/steps.h"
#include "kube/names.h"
#include "kube/selector.h"
#include "yaml/compare.h"
#include "yaml/value.h"

static const struct node *claim_root(const struct pair *pair)
{
    return pair->claim->state.object->root;
}

static bool has_volume_name(const struct pair *pair)
{
    return claim_volume_name(pair->claim->state.object).len > 0;
}

/* Before 1.26 it cannot, so on an unknown version the class is written only if no claimRef makes up for it.
 */
static bool class_can_be_set(const struct analysis *analysis, const struct pair *pair)
{
    const struct object *live = pair->claim->state.live;
    unsigned minor = policy_minor_version(analysis->policy);
    return live && object_is(live, "Pending") && !live->terms->has_class &&
           pair_volume_terms(pair).class.len && (minor ? minor >= 26 : !(pair_links(pair) & LINK_CLAIM_REF));
}

static void judge(const struct analysis *analysis, struct pair *pair)
{
    pair->class_can_be_set = class_can_be_set(analysis, pair);
    struct terms claim = pair_claim_terms(pair);
    struct terms volume = pair_volume_terms(pair);
    pair->verdict = binding_compare(&claim, &volume);
    pair->blockers = binding_blockers(pair->verdict.differ, pair_links(pair));
    /* A class that only the cluster has did not keep it from binding there. */
    if (!pair->claim->state.object->terms->has_class && pair_is_bound_live(pair))
        pair->blockers &= ~(unsigned)TERM_CLASS;
    /* The volume follows a bound claim that grows or changes its attributes class. */
    if (pair_is_bound_live(pair))
        pair->outgrown = pair->blockers & (TERM_SIZE | TERM_ATTRIBUTES_CLASS);
    pair->blockers &= ~pair->outgrown;
}

static void choose_class(struct analysis *analysis, struct pair *pair)
{
    const struct claim *claim = pair->claim;
    struct terms volume = pair_volume_terms(pair);
    if (pair->claim->state.object->terms->has_class)
        return;
    struct str class = volume.has_class ? str_slice(volume.class, 0, volume.class.len) : (struct str){0};
    if (!class.ptr && !pair->volume_name.len)
        class =
            volumes_select(analysis, selector_with_pin(analysis, claim_root(pair), claim->pin), true).class;
    if (claim->state.live && !pair->class_can_be_set) {
        struct terms live = *claim->state.live->terms;
        if (live.has_class && str_equal(live.class, class))
            pair->class = class;
        return;
    }
    pair->class = class;
    pair->class_is_unknown = !class.ptr && claim->pin;
}

/* A PV that was made by copying another. One with a claim of its own is about to be labelled anew. */
static bool label_is_shared(const struct analysis *analysis, const struct volume *volume, struct str label)
{
    const struct link *link =
        table_find(&analysis->lookups->volumes_by_label, label_hash(STR(CLAIMPIN_PV_LABEL), label));
    for (; link; link = link->next) {
        const struct volume *other = link->value;
        if (other != volume && str_equal(TEXT_AT(other->labels, CLAIMPIN_PV_LABEL), label) &&
            !(other->pair && other->pair->claim && !state_obstacle(&other->state)))
            return true;
    }
    return false;
}

/* Whether the claim can be tied to its volume by claimpin's own label, which `volume_label` then holds. */
static bool choose_volume_label(struct analysis *analysis, struct pair *pair)
{
    const struct claim *claim = pair->claim;
    const struct volume *volume = pair->volume;
    struct str label = label_for_volume(analysis->arena, pair->volume_name);
    const struct node *selector = NODE_AT(claim_root(pair), "spec", "selector");
    struct str own = TEXT_AT(selector, "matchLabels", CLAIMPIN_PV_LABEL);
    if (!volume) {
        if (claim->pin && !str_equal(own, label))
            pair->label_obstacle = "is not in sight";
        pair->volume_label = claim->pin ? label : STR("");
        return claim->pin;
    }
    bool matches = selector_matches(selector, volume->labels);
    if (own.len && matches) /* written before the volume was renamed, and immutable since */
        label = own;
    bool is_labelled = str_equal(TEXT_AT(volume->labels, CLAIMPIN_PV_LABEL), label);
    bool selects_only_label = str_equal(own, label) && node_entries(NODE_AT(selector, "matchLabels")) == 1 &&
                              !NODE_AT(selector, "matchExpressions");
    const char *obstacle = is_labelled ? NULL : state_obstacle(&volume->state);
    if (!matches && !selects_only_label)
        obstacle = "does not match the selector that the claim has";
    if (label_is_shared(analysis, volume, label))
        obstacle = "would not be the only PV with its value";
    pair->label_obstacle = obstacle;
    pair->volume_label = obstacle ? STR("") : label;
    return !obstacle;
}

/* Returns whether the claim's selector comes out tied to this volume. */
static bool choose_selector(struct analysis *analysis, struct pair *pair)
{
    const struct claim *claim = pair->claim;
    const struct node *pinned = claim->pin ? claim->pin->selector : NULL;
    bool by_label = analysis->policy->bind_by != BIND_BY_VOLUME_NAME && pair->volume_name.len &&
                    choose_volume_label(analysis, pair);
    if (!pinned && !by_label)
        return false;
    struct node *labels = pinned ? node_flatten(analysis->arena, pinned) : value_map(analysis->arena);
    if (by_label && !NODE_AT(labels, CLAIMPIN_PV_LABEL))
        value_put_text(analysis->arena, labels, CLAIMPIN_PV_LABEL, pair->volume_label);
    if (selector_has_labels(claim_root(pair), labels))
        return by_label;
    if (!claim->state.live || node_equal(selector_with_labels(analysis, claim_root(pair), labels),
                                         NODE_AT(claim->state.live->root, "spec", "selector"))) {
        pair->labels = labels;
        return by_label;
    }
    pair->volume_label = STR("");
    pair->selector_is_fixed = claim->pin && !has_volume_name(pair) && !pair->sets_volume_name;
    return false;
}

/* Whether the claim may have the edits that were chosen. */
static bool may_edit_spec(struct analysis *analysis, struct pair *pair)
{
    struct object_state *state = &pair->claim->state;
    if (pair->claim->pin && (pair->sets_volume_name || pair->labels) && !edit_require(analysis, state))
        return false;
    if (state_obstacle(state))
        return false;
    /* Without a namespace, the claim in the dump could be a namesake, unless it has this very volume. */
    if ((pair->is_accepted && (state->object->id.namespace.len || pair_is_bound_live(pair))) ||
        !state_force(analysis, state))
        return true;
    pair->is_under_force = true;
    return false;
}

/* The cluster rejects a rollback to a manifest that lacks a field which a later one wrote. A bound claim
 * gains nothing by such a field. */
static void spare_rollback(const struct analysis *analysis, struct pair *pair)
{
    const struct subject *id = &pair->claim->state.object->id;
    const struct snapshot *deployed = analysis->scene.deployed;
    const struct object *earlier =
        deployed ? snapshot_find(deployed, KIND_CLAIM, id->namespace, id->name) : NULL;
    if (!earlier || (pair->claim->pin && !pair_is_bound_live(pair)))
        return;
    pair->sets_volume_name &= claim_volume_name(earlier).len > 0;
    if (!earlier->terms->has_class)
        pair->class = (struct str){0};
}

static void choose_edits(struct analysis *analysis, struct pair *pair)
{
    pair->sets_volume_name =
        pair->volume_name.len && !has_volume_name(pair) && analysis->policy->bind_by != BIND_BY_SELECTOR;
    const struct object *live = pair->claim->state.live;
    struct str bound = claim_volume_name(live);
    pair->is_accepted =
        live && (!pair->sets_volume_name || !bound.len || str_equal(bound, pair->volume_name));
    choose_class(analysis, pair);
    pair->is_accepted &=
        !(pair->class_can_be_set && pair->class.ptr) || policy_minor_version(analysis->policy);
    bool by_selector = choose_selector(analysis, pair);
    spare_rollback(analysis, pair);
    if ((pair->sets_volume_name || pair->class.ptr || pair->labels) && !may_edit_spec(analysis, pair)) {
        by_selector &= !pair->labels;
        pair->volume_label = by_selector ? pair->volume_label : STR("");
        pair->sets_volume_name = false;
        pair->class = (struct str){0};
        pair->labels = NULL;
    }
    pair->is_pinned = has_volume_name(pair) || pair->sets_volume_name || by_selector;
    unsigned unknown = pair->verdict.unknown & ~(pair->class.ptr ? (unsigned)TERM_CLASS : 0);
    /* With both links the controller compares nothing, so that may be all that makes this pair bind. */
    if (pair_links(pair) != (LINK_CLAIM_REF | LINK_VOLUME_NAME))
        unknown &= TERM_CLASS;
    pair->binds_without_ref = !pair->verdict.differ && !unknown;
}

void pair_decide(struct analysis *analysis, struct pair *pair)
{
    if (!pair->claim)
        return;
    if (pair->claim->pin) {
        pair->claim->state.is_requested = true;
        if (pair->volume)
            pair->volume->state.is_requested = true;
    }
    pair_check_overlays(analysis, pair);
    judge(analysis, pair);
    if (!pair->blockers && (pair->claim->pin || !pair->is_doubtful))
        choose_edits(analysis, pair);
}
