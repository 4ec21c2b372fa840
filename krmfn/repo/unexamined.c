#include "repo/unexamined.h"

#include "repo/blind_spots.h"
#include "repo/reach.h"
#include "repo/rules.h"
#include "repo/strays.h"

static bool is_same_there(const struct unit *unit, const struct repo *other)
{
    for (const struct link *link = table_find(&other->by_id, subject_hash(&unit->owner.id)); link;
         link = link->next) {
        const struct unit *twin = link->value;
        if (subject_equal(&twin->owner.id, &unit->owner.id) && twin->inputs == unit->inputs &&
            twin->unexamined)
            return true;
    }
    return false;
}

struct reporter {
    struct findings *findings;
    const struct repo *old; /* or NULL */
};

/* An annotation that arrives with a change must not hide that the change was not examined. */
static struct place place_of(const struct reporter *reporter, const struct unit *unit)
{
    struct place place = unit->owner.place;
    const struct unit *twin = reporter->old ? repo_unit(reporter->old, &unit->owner.id) : unit;
    if (twin && str_has_field(twin->owner.id.waived, str_of(rule_not_examined.id)))
        return place;
    struct subject *subject = arena_copy(reporter->findings->arena, &unit->owner.id, sizeof *subject);
    subject->waived = STR("");
    place.subject = subject;
    return place;
}

static void report(const struct reporter *reporter, const struct unit *unit, const char *when)
{
    findings_add(reporter->findings, &rule_not_examined, WARNING, place_of(reporter, unit),
                 "not examined%s: %s", when, unit->unexamined);
}

static void report_blind_spots(const struct reporter *reporter, struct blind_spots spots)
{
    for (size_t i = 0; i < spots.len; i++) {
        const struct blind_spot *spot = &spots.at[i];
        struct place place = spot->object ? spot->object->written : place_of(reporter, spot->unit);
        findings_add(reporter->findings, &rule_not_examined, spot->is_doubtful ? NOTICE : WARNING, place,
                     "not examined: %s", spot->reason)
            ->remedy = spot->remedy;
    }
}

/* Reports what was not examined, and what the change can reach. */
static void report_reached(const struct reporter *reporter, const struct repo *repo)
{
    const struct graph *old = task_of(reporter->old->units.at[0])->graph;
    const struct graph *now = task_of(repo->units.at[0])->graph;
    struct changed changed = changed_files(now->renderer, old->tree, now->tree);
    struct strays strays = strays_find(&changed, old, now);
    if (repo->unexamined.len)
        changed_objects(&changed, old, now);
    for (size_t i = 0; i < repo->unexamined.len; i++) {
        const struct task *task = task_of(repo->unexamined.at[i]);
        if (!is_same_there(&task->unit, reporter->old) ||
            (strays.with_storage.len && task->sight.may_be_checkout) || reach_is_touched(task, &changed))
            report(reporter, &task->unit, "");
    }
    report_blind_spots(reporter, blind_spots_find(reporter->old, repo, &strays.with_storage));
    git_close(&now->renderer->git);
}

void repo_report_unexamined(const struct repo *repo, const struct repo *old, struct findings *findings)
{
    struct reporter reporter = {findings, old};
    for (size_t i = 0; !old && i < repo->unexamined.len; i++)
        report(&reporter, repo->unexamined.at[i], "");
    if (old)
        report_reached(&reporter, repo);
    for (size_t i = 0; old && i < old->unexamined.len; i++) {
        const struct unit *unit = old->unexamined.at[i];
        const struct unit *now = repo_unit(repo, &unit->owner.id);
        if (now ? !now->unexamined : !repo_hides(repo, &unit->owner))
            report(&reporter, unit, now ? " as it was" : ", and now gone");
    }
}
