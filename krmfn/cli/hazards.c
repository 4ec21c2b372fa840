#include "cli/hazards.h"

#include "checks/whole_repository.h"

struct tally {
    size_t old, new;
};

static struct findings hazards_of(struct run *run, const struct snapshot *side)
{
    struct scene scene = run->scene;
    struct analysis analysis = run->analysis;
    struct findings hazards = {.arena = &run->arena};
    size_t before = run->findings.all.len;
    run->scene.input = side;
    run->scene.ignores_requests = true;
    run_check(run, STAGE_AS_IT_STANDS, false);
    for (size_t i = before; i < run->findings.all.len; i++)
        if (run->findings.all.at[i]->severity > NOTICE)
            VEC_PUSH(&run->arena, hazards.all, run->findings.all.at[i]);
    run->findings.all.len = before;
    run->scene = scene;
    run->analysis = analysis;
    return hazards;
}

/* A hazard is its rule and its object. Its message may change with the size of a claim or the name of a
 * neighbour. */
static struct key key_of(const struct finding *finding)
{
    struct subject id = finding->place.subject ? *finding->place.subject : (struct subject){0};
    return (struct key){{id.kind, id.namespace, id.name}, {(uintptr_t)finding->rule}};
}

static struct key exact_key_of(const struct finding *finding)
{
    struct key key = key_of(finding);
    key.texts[3] = str_of(finding->message);
    return key;
}

static struct tally *tally_of(struct arena *arena, struct dict *tallies, const struct finding *finding)
{
    if (!dict_get(tallies, key_of(finding)))
        dict_add(arena, tallies, key_of(finding), NEW(arena, struct tally));
    return dict_get(tallies, key_of(finding));
}

void hazards_report_added(struct run *run, const struct comparison *comparison)
{
    struct arena *arena = &run->arena;
    struct findings old = hazards_of(run, comparison->sides.applied);
    struct findings new = hazards_of(run, comparison->sides.next);
    struct dict tallies = {0};
    struct dict known = {0};
    /* What the plan has said of an object stands for the same rule's hazard. */
    for (size_t i = 0; i < run->findings.all.len; i++)
        tally_of(arena, &tallies, run->findings.all.at[i])->old += run->findings.all.at[i]->severity > NOTICE;
    for (size_t i = 0; i < old.all.len; i++) {
        tally_of(arena, &tallies, old.all.at[i])->old++;
        dict_add(arena, &known, exact_key_of(old.all.at[i]), old.all.at[i]);
    }
    for (size_t i = 0; i < new.all.len; i++)
        tally_of(arena, &tallies, new.all.at[i])->new ++;
    for (size_t i = 0; i < new.all.len; i++) {
        const struct tally *tally = tally_of(arena, &tallies, new.all.at[i]);
        if (tally->new > tally->old && !dict_find(&known, exact_key_of(new.all.at[i])))
            VEC_PUSH(arena, run->findings.all, new.all.at[i]);
    }
    whole_repository_report(comparison, &run->findings);
}
