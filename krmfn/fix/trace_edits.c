#include "fix/trace_edits.h"

#include "appliers/applier.h"
#include "edit/refusals.h"
#include "fix/earlier_pins.h"
#include "fix/edit_fit.h"
#include "fix/mark_places.h"
#include "fix/patches.h"
#include "fix/release_guards.h"
#include "kube/names.h"
#include "yaml/compare.h"

const struct rule rule_cannot_fix = {
    .id = "cannot-fix",
    .summary = "An object needs an edit, and the repository has no file for it",
    .explanation =
        "fix --repo edits the plain files of the checkout, and the postRenderers of its "
        "HelmReleases. It cannot reach a chart that Argo CD renders, a file of another source, or "
        "what a generator or a remote base makes. It is an error when the policy names the object.",
    .remedy = "Make the edit through the chart's values or a patch, or where that source is kept.",
};

struct hold {
    const struct rule *rule;
    const char *why;
    const char *remedy; /* NULL for the rule's */
    bool takes_marks;   /* so only its other edits are held back */
    bool is_carried;
};

#define APART_REMEDY \
    "Write the edit as a patch in the build that needs it, or give that build a file of its own."

bool unit_is_release(const struct unit *unit)
{
    return unit->manifest && unit->owner.release.len && applier_rules(unit->owner.applier)->stores_release;
}

static const char *title_of(const struct edit_trace *trace, const struct unit *unit)
{
    return subject_title(trace->analysis->arena, &unit->owner.id);
}

static struct hold apart(struct edit_trace *trace, const char *format, ...) PRINTF(2, 3);
static struct hold apart(struct edit_trace *trace, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct hold hold = {&rule_built_apart, str_vformat(trace->analysis->arena, format, values).ptr,
                        APART_REMEDY};
    va_end(values);
    return hold;
}

/* A created claim is made anew by each analysis, and is always something that the policy asks for. */
static void hold_back(struct edit_trace *trace, struct object_state *state, struct hold hold)
{
    struct analysis *analysis = trace->analysis;
    if (!state || !state->first_edit || (state->unsafe && (hold.takes_marks || !state->unsafe->takes_marks)))
        return;
    if (state->object->origin == ORIGIN_CREATED) {
        findings_fail(analysis->findings, hold.rule, object_place(state->object), "cannot be added: %s",
                      hold.why);
        return;
    }
    hold.is_carried = state->object->original;
    edit_give_up(analysis, state, hold.why, 0);
    ((struct unsafe *)notes_get(analysis->scene.unsafe, state->object))->takes_marks = hold.takes_marks;
    notes_put(analysis->arena, &trace->holds, &state->object->id,
              arena_copy(analysis->arena, &hold, sizeof hold));
}

void edit_trace_hold_rejected(struct edit_trace *trace, struct object_state *state,
                              const struct finding *alarm)
{
    const char *why = str_format(trace->analysis->arena, "plan would refuse the edit with %s: %s",
                                 alarm->rule->id, alarm->message)
                          .ptr;
    hold_back(trace, state, (struct hold){&rule_cannot_fix, why, alarm->remedy, true});
}

/* The title of something out of sight that builds the object's file too, or NULL. */
static const char *other_build(const struct edit_trace *trace, const struct rendered *object)
{
    const char *cluster = trace->contested ? dict_get(trace->contested, KEY(str_of(object->path))) : NULL;
    const char *other = other_builds_of(&trace->others, str_of(object->path));
    struct arena *arena = trace->analysis->arena;
    return cluster ? str_format(arena, "the cluster %s, which needs other edits", cluster).ptr
           : other ? str_format(arena, "%s, which was not examined", other).ptr
                   : NULL;
}

