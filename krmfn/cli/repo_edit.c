#include "cli/repo_edit.h"

#include <stdlib.h>

#include "appliers/applier.h"
#include "carry/carry.h"
#include "cli/carry.h"
#include "cli/repo.h"
#include "cli/unprotected.h"
#include "fix/confirm_edits.h"
#include "fix/earlier_pins.h"
#include "fix/rejected_edits.h"
#include "kube/names.h"
#include "repo/unexamined.h"

struct editor {
    struct run *run;
    struct repository repository;
    struct repo bare; /* without claimpin's own patches, which are made anew */
    struct worktree worktree;
    struct edit_trace trace;
    bool has_asked_git;
    const struct snapshot *applied; /* what plan would compare with, or NULL */
};

static bool render_bare(struct editor *editor)
{
    struct run *run = editor->run;
    editor->bare = editor->repository.now;
    for (size_t i = 0; i < editor->bare.units.len; i++) {
        const struct unit *unit = editor->bare.units.at[i];
        struct target *target =
            unit_is_release(unit) ? worktree_find(&editor->worktree, unit->manifest) : NULL;
        if (target && (run->options.carry_over || !release_is_carried(&run->arena, &target->written)))
            target->rewrite.sets_patches = true;
    }
    worktree_splice(&editor->worktree);
    struct repo_state state = worktree_state(&editor->worktree);
    if (!state.edit_count)
        return true;
    editor->bare = (struct repo){0};
    if (!repo_render(editor->repository.renderer, state, &editor->bare))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < run->findings.all.len;
         i++) { /* reading reports those about rendered objects again */
        const struct source *source = run->findings.all.at[i]->place.source;
        if (!source || !source->shown_line)
            run->findings.all.at[kept++] = run->findings.all.at[i];
    }
    run->findings.all.len = kept;
    input_close(&run->input);
    run->input = (struct input){&run->files, run->rules, .keeps_bulk = true, .reads_all = true};
    repo_read(&editor->bare, &run->input, ORIGIN_INPUT);
    input_assume_namespace(&run->input, run->policy.namespace);
    run->scene.input = snapshot_of(&run->input);
    return !findings_are_fatal(&run->findings);
}

/* A pin may have come from a claimRef that the same run removed, and is then in the patches alone. */
static void keep_earlier_pins(struct editor *editor)
{
    struct run *run = editor->run;
    struct policy *policy = &run->policy;
    const struct snapshot *input = run->scene.input;
    struct dict named = {0};
    struct dict labelled = {0};
    for (size_t i = 0; i < policy->pins.len; i++)
        dict_add(&run->arena, &named, KEY(policy->pins.at[i]->namespace, policy->pins.at[i]->claim), NULL);
    for (size_t i = 0; i < policy->discards.len; i++)
        dict_add(&run->arena, &named, KEY(policy->discards.at[i].namespace, policy->discards.at[i].name),
                 NULL);
    for (size_t i = 0; i < input->of[KIND_VOLUME].len; i++)
        dict_add(&run->arena, &labelled,
                 KEY(TEXT_AT(input->of[KIND_VOLUME].at[i]->root, "metadata", "labels", CLAIMPIN_PV_LABEL)),
                 input->of[KIND_VOLUME].at[i]);
    for (size_t i = 0; i < editor->bare.units.len; i++) {
        const struct unit *unit = editor->bare.units.at[i];
        const struct target *target =
            unit_is_release(unit) ? worktree_find(&editor->worktree, unit->manifest) : NULL;
        struct earlier_pins pins =
            target ? release_pins(&run->arena, &target->written) : (struct earlier_pins){0};
        for (struct pin *pin = pins.at; pin && pin < pins.at + pins.len; pin++) {
            const struct object *volume = dict_get(&labelled, KEY(pin->volume_name));
            pin->namespace = str_or(pin->namespace, unit->namespace);
            if (volume && !snapshot_find(input, KIND_VOLUME, STR(""), pin->volume_name))
                pin->volume_name = volume->id.name;
            const struct object *claim = snapshot_find(input, KIND_CLAIM, pin->namespace, pin->claim);
            if (claim && !object_annotation(claim, CLAIMPIN_VOLUME_NAME) &&
                !snapshot_referrers(input, KIND_VOLUME, claim).len &&
                !dict_find(&named, KEY(pin->namespace, pin->claim)) &&
                !dict_find(&named, KEY(STR(""), pin->claim)))
                VEC_PUSH(&run->arena, policy->pins, pin);
        }
    }
}

