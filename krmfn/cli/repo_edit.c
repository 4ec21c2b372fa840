#include "cli/repo_edit.h"

#include "base/rules.h"
#include "cli/repo.h"
#include "fix/confirm_edits.h"
#include "fix/earlier_pins.h"
#include "kube/names.h"

struct editor {
    struct run *run;
    struct repository repository;
    struct repo bare; /* without claimpin's own patches, which are made anew */
    struct worktree worktree;
    struct edit_trace trace;
};

static bool render_bare(struct editor *editor)
{
    struct run *run = editor->run;
    editor->bare = editor->repository.now;
    for (size_t i = 0; i < editor->bare.units.len; i++) {
        const struct unit *unit = editor->bare.units.at[i];
        struct target *target =
            unit_is_release(unit) ? worktree_find(&editor->worktree, unit->manifest) : NULL;
        if (target && !release_is_carried(&run->arena, &target->written))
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

static const struct texts *files_of(struct arena *arena, const struct unit *unit)
{
    struct texts *files = NEW(arena, struct texts);
    for (size_t i = 0; i < unit->objects.len; i++)
        texts_add(arena, files, str_of(unit->objects.at[i]->path));
    return files;
}

static bool is_followed(const struct unit *unit)
{
    bool is_set = str_is(unit->owner.id.kind, "ApplicationSet");
    return !unit->is_elsewhere && (!unit->unexamined || (unit->objects.len && !is_set));
}

static void find_other_builds(struct editor *editor)
{
    struct arena *arena = &editor->run->arena;
    struct other_builds *others = &editor->trace.others;
    struct str root = str_of(renderer_root(editor->repository.renderer));
    VEC(struct seen_build) seen = {0};
    struct units unfollowed = {0};
    VEC_PUSH(arena, seen,
             (struct seen_build){.folder = str_of(path_resolve(arena, editor->run->options.repo))});
    for (size_t i = 0; i < editor->bare.units.len; i++) {
        const struct unit *unit = editor->bare.units.at[i];
        const struct rendered *manifest = unit->manifest;
        const struct node *spec = NODE_AT(unit->owner.root, "spec");
        const struct node *sources = NODE_AT(spec, "sources");
        if (unit->owner.applier == APPLIER_ARGOCD && !is_followed(unit))
            VEC_PUSH(arena, unfollowed, editor->bare.units.at[i]);
        if (!manifest || unit_is_release(unit) || (unit->unexamined && !unit->objects.len))
            continue;
        struct seen_build build = {
            str_of(manifest->path),
            TEXT_AT(manifest->document ? &manifest->document->root : NULL, "metadata", "name"),
            .only = unit->unexamined ? files_of(arena, unit) : NULL};
        for (size_t j = 0; j < (sources ? node_items(sources) : 1); j++) {
            const struct node *source = sources ? node_item(sources, j) : NODE_AT(spec, "source");
            if (!str_is(manifest->id.kind, "ApplicationSet"))
                build.folder =
                    path_resolve_in(arena, root, str_or(TEXT_AT(source ? source : spec, "path"), STR(".")));
            VEC_PUSH(arena, seen, build);
        }
    }
    other_builds_find(others, &editor->run->findings, root, seen.at, seen.len);
    for (size_t i = 0; i < unfollowed.len; i++)
        other_builds_add(others, unfollowed.at[i]->owner.root,
                         subject_title(arena, &unfollowed.at[i]->owner.id));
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
    return confirm_created(&editor->trace, &after, findings);
}

static bool edit_repository(struct editor *editor)
{
    struct run *run = editor->run;
    if (!render_bare(editor))
        return false;
    repo_report_unexamined(&editor->bare, NULL, &run->findings);
    editor->trace = (struct edit_trace){&editor->worktree, &editor->bare};
    keep_earlier_pins(editor);
    find_other_builds(editor);
    size_t before = run->findings.all.len;
    do {
        run->findings.all.len = before;
        run_analyse(run, STAGE_EDITED);
        edit_trace_run(&editor->trace, &run->analysis);
    } while (run->analysis.edits.is_outdated && !findings_are_fatal(&run->findings));
    edit_trace_finish(&editor->trace);
    return !findings_reach(&run->findings, ERROR) && confirm(editor) && run_settle(run);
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

bool run_edit_files(struct run *run, struct edited_files *files)
{
    const struct options *options = &run->options;
    struct editor editor = {run, .worktree = {&run->files, run->rules}};
    if (options->repo &&
        (options->carry_over || options->from.len || options->owner || options->discards.len))
        return run_refuse(run, "--carry-over, --from, --owner and --discard do not go with --repo",
                          "Carry a HelmRelease over with claimpin flux --carry-over --release FILE, on its "
                          "chart's render. In a plain file, write the old value again.");
    run->input.keeps_bulk = options->repo; /* patches need it */
    if (!repository_read(run, &editor.repository) ||
        !(options->repo ? edit_repository(&editor) : run_edit(run)))
        return false;
    put_in_order(&editor, files);
    return true;
}
