#include "base/closest.h"
#include "edit/steps.h"
#include "kube/names.h"

void *state_of(const struct analysis *analysis, const struct object *object)
{
    return object ? notes_get(&analysis->states, object) : NULL;
}

bool state_is_ours(const struct object_state *state)
{
    return state->object->origin == ORIGIN_INPUT || state->object->origin == ORIGIN_CREATED;
}

const char *object_obstacle(const struct object *object)
{
    if (object->origin == ORIGIN_ELSEWHERE)
        return "is applied elsewhere (--with or local-config)";
    if (!object->id.name.len)
        return "has no name";
    if (object->is_encrypted)
        return "is encrypted with SOPS";
    if (!object->is_skipped)
        return NULL;
    return object_annotation(object, CLAIMPIN_SKIP) ? "has the annotation " CLAIMPIN_SKIP
                                                    : "is in a list inside a list";
}

const char *state_obstacle(const struct object_state *state)
{
    const char *lasting = object_obstacle(state->object);
    if (lasting)
        return lasting;
    if (state->is_twice)
        return "appears twice";
    if (state->is_conflicted)
        return "is part of a pair-conflict";
    return state->unsafe ? "cannot be edited safely" : NULL;
}

bool volume_concerns_us(const struct volume *volume)
{
    const struct claim *claim = volume->pair ? volume->pair->claim : NULL;
    return state_is_ours(&volume->state) || (claim && state_is_ours(&claim->state));
}

const char *state_title(const struct analysis *analysis, const struct object_state *state)
{
    return subject_title(analysis->arena, &state->object->id);
}

void analysis_find_live(const struct analysis *analysis, struct object_state *state, struct str namespace)
{
    const struct object *object = state->object;
    struct query query = {object->kind, str_or(object->id.namespace, namespace), .name = object->id.name};
    struct match match = index_find(&analysis->scene.live->index, query);
    state->live = match.other ? NULL : match.object;
    if (match.other) {
        state->namesakes[0] = match.object;
        state->namesakes[1] = match.other;
    }
}

struct match analysis_find_requested(const struct analysis *analysis, enum kind kind, struct str namespace,
                                     struct str name)
{
    struct query query = {kind, str_or(namespace, analysis->policy->namespace), .name = name};
    struct match match = index_find(&analysis->sight, query);
    if (match.object || str_equal(query.namespace, namespace))
        return match;
    query.namespace = namespace;
    return index_find(&analysis->sight, query);
}

const struct object *analysis_find_class(const struct analysis *analysis, struct str name)
{
    struct query query = {KIND_STORAGE_CLASS, .name = name};
    const struct object *found = index_find(&analysis->sight, query).object;
    return found ? found : index_find(&analysis->scene.live->index, query).object;
}

bool analysis_may_wipe_refs(const struct analysis *analysis)
{
    unsigned minor = policy_minor_version(analysis->policy);
    if (minor)
        return minor >= 22 && minor <= 24;
    struct flux_signs input = analysis->scene.input->flux_signs;
    struct flux_signs with = analysis->scene.with->flux_signs;
    return !(input.needs_1_25 || with.needs_1_25) || input.has_remote_targets || with.has_remote_targets;
}

void *analysis_admit(struct analysis *analysis, const struct object *object)
{
    struct object_state *state = NULL;
    if (object->kind == KIND_CLAIM) {
        struct claim *claim = NEW(analysis->arena, struct claim);
        VEC_PUSH(analysis->arena, analysis->claims, claim);
        state = &claim->state;
    } else if (object->kind == KIND_VOLUME) {
        struct volume *volume = NEW(analysis->arena, struct volume);
        VEC_PUSH(analysis->arena, analysis->volumes, volume);
        state = &volume->state;
    } else if (kind_is_workload(object->kind)) {
        struct workload *workload = NEW(analysis->arena, struct workload);
        workload->replicas = workload_replicas(object);
        VEC_PUSH(analysis->arena, analysis->workloads, workload);
        state = &workload->state;
    } else if (object->kind == KIND_NAMESPACE) {
        struct namespace_state *namespace = NEW(analysis->arena, struct namespace_state);
        VEC_PUSH(analysis->arena, analysis->namespaces, namespace);
        state = &namespace->state;
    }
    struct object_state *twin = state_of(analysis, index_add(&analysis->sight, object));
    if (!state)
        return NULL;
    state->object = object;
    state->unsafe = notes_get(analysis->scene.unsafe, object);
    /* Many charts and folders each bring the Namespace that they share. */
    if (twin && object->kind != KIND_NAMESPACE)
        twin->is_twice = state->is_twice = true;
    notes_put(analysis->arena, &analysis->states, object, state);
    return state;
}

bool analysis_may_hint(const struct analysis *analysis)
{
    return analysis->lookups->hints_given++ < CLOSEST_MAX_SEARCHES;
}

const char *analysis_hint(const struct analysis *analysis, enum kind kind, struct str name)
{
    struct closest closest = {.wanted = name};
    size_t count = analysis_may_hint(analysis) ? analysis->sight.all.len : 0;
    for (size_t i = 0; i < count; i++)
        if (analysis->sight.all.at[i]->kind == kind)
            closest_offer(&closest, analysis->sight.all.at[i]->id.name);
    return closest_hint(analysis->arena, &closest);
}
