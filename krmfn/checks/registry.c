#include "checks/registry.h"

#include "change/compare.h"
#include "checks/backups/list.h"
#include "checks/changes.h"
#include "checks/programs/list.h"
#include "edit/resources.h"
#include "edit/unpinned.h"

/* In the order of their findings. WITH runs a check together with the one above it, object by object, so that
 * what they say about one object stands together. */
#define CHECKS(CHECK, WITH)                          \
    CHECK(claim_missing)                             \
    CHECK(would_delete_claim)                        \
    CHECK(pair_mismatch)                             \
    WITH(class_unknown)                              \
    WITH(volume_unlabelled)                          \
    WITH(bound_elsewhere)                            \
    WITH(field_immutable)                            \
    WITH(volume_unavailable)                         \
    CHECK(class_unset)                               \
    WITH(namespace_assumed)                          \
    WITH(volume_missing)                             \
    WITH(volume_unreserved)                          \
    WITH(local_volume_pinned)                        \
    CHECK(bad_quantity)                              \
    WITH(hook_claim)                                 \
    WITH(duplicate_volume_handle)                    \
    WITH(force_enabled)                              \
    CHECK(no_volume_fits)                            \
    WITH(crosswise_binding)                          \
    CHECK(set_deletes_claim)                         \
    /* What the transforms had to say comes here. */ \
    CHECK(claim_ref)                                 \
    WITH(replace_enabled)                            \
    WITH(claim_ref_incomplete)                       \
    CHECK(exported_state)                            \
    CHECK(data_not_retained)                         \
    CHECK(unprotected)                               \
    WITH(never_updated)                              \
    CHECK(strategy)                                  \
    WITH(rolling_rwo_claim)                          \
    CHECK(shared_rwo_claim)                          \
    WITH(claim_mounted_twice)                        \
    WITH(template_names_volume)                      \
    WITH(claim_unmounted)                            \
    CHECK(template_changed)                          \
    CHECK(name_prefixed)                             \
    BACKUP_CHECKS(CHECK)                             \
    PROGRAM_CHECKS(CHECK)                            \
    CHECK(resize_refused)                            \
    CHECK(strategy_rejected)                         \
    CHECK(claim_recreated)                           \
    CHECK(claim_deleted)                             \
    CHECK(volume_deleted)                            \
    CHECK(storage_deleted)                           \
    CHECK(claim_abandoned)                           \
    CHECK(data_path_changed)                         \
    CHECK(retention_lowered)                         \
    CHECK(cannot_carry)                              \
    CHECK(change_unverified)

#define DECLARE(name) extern const struct check check_##name;
#define FIRST(name) {&check_##name, false},
#define JOINED(name) {&check_##name, true},

CHECKS(DECLARE, DECLARE)

static const struct entry {
    const struct check *check;
    bool is_joined;
} entries[] = {CHECKS(FIRST, JOINED)};

const struct rule *checks_rule(size_t index)
{
    return index < COUNT(entries) ? &entries[index].check->rule : NULL;
}

/* Calls one hook of each check from `first` to `end`. */
#define CALL(hook, argument)                                      \
    for (const struct entry *entry = first; entry < end; entry++) \
        if (entry->check->hook)                                   \
    context.rule = &entry->check->rule, entry->check->hook(&context, argument)

/* What the input asks of operators. */
struct resources {
    VEC(const struct object_state *) taking_claims;
    VEC(const struct made_claim *) series;
};

static struct resources resources_of(const struct analysis *analysis)
{
    struct resources resources = {0};
    const struct objects *others = &analysis->scene.input->others;
    for (size_t i = 0; i < others->len; i++) {
        if (others->at[i]->origin != ORIGIN_INPUT)
            continue;
        struct made_claims made = operator_claims(analysis->arena, others->at[i]);
        for (size_t n = 0; n < made.len; n++)
            if (!made.at[n].index)
                VEC_PUSH(analysis->arena, resources.series, &made.at[n]);
        if (!resource_takes_claims(analysis, &made))
            continue;
        const struct object_state *edited = state_of(analysis, others->at[i]);
        struct object_state state = edited ? *edited : (struct object_state){others->at[i]};
        state.live = dumped_copy(analysis->scene.live, state.object);
        VEC_PUSH(analysis->arena, resources.taking_claims, arena_copy(analysis->arena, &state, sizeof state));
    }
    return resources;
}

