/* What commands do with a rendered state. */
#include "repo/repo.h"

#include "repo/rules.h"
#include "repo/task.h"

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