/* `what` is the object or its HelmRelease, as a sentence calls it. */
static struct hold without_file(struct edit_trace *trace, const struct rendered *object, const char *what)
{
    struct arena *arena = trace->analysis->arena;
    if (!object->document && object->unit->chart.len)
        return (struct hold){&rule_cannot_fix,
                             str_format(arena, "%s comes from the chart %.*s, which %s renders", what,
                                        SV(object->unit->chart), title_of(trace, object->unit))
                                 .ptr,
                             applier_rules(object->unit->owner.applier)->chart_advice};
    if (!object->document && str_is(object->unit->owner.id.kind, "ResourceSet"))
        return (struct hold){
            &rule_cannot_fix,
            str_format(arena, "%s comes from a template of %s", what, title_of(trace, object->unit)).ptr,
            "Make the edit by hand, in the ResourceSet's template."};
    const char *why = object->path ? "has no document of its own in a file" : "is written in another source";
    return (struct hold){&rule_cannot_fix, str_format(arena, "%s %s", what, why).ptr};
}

static const struct builds *builds_of(const struct edit_trace *trace, const struct rendered *object)
{
    return notes_get(&trace->builds, object->document);
}

static struct hold judge_edits(struct edit_trace *trace, const struct object_state *state,
                               const struct rendered *object, const struct target *target)
{
    struct arena *arena = trace->analysis->arena;
    const struct builds *builds = builds_of(trace, object);
    const char *other = other_build(trace, object);
    if (NODE_AT(target->root, "sops"))
        return (struct hold){&rule_unsafe_edit, "it is encrypted with SOPS"};
    for (size_t i = 0; i < builds->all.len; i++) {
        struct subject id = builds->all.at[i]->id;
        if (edits_equal(state, notes_get(&trace->own_edits, builds->all.at[i])))
            continue;
        if (!state->object->id.namespace.len)
            id.namespace = STR("");
        return apart(trace, "its file also makes %s for %s, which does not need the same edits",
                     subject_title(arena, &id), title_of(trace, builds->all.at[i]->unit));
    }
    if (other && !edits_only_protect(state))
        return apart(trace, "its file is also built by %s", other);
    for (const struct edit *edit = state->first_edit; edit; edit = edit->next) {
        struct path path = edit_path(edit);
        struct buf field = {0};
        size_t at = 0;
        path_print(&field, &path);
        const char *name = buf_finish(&field, arena).ptr;
        const char *hazard = path_hazard(target->root, &path, &at);
        if (!edit_fits_file(edit, target->root))
            return apart(trace, "%s is not as its file has it: a patch or a variable sets it", name);
        if (hazard)
            return (struct hold){&rule_unsafe_edit,
                                 str_format(arena, "%s is on the way to %s", hazard, name).ptr};
    }
    return (struct hold){0};
}

static void place_edits(struct edit_trace *trace, struct object_state *state, const struct rendered *object)
{
    const struct object_state *own = notes_get(&trace->own_edits, object);
    if (!own->first_edit)
        return;
    struct target *target = worktree_find(trace->worktree, object);
    if (!target) {
        hold_back(trace, state, without_file(trace, object, "it"));
        return;
    }
    if (target->rewrite.edits && edits_equal(own, target->rewrite.edits))
        return;
    struct hold hold = judge_edits(trace, own, object, target);
    hold.takes_marks = hold.rule == &rule_built_apart && !edits_only_protect(state) && !state->unsafe;
    if (hold.rule)
        hold_back(trace, state, hold);
    else
        target->rewrite.edits = own;
}

/* In front of the workload that needs it, of that one's HelmRelease, or else of its volume. */
static const struct rendered *home_of(const struct claim *claim)
{
    const struct rendered *home = repo_rendered(claim->state.object);
    if (!home || !kind_is_workload(kind_of(home->id.api_version, home->id.kind)))
        home = claim->pair && claim->pair->volume ? repo_rendered(claim->pair->volume->state.object) : NULL;
    return home && unit_is_release(home->unit) ? home->unit->manifest : home;
}