/* NULL for the plain filter, which reads too little. */
static const struct inventory *inventory_for(const struct analysis *analysis, const struct texts *unseen)
{
    const struct scene *scene = &analysis->scene;
    struct owner owner = applier_defaults((enum applier)analysis->policy->applier);
    struct stock stock = {scene->input,
                          scene->with,
                          scene->live,
                          analysis->policy,
                          arena_copy(analysis->arena, &owner, sizeof owner),
                          unseen};
    return scene->input->is_whole ? inventory_of(analysis->arena, stock) : NULL;
}

static void run_together(struct check_context context, const struct resources *resources,
                         const struct entry *first, const struct entry *end)
{
    const struct analysis *analysis = context.analysis;
    for (size_t i = 0; i < analysis->claims.len; i++)
        if (state_is_ours(&analysis->claims.at[i]->state))
            CALL(on_claim, analysis->claims.at[i]);
    for (size_t i = 0; i < analysis->volumes.len; i++)
        if (volume_concerns_us(analysis->volumes.at[i]))
            CALL(on_volume, analysis->volumes.at[i]);
    for (size_t i = 0; i < analysis->pairs.len; i++)
        CALL(on_pair, analysis->pairs.at[i]);
    for (size_t i = 0; i < analysis->workloads.len; i++)
        if (state_is_ours(&analysis->workloads.at[i]->state))
            CALL(on_workload, analysis->workloads.at[i]);
    for (size_t i = 0; i < analysis->namespaces.len; i++)
        if (state_is_ours(&analysis->namespaces.at[i]->state))
            CALL(on_namespace, analysis->namespaces.at[i]);
    for (size_t i = 0; i < resources->taking_claims.len; i++)
        CALL(on_resource, resources->taking_claims.at[i]);
    for (size_t i = 0; i < resources->series.len; i++)
        CALL(on_series, resources->series.at[i]);
    for (size_t i = 0; i < analysis->unpinned->at_stake.len; i++)
        CALL(on_unpinned, analysis->unpinned->at_stake.at[i]);
    for (size_t i = 0; i < analysis->edits.len; i++)
        CALL(on_edit, analysis->edits.at[i]);
}

void checks_run(const struct analysis *analysis, const struct texts *unseen, struct findings *findings,
                const struct findings *about_edits)
{
    struct check_context context = {analysis->arena,
                                    analysis->policy,
                                    analysis,
                                    analysis->scene.live,
                                    inventory_for(analysis, unseen),
                                    .findings = findings};
    struct resources resources = resources_of(analysis);
    for (size_t first = 0, end = 1; first < COUNT(entries); first = end++) {
        while (end < COUNT(entries) && entries[end].is_joined)
            end++;
        for (size_t i = 0; entries[first].check == &check_claim_ref && i < about_edits->all.len; i++)
            VEC_PUSH(findings->arena, findings->all, about_edits->all.at[i]);
        run_together(context, &resources, entries + first, entries + end);
    }
    const struct entry *first = entries;
    const struct entry *end = entries + COUNT(entries);
    if (context.inventory)
        CALL(on_inventory, context.inventory);
}

void checks_run_on_changes(const struct comparison *comparison, struct findings *findings)
{
    struct check_context context = {comparison->arena, comparison->sides.policy, .comparison = comparison,
                                    .findings = findings};
    const struct entry *first = entries;
    const struct entry *end = entries + COUNT(entries);
    /* After a carry-over, all that the checks above would find is an error of that one. */
    while (comparison->sides.is_carried && first->check != &check_cannot_carry)
        first++;
    for (size_t i = 0; i < comparison->changes.len; i++) {
        size_t known = findings->all.len;
        CALL(on_change, comparison->changes.at[i]);
        advise_for_release(&context, comparison->changes.at[i], known);
    }
    CALL(on_comparison, comparison);
}
