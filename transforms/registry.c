#include "transforms/transform.h"

/* create-claim is first, since the others edit what it adds. Whatever addresses a claim template by its
 * index runs before existing-claim removes one. */
#define TRANSFORMS(X) \
    X(create_claim)   \
    X(volume_name)    \
    X(selector)       \
    X(claim_ref)      \
    X(exported_state) \
    X(retain)         \
    X(annotations)    \
    X(strategy)       \
    X(existing_claim)

#define DECLARE(name) extern const struct transform transform_##name;
#define LIST(name) &transform_##name,

TRANSFORMS(DECLARE)

const struct transform *const transforms[] = {TRANSFORMS(LIST) NULL};

static void run(struct analysis *analysis, const struct transform *transform)
{
    analysis->edits.rule = transform->rule;
    for (size_t i = 0; transform->on_claim && i < analysis->claims.len; i++)
        if (state_is_ours(&analysis->claims.at[i]->state))
            transform->on_claim(analysis, analysis->claims.at[i]);
    for (size_t i = 0; transform->on_volume && i < analysis->volumes.len; i++)
        if (volume_concerns_us(analysis->volumes.at[i]))
            transform->on_volume(analysis, analysis->volumes.at[i]);
    for (size_t i = 0; transform->on_pair && i < analysis->pairs.len; i++)
        transform->on_pair(analysis, analysis->pairs.at[i]);
    for (size_t i = 0; transform->on_workload && i < analysis->workloads.len; i++)
        if (state_is_ours(&analysis->workloads.at[i]->state))
            transform->on_workload(analysis, analysis->workloads.at[i]);
    for (size_t i = 0; transform->on_namespace && i < analysis->namespaces.len; i++)
        if (state_is_ours(&analysis->namespaces.at[i]->state))
            transform->on_namespace(analysis, analysis->namespaces.at[i]);
    const struct objects *others = &analysis->scene.input->others;
    for (size_t i = 0; transform->on_resource && i < others->len; i++)
        if (others->at[i]->origin == ORIGIN_INPUT && !others->at[i]->is_skipped)
            transform->on_resource(analysis, others->at[i]);
}

void transforms_run(struct analysis *analysis)
{
    for (const struct transform *const *transform = transforms; *transform; transform++)
        run(analysis, *transform);
}