/* A marker that is there stays, even one that an earlier release wrote for another applier. */
static void keep_earlier_marks(struct editor *editor)
{
    const struct units *units = &editor->repository.now.units;
    for (size_t i = 0; i < units->len; i++) {
        for (size_t j = 0; unit_is_release(units->at[i]) && j < units->at[i]->objects.len; j++) {
            const struct rendered *object = units->at[i]->objects.at[j];
            const struct node *annotations = NODE_AT(object->root, "metadata", "annotations");
            struct str namespace = kind_is_namespaced(kind_of(object->id.api_version, object->id.kind))
                                       ? object->id.namespace
                                       : STR("");
            for (size_t k = 0; k < node_entries(annotations); k++)
                dict_add(&editor->run->arena, &editor->run->policy.earlier_marks,
                         KEY(object->id.kind, namespace, object->id.name, node_key(annotations, k)), object);
        }
    }
}

static void find_other_builds(struct editor *editor, const struct other_clusters *others)
{
    struct arena *arena = &editor->run->arena;
    struct str root = str_of(renderer_root(editor->repository.renderer));
    struct seen_builds seen = {0};
    seen_builds_add(arena, &seen, root, &editor->repository.cluster->entries, &editor->bare);
    for (size_t i = 0; others && i < others->seen.len; i++)
        VEC_PUSH(arena, seen, others->seen.at[i]);
    seen_builds_find_others(&editor->trace.others, &editor->run->findings, root, &seen, &editor->bare);
    editor->trace.contested = others ? &others->contested : NULL;
}

/* Patches go first, as `flux` puts them. Where the user's own get in their way, they are tried last. */
static bool move_patches_back(struct editor *editor, const struct repo *after)
{
    struct findings unheard = {.arena = &editor->run->arena};
    bool has_moved = false;
    for (size_t i = 0; i < editor->bare.units.len; i++) {
        const struct unit *unit = editor->bare.units.at[i];
        struct target *target = edit_trace_release(&editor->trace, unit);
        if (target && node_items(NODE_AT(unit->owner.root, "spec", "postRenderers")) &&
            !confirm_unit(&editor->trace, unit, after, &unheard))
            has_moved = target->written.goes_last = true;
    }
    return has_moved;
}

static bool confirm(struct editor *editor)
{
    struct renderer *renderer = editor->repository.renderer;
    struct findings *findings = &editor->run->findings;
    struct repo after = editor->repository.now;
    struct repo_state state = worktree_state(&editor->worktree);
    if (state.edit_count && !repo_render(renderer, state, &after))
        return false;
    if (move_patches_back(editor, &after)) {
        worktree_splice(&editor->worktree);
        if (!repo_render(renderer, worktree_state(&editor->worktree), &after))
            return false;
    }
    for (size_t i = 0; i < editor->bare.units.len; i++)
        confirm_unit(&editor->trace, editor->bare.units.at[i], &after, findings);
    if (!confirm_created(&editor->trace, &after, findings))
        return false;
    if (editor->run->policy.protect_claims == PROTECT_ALL_CLAIMS && !findings_reach(findings, ERROR))
        unprotected_report(editor->run, &after);
    return true;
}

/* What plan would compare, were `repo` the working tree. `input` is the caller's to close. */
static struct sides sides_to(struct editor *editor, struct repo repo, struct input *input)
{
    struct run *run = editor->run;
    struct repository *repository = arena_copy(&run->arena, &editor->repository, sizeof *repository);
    size_t before = run->findings.all.len;
    *input = (struct input){&run->files, run->rules, .reads_all = true};
    repository->now = repo;
    repo_read(&repo, input, ORIGIN_INPUT);
    run->findings.all.len = before;
    input_assume_namespace(input, run->policy.namespace);
    struct sides sides = repository_sides(run, repository, editor->applied);
    sides.next = snapshot_of(input);
    return sides;
}

/* A dump tells better what the cluster takes. Without a commit, nothing is known to be applied. */
static void hold_rejected(struct editor *editor)
{
    struct run *run = editor->run;
    struct repo_state state = worktree_state(&editor->worktree);
    struct repo after;
    if (run->scene.has_dump || !state.edit_count || !edits_may_be_rejected(&run->analysis))
        return;
    if (!editor->has_asked_git)
        editor->applied = repository_read_base(run, &editor->repository);
    editor->has_asked_git = true;
    if (!editor->applied || !repo_render(editor->repository.renderer, state, &after))
        return;
    struct input inputs[2];
    struct sides unedited = sides_to(editor, editor->repository.now, &inputs[0]);
    struct sides edited = sides_to(editor, after, &inputs[1]);
    hold_rejected_edits(&editor->trace, &unedited, &edited);
    input_close(&inputs[0]);
    input_close(&inputs[1]);
}

/* Carrying over has analysed the input once already. */
static void drop_repeats(struct findings *findings)
{
    struct dict said = {0};
    size_t kept = 0;
    for (size_t i = 0; i < findings->all.len; i++) {
        struct finding *finding = findings->all.at[i];
        struct key key = {{str_of(finding->message)},
                          {(uintptr_t)finding->rule, (uintptr_t)finding->place.subject}};
        if (!dict_find(&said, key))
            findings->all.at[kept++] = finding;
        dict_add(findings->arena, &said, key, finding);
    }
    findings->all.len = kept;
}

