/* What the examinations share: notes on objects, faults and their repairs. */
#include "doctor/doctor.h"
#include "edit/refusals.h"

struct note *doctor_note(struct doctor *doctor, const struct object *object)
{
    if (!notes_get(&doctor->notes, object))
        notes_put(doctor->arena, &doctor->notes, object, NEW(doctor->arena, struct note));
    return notes_get(&doctor->notes, object);
}

struct finding *doctor_fault(struct doctor *doctor, const struct rule *rule, const struct object *claim,
                             const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct finding *finding =
        findings_vadd(doctor->findings, rule, ERROR, object_place(claim), format, values);
    va_end(values);
    doctor_note(doctor, claim)->fault = rule;
    return finding;
}

struct finding *doctor_refuse(struct doctor *doctor, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct finding *finding =
        findings_vadd(doctor->findings, &rule_unmatched, ERROR, NOWHERE, format, values);
    va_end(values);
    finding->remedy = "Correct the option, or look again: " DOCTOR_DUMP;
    doctor->has_unmet_request = true;
    return finding;
}

struct repair *doctor_repair(struct doctor *doctor, struct finding *fault, struct repair *shared)
{
    struct repair *repair = shared;
    if (!repair) {
        repair = NEW(doctor->arena, struct repair);
        repair->arena = doctor->arena;
        VEC_PUSH(doctor->arena, doctor->repairs, repair);
    }
    VEC_PUSH(doctor->arena, repair->faults, fault);
    return repair;
}
