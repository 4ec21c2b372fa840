/* The order of the decisions. */
#include "claims/inventory.h"
#include "edit/overlays.h"
#include "edit/steps.h"
#include "edit/unpinned.h"

/* A --with folder often holds the input's own files too. The input's copy is the one that counts. */
static bool is_copy_of_input(const struct analysis *analysis, const struct object *object)
{
    struct query query = {object->kind, object->id.namespace, object->id.name, .from = object};
    struct match match = index_find(&analysis->sight, query);
    return match.object && match.object->origin == ORIGIN_INPUT && !match.is_earlier &&
           str_equal(match.object->id.namespace, object->id.namespace);
}

static void admit_all(struct analysis *analysis, const struct snapshot *snapshot, enum origin origin)
{
    for (size_t i = 0; i < snapshot->index.all.len; i++) {
        const struct object *object = snapshot->index.all.at[i];
        if (object->origin == origin && (origin == ORIGIN_INPUT || !is_copy_of_input(analysis, object)))
            analysis_admit(analysis, object);
    }
}

static void find_default_class(struct analysis *analysis)
{
    const struct object *best =
        default_class_of(analysis->scene.input, analysis->scene.with, analysis->scene.live);
    if (best || analysis->scene.has_dump)
        analysis->default_class = best ? best->id.name : STR("");
}

static void apply_autoscaler(struct analysis *analysis, const struct object *autoscaler)
{
    const struct node *target = NODE_AT(autoscaler->root, "spec", "scaleTargetRef");
    enum kind kind = kind_of(str_or(TEXT_AT(target, "apiVersion"), STR("apps/v1")), TEXT_AT(target, "kind"));
    struct match match = index_follow(&analysis->sight, autoscaler, kind, TEXT_AT(target, "name"));
    if (!match.object || !kind_is_workload(kind))
        return;
    struct workload *workload = state_of(analysis, match.object);
    size_t most = REPLICAS_UNKNOWN;
    str_to_count(TEXT_AT(autoscaler->root, "spec", "maxReplicas"), &most);
    if (most > workload->replicas) {
        workload->replicas = most;
        workload->is_autoscaled = true;
    }
}

static bool implies_a_claim(const struct object *object)
{
    for (size_t i = 0; i < node_items(object->volumes); i++)
        if (pod_volume_claim(node_item(object->volumes, i)).len)
            return true;
    return node_items(object->templates) || (object->kind == KIND_VOLUME && object_is(object, "Bound"));
}

/* A dump that has no claim, although its other objects do, was taken without the claims. */
static bool lists_claims(const struct snapshot *dump)
{
    for (size_t i = 0; !snapshot_has(dump, KIND_CLAIM) && i < dump->index.all.len; i++)
        if (implies_a_claim(dump->index.all.at[i]))
            return false;
    return true;
}

static void gather(struct analysis *analysis)
{
    const struct scene *scene = &analysis->scene;
    analysis->sight.arena = analysis->arena;
    size_t count = scene->input->index.all.len + scene->with->index.all.len;
    index_reserve(&analysis->sight, count);
    notes_reserve(analysis->arena, &analysis->states, count);
    analysis->lookups = NEW(analysis->arena, struct lookups);
    admit_all(analysis, scene->input, ORIGIN_INPUT);
    admit_all(analysis, scene->input, ORIGIN_ELSEWHERE);
    admit_all(analysis, scene->with, ORIGIN_ELSEWHERE);
    for (size_t i = 0; i < analysis->sight.all.len; i++) {
        const struct object *object = analysis->sight.all.at[i];
        if (object->kind == KIND_AUTOSCALER)
            apply_autoscaler(analysis, object);
        else if (scene->has_dump && object->kind != KIND_CLAIM && state_of(analysis, object))
            analysis_find_live(analysis, state_of(analysis, object), STR(""));
    }
    analysis->dump_lists_claims = scene->has_dump && lists_claims(scene->live);
    find_default_class(analysis);
    labels_index(analysis);
    ordinals_index(analysis);
}

void analysis_build(struct analysis *analysis)
{
    gather(analysis);
    if (!analysis->scene.ignores_requests) {
        moves_match(analysis);
        pins_match(analysis);
    }
    ordinals_link(analysis);
    moves_link(analysis);
    moves_check_overlays(analysis);
    namespaces_link(analysis);
    pairs_find(analysis);
    for (size_t i = 0; i < analysis->pairs.len; i++)
        pair_decide(analysis, analysis->pairs.at[i]);
    unpinned_collect(analysis);
    for (size_t i = 0; i < analysis->pairs.len; i++)
        pair_decide_ref(analysis, analysis->pairs.at[i]);
}
