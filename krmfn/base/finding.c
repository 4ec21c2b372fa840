#include "base/finding.h"

#include "base/closest.h"

struct finding *findings_vadd(struct findings *findings, const struct rule *rule, enum severity severity,
                              struct place place, const char *format, va_list values)
{
    struct finding *finding = NEW(findings->arena, struct finding);
    const char *message = strchr(format, '%') ? str_vformat(findings->arena, format, values).ptr : format;
    *finding = (struct finding){rule, severity, place, message, rule->remedy, format};
    VEC_PUSH(findings->arena, findings->all, finding);
    return finding;
}

struct finding *findings_add(struct findings *findings, const struct rule *rule, enum severity severity,
                             struct place place, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct finding *finding = findings_vadd(findings, rule, severity, place, format, values);
    va_end(values);
    return finding;
}

bool findings_fail(struct findings *findings, const struct rule *rule, struct place place, const char *format,
                   ...)
{
    va_list values;
    va_start(values, format);
    findings_vadd(findings, rule, ERROR, place, format, values);
    va_end(values);
    return false;
}

void findings_keep_stage(struct findings *findings, size_t from, enum stage stage)
{
    size_t kept = from;
    for (size_t i = from; i < findings->all.len; i++)
        if (findings->all.at[i]->stage == STAGE_BOTH || findings->all.at[i]->stage == stage)
            findings->all.at[kept++] = findings->all.at[i];
    findings->all.len = kept;
}

static enum waiver waiver_of(const struct finding *finding, struct str waived)
{
    struct str id = str_of(finding->rule->id);
    const struct subject *subject = finding->place.subject;
    if (finding->severity == ERROR)
        return WAIVER_NONE;
    if (str_has_field(waived, id))
        return WAIVER_POLICY;
    return subject && str_has_field(subject->waived, id) ? WAIVER_ANNOTATION : WAIVER_NONE;
}

void findings_settle(struct findings *findings, struct str waived, bool strict)
{
    size_t kept = 0;
    for (size_t i = 0; i < findings->all.len; i++) {
        struct finding *finding = findings->all.at[i];
        if ((finding->waiver = waiver_of(finding, waived))) {
            VEC_PUSH(findings->arena, findings->waived, finding);
            continue;
        }
        if (strict && finding->severity == WARNING)
            finding->severity = ERROR;
        findings->all.at[kept++] = finding;
    }
    findings->all.len = kept;
}

bool findings_reach(const struct findings *findings, enum severity severity)
{
    for (size_t i = 0; i < findings->all.len; i++)
        if (findings->all.at[i]->severity >= severity)
            return true;
    return false;
}

bool findings_are_fatal(const struct findings *findings)
{
    for (size_t i = 0; i < findings->all.len; i++)
        if (findings->all.at[i]->rule->is_fatal)
            return true;
    return false;
}

const char *severity_name(enum severity severity)
{
    static const char *const names[] = {[NOTICE] = "notice", [WARNING] = "warning", [ERROR] = "error"};
    return names[severity];
}

const char *waiver_name(enum waiver waiver)
{
    return waiver == WAIVER_POLICY ? "policy" : "annotation";
}

const char *subject_title(struct arena *arena, const struct subject *subject)
{
    return str_format(arena, "%.*s %.*s%s%.*s", SV(subject->kind), SV(subject->namespace),
                      subject->namespace.len ? "/" : "", SV(subject->name))
        .ptr;
}

const struct rule *rule_find(rule_list rules, struct str id)
{
    while (*rules && !str_is(id, (*rules)->id))
        rules++;
    return *rules;
}

const char *rule_hint(struct arena *arena, rule_list rules, struct str id)
{
    struct closest closest = {.wanted = id};
    for (; *rules; rules++)
        closest_offer(&closest, str_of((*rules)->id));
    return closest_hint(arena, &closest);
}