static void place_claim(struct edit_trace *trace, struct claim *claim)
{
    const struct rendered *home = home_of(claim);
    struct target *target = worktree_find(trace->worktree, home);
    if (!home)
        hold_back(trace, &claim->state,
                  (struct hold){&rule_cannot_fix,
                                "neither its volume nor a workload that mounts it is in the repository"});
    else if (!target)
        hold_back(trace, &claim->state, without_file(trace, home, "what it would go beside"));
    else if (builds_of(trace, home)->all.len > 1 || other_build(trace, home))
        hold_back(trace, &claim->state, apart(trace, "the file that it would go into has several builds"));
    else
        VEC_PUSH(trace->analysis->arena, target->rewrite.created, &claim->state);
}

static struct analysis *release_view(struct edit_trace *trace, const struct unit *unit)
{
    struct arena *arena = trace->analysis->arena;
    struct analysis *view = notes_get(&trace->releases, unit);
    if (view)
        return view;
    struct policy *policy = arena_copy(arena, trace->analysis->policy, sizeof *policy);
    policy->namespace = unit->namespace;
    view = arena_copy(arena, trace->analysis, sizeof *view);
    view->policy = policy;
    view->sight = (struct index){.arena = arena};
    struct snapshot *input = arena_copy(arena, view->scene.input, sizeof *input);
    input->others = (struct objects){0}; /* the release's own come into `sight` */
    view->scene.input = input;
    memset(&view->claims, 0, sizeof view->claims);
    memset(&view->workloads, 0, sizeof view->workloads);
    notes_put(arena, &trace->releases, unit, view);
    return view;
}

static void hold_release(struct edit_trace *trace, const struct unit *unit, struct target *target,
                         struct hold hold)
{
    if (target)
        notes_add(trace->analysis->arena, &trace->held_releases, target, target);
    for (size_t i = 0; i < unit->objects.len; i++)
        hold_back(trace, notes_get(&trace->states, unit->objects.at[i]), hold);
}

static const char *unexamined(const struct edit_trace *trace, const struct unit *unit)
{
    return str_format(trace->analysis->arena, "%s, which was not examined", title_of(trace, unit)).ptr;
}

/* A patch for an object that another build's chart lacks would fail that build. */
static struct hold judge_patches(struct edit_trace *trace, const struct unit *unit,
                                 const struct target *target, const struct node *patches)
{
    const struct builds *builds = builds_of(trace, unit->manifest);
    const char *other = other_build(trace, unit->manifest);
    for (size_t i = 0; i < builds->all.len; i++) {
        const struct unit *twin = repo_unit(trace->repo, &builds->all.at[i]->id);
        if (!twin ||
            (twin->manifest != builds->all.at[i] &&
             !node_equal(NODE_AT(twin->manifest->root, "spec"), NODE_AT(builds->all.at[i]->root, "spec"))))
            other = unexamined(trace, builds->all.at[i]->unit);
        else if (twin->unexamined)
            other = unexamined(trace, twin);
        else if (!node_equal(patches, patches_entry(release_view(trace, twin))))
            return apart(trace,
                         "the file of its HelmRelease also makes %s, which does not need the same patches",
                         title_of(trace, twin));
    }
    if (other && !release_has(trace->analysis->arena, &target->written, patches))
        return apart(trace, "the file of its HelmRelease is also built for %s", other);
    return (struct hold){0};
}

static void place_patches(struct edit_trace *trace, const struct unit *unit)
{
    const struct node *patches = patches_entry(release_view(trace, unit));
    struct target *target = worktree_find(trace->worktree, unit->manifest);
    struct hold hold = {0};
    if (!target)
        hold = without_file(trace, unit->manifest, "its HelmRelease");
    else if (!trace->carries_over && release_is_carried(trace->analysis->arena, &target->written))
        hold = (struct hold){&rule_cannot_fix, "its HelmRelease has patches from --carry-over",
                             "Run claimpin fix --repo again with --carry-over."};
    else if (unit->unexamined)
        hold = (struct hold){&rule_cannot_fix, "its HelmRelease was examined only in part",
                             "Give claimpin what that release lacks: see the warning not-examined."};
    else if (notes_get(&trace->held_releases, target))
        hold = apart(trace,
                     "the file of its HelmRelease has another build, which does not need the same patches");
    else if (!target->rewrite.sets_patches || !node_equal(patches, target->rewrite.patches))
        hold = judge_patches(trace, unit, target, patches);
    if (hold.rule) {
        hold_release(trace, unit, target, hold);
        return;
    }
    target->rewrite.sets_patches = true;
    target->rewrite.patches = patches;
}