static bool carry_repository(struct editor *editor)
{
    struct run *run = editor->run;
    editor->applied = repository_read_old(run, &editor->repository);
    editor->has_asked_git = true;
    if (!editor->applied)
        return false;
    run->writes_patches = true;
    carry_open(run);
    run->carry->lasting = "Nothing to do: the patches stay through later updates of the chart.";
    carry_over(run, repository_sides(run, &editor->repository, editor->applied));
    if (findings_reach(&run->findings, ERROR))
        return false;
    carry_mention_idle(run->carry, run->options.from_git);
    return true;
}

static bool edit_repository(struct editor *editor, const struct other_clusters *others)
{
    struct run *run = editor->run;
    if (!render_bare(editor))
        return false;
    repo_report_unexamined(&editor->bare, NULL, &run->findings);
    editor->trace =
        (struct edit_trace){&editor->worktree, &editor->bare, .carries_over = run->options.carry_over};
    keep_earlier_pins(editor);
    keep_earlier_marks(editor);
    find_other_builds(editor, others);
    if (run->options.carry_over && !carry_repository(editor))
        return false;
    size_t before = run->findings.all.len;
    do {
        run->findings.all.len = before;
        run_analyse(run, STAGE_EDITED);
        edit_trace_run(&editor->trace, &run->analysis);
        if (!run->analysis.edits.is_outdated)
            hold_rejected(editor);
    } while (run->analysis.edits.is_outdated && !findings_are_fatal(&run->findings));
    if (run->carry)
        drop_repeats(&run->findings);
    edit_trace_finish(&editor->trace);
    return !findings_reach(&run->findings, ERROR) && confirm(editor) && run_settle(run);
}

/* Without a policy, every claim is protected, and the policy that fix writes says so. */
static void start_policy(struct editor *editor, struct edited_files *files)
{
    struct run *run = editor->run;
    const struct paths *entries = &editor->repository.cluster->entries;
    bool is_said = run->options.config || str_of(getenv("CLAIMPIN_CONFIG")).len;
    for (size_t i = 0; i < run->options.settings.len; i++)
        is_said |= str_starts(str_of(run->options.settings.at[i]), "protectClaims=") &&
                   run->policy.protect_claims != PROTECT_ALL_CLAIMS;
    /* diff follows the policy as it is, so it shows less than a first fix does. */
    if (run->policy.protect_claims != PROTECT_ALL_CLAIMS && is_said == files->starts_policy)
        unprotected_mention(run, is_said);
    if (is_said || !files->starts_policy)
        return;
    run->policy.protect_claims = PROTECT_ALL_CLAIMS;
    files->policy_path = repository_policy_path(run, editor->repository.renderer);
    for (size_t i = 0; i < entries->len; i++)
        files->is_policy_applied |= !*entries->at[i];
}

static struct file *file_holding(struct editor *editor, const struct object *object)
{
    const struct rendered *rendered = repo_rendered(object);
    if (!rendered)
        return file_of(object->document->source);
    const struct target *target = worktree_find(
        &editor->worktree, unit_is_release(rendered->unit) ? rendered->unit->manifest : rendered);
    return target ? target->written.file : NULL;
}

/* If the run is killed between two files, a claimRef must not be gone before its claim is pinned. */
static void put_in_order(struct editor *editor, struct edited_files *files)
{
    struct run *run = editor->run;
    struct notes later = {0};
    for (size_t i = 0; i < run->analysis.pairs.len; i++) {
        const struct pair *pair = run->analysis.pairs.at[i];
        if (pair->ref_action != REF_REMOVE || !pair->claim)
            continue;
        struct file *file = file_holding(editor, pair->volume->state.object);
        if (file && file != file_holding(editor, pair->claim->state.object))
            notes_put(&run->arena, &later, file, file);
    }
    size_t count = run->options.repo ? editor->worktree.all.len : run->input.outputs.len;
    for (int is_later = 0; is_later < 2; is_later++) {
        for (size_t i = 0; i < count; i++) {
            struct file *file =
                run->options.repo ? editor->worktree.all.at[i]->file : run->input.outputs.at[i];
            if (file->splices.len && (files->is_for_reading || !notes_get(&later, file)) != is_later)
                VEC_PUSH(&run->arena, *files, file);
        }
    }
}

bool run_edit_cluster(struct run *run, struct edited_files *files)
{
    const struct options *options = &run->options;
    struct editor editor = {run, .worktree = {&run->files, run->rules}};
    if (options->repo && (options->from.len || options->owner))
        return run_refuse(run, "--from and --owner do not go with --repo",
                          "The repository tells who applies what. Name the old side with --from-git.");
    run->input.keeps_bulk = options->repo; /* patches need it */
    if (!repository_read(run, &editor.repository))
        return false;
    if (options->repo)
        start_policy(&editor, files);
    if (!(options->repo ? edit_repository(&editor, files->others) : run_edit(run)))
        return false;
    put_in_order(&editor, files);
    return true;
}
