/* What commands do with a rendered state. */
#include "repo/repo.h"

#include "repo/blind_spots.h"
#include "repo/reach.h"
#include "repo/rules.h"
#include "repo/strays.h"

void unit_read(const struct unit *unit, struct input *input, enum origin origin)
{
    struct scope scope = {.origin = origin, .namespace = unit->namespace, .owner = &unit->owner};
    for (size_t i = 0; i < unit->objects.len; i++) {
        const struct rendered *object = unit->objects.at[i];
        const struct source *written = object->written.source;
        struct file *file = file_from_text(input->files, written ? written->name : "", object->text);
        file->source.shown_line = written ? source_line(written, object->written.offset) : 1;
        input_add(input, file, scope);
    }
}

void repo_read(const struct repo *repo, struct input *input, enum origin origin)
{
    for (size_t i = 0; i < repo->units.len; i++)
        unit_read(repo->units.at[i], input, origin);
}

const struct rendered *repo_rendered(const struct object *object)
{
    const struct unit *unit = object->owner && object->owner->id.kind.len ? unit_of(object->owner) : NULL;
    if (!unit || !object->document)
        return NULL;
    const char *text = object->document->source->text.ptr;
    for (const struct link *link = table_find(&unit->by_text, hash_mix(0, (uintptr_t)text)); link;
         link = link->next)
        if (((const struct rendered *)link->value)->text.ptr == text)
            return link->value;
    return NULL;
}

const struct unit *repo_unit(const struct repo *repo, const struct subject *id)
{
    for (const struct link *link = table_find(&repo->by_id, subject_hash(id)); link; link = link->next)
        if (subject_equal(&((const struct unit *)link->value)->owner.id, id))
            return link->value;
    return NULL;
}

const struct unit *repo_hides(const struct repo *repo, const struct owner *owner)
{
    for (; owner; owner = owner->parent) {
        const struct unit *unit = owner->parent ? repo_unit(repo, &owner->id) : repo->units.at[0];
        /* What it had beside the very same gaps cannot have gone into them. */
        if (unit)
            return unit->unexamined && !(unit->gaps && unit->gaps == unit_of(owner)->gaps) ? unit : NULL;
    }
    return NULL;
}

void repo_report_versions(const struct repo *repo, struct findings *findings)
{
    for (size_t i = 0; i < repo->units.len; i++) {
        const struct unit *unit = repo->units.at[i];
        if (!unit->chart_range.len)
            continue;
        struct finding *finding = findings_add(findings, &rule_chart_version, NOTICE, unit->owner.place,
                                               "chart %.*s %.*s was used for %.*s", SV(unit->chart),
                                               SV(unit->chart_version), SV(unit->chart_range));
        finding->pattern = finding->message; /* another version is no repeat */
    }
}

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