static void gather(struct edit_trace *trace)
{
    struct analysis *analysis = trace->analysis;
    trace->common_values = (struct texts){0};
    trace->states = trace->own_edits = trace->builds = trace->releases = (struct notes){0};
    for (size_t i = 0; i < trace->repo->units.len; i++) {
        const struct unit *unit = trace->repo->units.at[i];
        for (size_t j = 0; j < unit->objects.len; j++) {
            const struct rendered *object = unit->objects.at[j];
            if (object->document && !builds_of(trace, object))
                notes_put(analysis->arena, &trace->builds, object->document,
                          NEW(analysis->arena, struct builds));
            struct builds *builds = notes_get(&trace->builds, object->document);
            if (builds)
                VEC_PUSH(analysis->arena, builds->all, object);
        }
    }
    size_t at = 0;
    for (void *state; (state = edit_next_state(analysis, &at));) {
        const struct object *object = ((const struct object_state *)state)->object;
        const struct rendered *rendered = object->origin == ORIGIN_INPUT ? repo_rendered(object) : NULL;
        if (!rendered)
            continue;
        notes_put(analysis->arena, &trace->states, rendered, state);
        if (!unit_is_release(rendered->unit))
            continue;
        struct analysis *view = release_view(trace, rendered->unit);
        index_add(&view->sight, object);
        if (object->kind == KIND_CLAIM)
            VEC_PUSH(analysis->arena, view->claims, state);
        else if (kind_is_workload(object->kind))
            VEC_PUSH(analysis->arena, view->workloads, state);
    }
}

static void hold_unspliced(struct edit_trace *trace, const struct unit *unit)
{
    for (size_t i = 0; i < unit->objects.len; i++) {
        struct object_state *state = notes_get(&trace->states, unit->objects.at[i]);
        const struct rendered *written = unit_is_release(unit) ? unit->manifest : unit->objects.at[i];
        struct target *target = state && state->first_edit ? worktree_find(trace->worktree, written) : NULL;
        if (target && target->problem && unit_is_release(unit))
            hold_release(trace, unit, target, (struct hold){&rule_unsafe_edit, target->problem});
        else if (target && target->problem)
            hold_back(trace, state, (struct hold){&rule_unsafe_edit, target->problem});
    }
}

static void hold_across_clusters(struct edit_trace *trace, const struct pair *pair)
{
    if (!pair->claim || !pair->volume ||
        !owners_are_apart(pair->claim->state.object->owner, pair->volume->state.object->owner))
        return;
    struct hold hold = {&rule_built_apart, "the claim and its PV are applied to different clusters",
                        "Look at one cluster at a time, with --destination."};
    hold_back(trace, &pair->claim->state, hold);
    hold_back(trace, &pair->volume->state, hold);
}

