#include "repo/attempt.h"

#include "repo/argocd/destination.h"
#include "repo/fields.h"
#include "repo/skipping.h"
#include "repo/unknown.h"

/* If the rest fails too, that is likely to be for want of the part that was left out. */
static void note_gaps(struct task *task)
{
    struct unit *unit = &task->unit;
    bool has_rest = !unit->unexamined && unit->objects.len;
    if (task->gap_count > 1)
        task->gap = str_format(task->graph->arena, "%s (the first of %zu parts that were left out)",
                               task->gap, task->gap_count)
                        .ptr;
    if (!unit->unexamined)
        unit->gaps = digest_short(&task->gaps) | 1;
    if (task->is_partial)
        unit->unexamined = str_format(task->graph->arena, "%s; and %s", task->gap, unit->unexamined).ptr;
    else if (has_rest)
        unit->unexamined = str_format(task->graph->arena, "%s; the rest of it was examined", task->gap).ptr;
    else
        unit->unexamined = task->gap;
    task->is_partial |= has_rest;
}

/* Its objects are all there, and count as those beside a part that was left out do. */
static void note_unmodelled(struct task *task)
{
    struct unit *unit = &task->unit;
    struct arena *arena = task->graph->arena;
    struct field_survey survey = fields_survey(arena, unit->owner.root);
    const char *reason = survey.unmodelled
                             ? str_format(arena, "claimpin does not model its %s", survey.unmodelled).ptr
                             : task->sight.unmodelled;
    if (!reason || unit->is_elsewhere)
        return;
    if (!unit->unexamined || unit->gaps)
        unit->gaps =
            hash_mix(unit->gaps, survey.digests[FIELD_UNMODELLED] + task->sight.unmodelled_digest) | 1;
    task->is_partial |= !unit->unexamined;
    unit->unexamined = unit->unexamined ? str_format(arena, "%s; and %s", unit->unexamined, reason).ptr
                                        : str_format(arena, "%s; the rest of it was examined", reason).ptr;
}

/* The lists keep their room. */
static void forget_sight(struct sight *sight)
{
    *sight = (struct sight){
        .files = sight->files, .texts = sight->texts, .missing = sight->missing, .absent = sight->absent};
    sight->files.len = sight->texts.len = sight->missing.len = sight->absent.len = 0;
}

static void call_render(struct task *task)
{
    struct unit *unit = &task->unit;
    unit->unexamined = task->refusal;
    task->gap = NULL;
    task->memory_before = arena_size(task->graph->arena);
    forget_sight(&task->sight);
    task->gaps = (struct digest){0};
    task->gap_count = 0;
    unit->objects.len = unit->given.len = 0;
    task->waits = task->is_partial = task->is_skipped = false;
    task->inputs = task_digest_manifest(task);
    if (!destination_is_other(task))
        task->render(task);
}

void attempt_task(struct task *task)
{
    struct unit *unit = &task->unit;
    call_render(task);
    if (task->is_skipped && !task->sight.lacks_object) {
        if (skipping_leaves(task))
            return;
        call_render(task);
    }
    if (task->waits)
        return;
    destination_filter(task);
    unknown_drop_objects(task);
    if (task->gap)
        note_gaps(task);
    if (unit->unexamined && !task->is_partial)
        unit->objects.len = 0;
    if (unit->unexamined)
        unit->before_post_render = (struct str){0};
    note_unmodelled(task);
    unit->inputs = digest_short(&task->inputs);
    task->is_done = true;
}
