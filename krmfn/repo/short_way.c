#include "repo/short_way.h"

#include "repo/charts/api_versions.h"
#include "repo/graph.h"
#include "repo/harmless.h"
#include "repo/skipping.h"
#include "repo/strays.h"
#include "repo/unexamined.h"

enum { MAX_ROUNDS = 50 };

/* A unit that is awake on one side alone would make all its objects look changed, so twins go first. */
static bool wake_reached(struct skipping *skipping, struct graph *old, struct graph *now)
{
    bool has_woken = skipping_wake_differing(old, now);
    has_woken |= skipping_wake_differing(now, old);
    if (has_woken)
        return true;
    changed_objects(&skipping->changed, old, now);
    has_woken = skipping_wake_users(old);
    return skipping_wake_users(now) || has_woken;
}

static bool is_examined(struct arena *arena, const struct repo *old, const struct repo *now)
{
    struct findings doubts = {.arena = arena};
    repo_report_unexamined(now, old, &doubts);
    return !doubts.all.len;
}

static enum short_way walk_both(struct renderer *renderer, struct tree *before, struct tree *after,
                                struct repo *old, struct repo *now)
{
    struct walk old_walk;
    struct walk new_walk;
    if (!walk_start(&new_walk, renderer, after) || !walk_start(&old_walk, renderer, before))
        return SHORT_WAY_FAILED;
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        if (!walk_on(&new_walk) || !walk_on(&old_walk))
            return SHORT_WAY_FAILED;
        if (wake_reached(renderer->skipping, old_walk.graph, new_walk.graph))
            continue;
        /* A packaged chart may make an applier that reads the stray file, and only its render shows that. */
        if (strays_find(&renderer->skipping->changed, old_walk.graph, new_walk.graph).has_manifest)
            break;
        *old = walk_finish(&old_walk);
        *now = walk_finish(&new_walk);
        struct arena *arena = renderer->findings->arena;
        return harmless_change(arena, old, now) && is_examined(arena, old, now) ? SHORT_WAY_HARMLESS
                                                                                : SHORT_WAY_UNDECIDED;
    }
    return SHORT_WAY_UNDECIDED;
}

enum short_way short_way_render(struct renderer *renderer, struct tree *before, struct tree *after,
                                struct repo *old, struct repo *now)
{
    struct skipping skipping = {changed_files(renderer, before, after)};
    if (skipping.changed.is_wide ||
        !str_equal(api_versions_of(renderer, before), api_versions_of(renderer, after)))
        return SHORT_WAY_UNDECIDED;
    renderer->skipping = &skipping;
    enum short_way outcome = walk_both(renderer, before, after, old, now);
    renderer->skipping = NULL;
    return outcome;
}