void edit_trace_run(struct edit_trace *trace, struct analysis *analysis)
{
    const struct units *units = &trace->repo->units;
    trace->analysis = analysis;
    worktree_clear(trace->worktree);
    gather(trace);
    mark_places_find(trace);
    for (size_t i = 0; i < analysis->pairs.len; i++)
        hold_across_clusters(trace, analysis->pairs.at[i]);
    for (size_t i = 0; i < units->len; i++) {
        const struct unit *unit = units->at[i];
        if (unit_is_release(unit))
            place_patches(trace, unit);
        for (size_t j = 0; !unit_is_release(unit) && j < unit->objects.len; j++) {
            struct object_state *state = notes_get(&trace->states, unit->objects.at[j]);
            if (state && state->first_edit)
                place_edits(trace, state, unit->objects.at[j]);
        }
    }
    for (size_t i = 0; i < analysis->claims.len; i++)
        if (analysis->claims.at[i]->state.object->origin == ORIGIN_CREATED)
            place_claim(trace, analysis->claims.at[i]);
    worktree_splice(trace->worktree);
    for (size_t i = 0; i < units->len; i++)
        hold_unspliced(trace, units->at[i]);
    for (size_t i = 0; i < analysis->claims.len; i++) {
        struct claim *claim = analysis->claims.at[i];
        const struct target *target = claim->state.object->origin == ORIGIN_CREATED
                                          ? worktree_find(trace->worktree, home_of(claim))
                                          : NULL;
        if (target && target->problem)
            hold_back(trace, &claim->state, (struct hold){&rule_unsafe_edit, target->problem});
    }
}

struct target *edit_trace_release(const struct edit_trace *trace, const struct unit *unit)
{
    struct target *target = unit_is_release(unit) ? worktree_find(trace->worktree, unit->manifest) : NULL;
    return target && target->rewrite.sets_patches ? target : NULL;
}

static void guard_release(struct edit_trace *trace, const struct unit *unit, const struct target *target)
{
    struct subject local_config = {0};
    for (size_t i = 0; i < unit->objects.len; i++)
        if (str_is_any_case(TEXT_AT(unit->objects.at[i]->root, "metadata", "annotations", LOCAL_CONFIG),
                            "true"))
            local_config = unit->objects.at[i]->id;
    /* The earlier patches may come from `flux`, with a policy for this release alone. */
    if (target->changes) {
        release_check_pins(release_view(trace, unit), &target->written);
        release_check_mounts(release_view(trace, unit), &target->written, false);
    }
    if (target->rewrite.patches)
        release_check_usable(trace->analysis->findings, unit->manifest->root, unit->owner.place,
                             target->changes ? local_config : (struct subject){0});
}

void edit_trace_finish(struct edit_trace *trace)
{
    struct analysis *analysis = trace->analysis;
    struct findings *findings = analysis->findings;
    struct notes patched = {0}; /* the ids of the objects whose release has their patches already */
    for (size_t i = 0; i < trace->repo->units.len; i++) {
        const struct unit *unit = trace->repo->units.at[i];
        const struct target *target = edit_trace_release(trace, unit);
        const struct objects *objects = target ? &release_view(trace, unit)->sight.all : NULL;
        if (target)
            guard_release(trace, unit, target);
        for (size_t j = 0; target && !target->changes && j < objects->len; j++)
            notes_put(analysis->arena, &patched, &objects->at[j]->id, trace);
    }
    size_t kept = 0;
    for (size_t i = 0; i < findings->all.len; i++) {
        struct finding *finding = findings->all.at[i];
        const struct hold *hold = notes_get(&trace->holds, finding->place.subject);
        if (hold && hold->remedy && strcmp(finding->rule->id, "unprotected") == 0)
            finding->remedy = hold->remedy;
        if (hold && finding->rule == &rule_unsafe_edit) {
            finding->message =
                hold->takes_marks
                    ? str_format(analysis->arena, "gets no edit but its keep markers: %s", hold->why).ptr
                    : finding->message;
            finding->severity = hold->is_carried ? ERROR : finding->severity;
            finding->rule = hold->rule;
            finding->remedy = hold->remedy ? hold->remedy : hold->rule->remedy;
        }
        if (finding->severity != NOTICE || finding->stage != STAGE_EDITED ||
            !notes_get(&patched, finding->place.subject))
            findings->all.at[kept++] = finding;
    }
    findings->all.len = kept;
    kept = 0;
    for (size_t i = 0; i < analysis->edits.len; i++)
        if (!notes_get(&patched, &analysis->edits.at[i]->object->id))
            analysis->edits.at[kept++] = analysis->edits.at[i];
    analysis->edits.len = kept;
}
