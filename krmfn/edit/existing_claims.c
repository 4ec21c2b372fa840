/* existingClaims: which pod volume goes onto which claim, and which claims that leaves behind. */
#include "base/closest.h"
#include "edit/steps.h"

static void report_no_workload(struct analysis *analysis, const struct existing_claim *request)
{
    const char *kind = kind_name(request->kind);
    struct closest closest = {.wanted = str_format(analysis->arena, "%s/%.*s", kind, SV(request->workload))};
    size_t count = analysis_may_hint(analysis) ? analysis->workloads.len : 0;
    for (size_t i = 0; i < count; i++) {
        const struct subject *id = &analysis->workloads.at[i]->state.object->id;
        struct str title = str_format(analysis->arena, "%.*s/%.*s", SV(id->kind), SV(id->name));
        if (str_equal(id->name, request->workload)) {
            closest.best =
                str_equal(title, closest.wanted) ? str_of(subject_title(analysis->arena, id)) : title;
            break;
        }
        closest_offer(&closest, title);
    }
    findings_add(analysis->findings, &rule_unmatched, ERROR, request->place, "no workload in sight is %.*s%s",
                 SV(closest.wanted), closest_hint(analysis->arena, &closest));
}

static void report_no_volume(struct analysis *analysis, const struct existing_claim *request,
                             const struct object_state *state)
{
    struct closest closest = {.wanted = request->volume};
    const struct node *volumes = state->object->volumes;
    const struct node *templates = state->object->templates;
    for (size_t i = 0; i < node_items(volumes); i++)
        closest_offer(&closest, TEXT_AT(node_item(volumes, i), "name"));
    for (size_t i = 0; i < node_items(templates); i++)
        closest_offer(&closest, template_name(node_item(templates, i)));
    findings_add(analysis->findings, &rule_unmatched, ERROR, request->place, "%s has no volume %.*s%s",
                 state_title(analysis, state), SV(request->volume), closest_hint(analysis->arena, &closest));
}

static void match_move(struct analysis *analysis, const struct existing_claim *request)
{
    struct match match =
        analysis_find_requested(analysis, request->kind, request->namespace, request->workload);
    if (!match.object)
        report_no_workload(analysis, request);
    if (!match.object || analysis_is_ambiguous(analysis, match, request->place))
        return;
    struct workload *workload = state_of(analysis, match.object);
    struct move move = {.request = request,
                        .volume = workload_find_volume(match.object, request->volume),
                        .template = workload_find_template(match.object, request->volume)};
    if (move.volume == NOT_FOUND && move.template == NOT_FOUND) {
        report_no_volume(analysis, request, &workload->state);
        return;
    }
    struct move **end = &workload->moves;
    for (; *end; end = &(*end)->next) {
        if (!str_equal((*end)->request->volume, request->volume))
            continue;
        if (!str_equal((*end)->request->claim, request->claim))
            findings_add(analysis->findings, &rule_pair_conflict, ERROR, request->place,
                         "the volume %.*s of %s is to mount both %.*s and %.*s", SV(request->volume),
                         state_title(analysis, &workload->state), SV((*end)->request->claim),
                         SV(request->claim));
        return;
    }
    *end = arena_copy(analysis->arena, &move, sizeof move);
}

void moves_match(struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->policy->existing_claims.len; i++)
        match_move(analysis, analysis->policy->existing_claims.at[i]);
}

static void link_move(struct analysis *analysis, struct workload *workload, struct move *move)
{
    const struct object *object = workload->state.object;
    struct str old_name = pod_volume_claim(node_item(object->volumes, move->volume));
    move->claim = workload_claim(analysis, workload, move->request->claim);
    move->old_claim = old_name.len ? workload_claim(analysis, workload, old_name) : NULL;
    move->reference =
        move->claim ? index_reference(&analysis->sight, move->claim->state.object) : move->request->claim;
    if (str_equal(old_name, move->request->claim) || (move->claim && move->claim == move->old_claim)) {
        move->reference = old_name;
        move->old_claim = NULL;
    }
    if (move->claim)
        move->claim->is_moved_to = true;
    if (move->old_claim)
        move->old_claim->is_kept |= move->request->chart_claim == CHART_CLAIM_KEEP;
    move->changes = !str_equal(old_name, move->reference) || move->template != NOT_FOUND;
    if (move->changes)
        edit_require(analysis, &workload->state);
}

/* `unresolved` holds the names that a workload mounts, but that may mean one of several claims. */
static void leave_old_claim(struct analysis *analysis, const struct move *move,
                            const struct texts *unresolved)
{
    struct claim *old = move->old_claim;
    old->mounts += texts_have(unresolved, old->state.object->id.name);
    old->is_left_behind = !old->mounts;
    if (move->request->chart_claim == CHART_CLAIM_DROP && !old->is_dropped && !old->mounts && !old->pin &&
        !old->is_kept)
        old->is_dropped = edit_require(analysis, &old->state);
}

static void count_custom_mounts(struct analysis *analysis, const struct snapshot *snapshot,
                                struct texts *unresolved)
{
    for (size_t i = 0; i < snapshot->custom_mounts.len; i++) {
        struct custom_mount mount = snapshot->custom_mounts.at[i];
        struct match match = analysis_find_requested(analysis, KIND_CLAIM, mount.namespace, mount.claim);
        struct claim *claim = state_of(analysis, match.object);
        if (match.other)
            texts_add(analysis->arena, unresolved, mount.claim);
        else if (claim)
            claim->mounts++;
    }
}

void moves_link(struct analysis *analysis)
{
    struct texts unresolved = {0};
    if (!analysis->policy->existing_claims.len)
        return;
    for (size_t i = 0; i < analysis->workloads.len; i++) {
        struct workload *workload = analysis->workloads.at[i];
        struct mount mount;
        for (struct move *move = workload->moves; move; move = move->next)
            link_move(analysis, workload, move);
        for (size_t at = 0; workload_next_mount(analysis, workload, &at, &mount);) {
            if (mount.claim)
                mount.claim->mounts++;
            else if (index_follow(&analysis->sight, workload->state.object, KIND_CLAIM, mount.name).other)
                texts_add(analysis->arena, &unresolved, mount.name);
        }
    }
    count_custom_mounts(analysis, analysis->scene.input, &unresolved);
    count_custom_mounts(analysis, analysis->scene.with, &unresolved);
    for (size_t i = 0; i < analysis->workloads.len; i++)
        for (const struct move *move = analysis->workloads.at[i]->moves; move; move = move->next)
            if (move->old_claim)
                leave_old_claim(analysis, move, &unresolved);
}
