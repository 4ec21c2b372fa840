#include "fix/rejected_edits.h"

#include "checks/registry.h"
#include "fix/edit_fit.h"

bool edits_may_be_rejected(const struct analysis *analysis)
{
    size_t at = 0;
    for (const struct object_state *state; (state = edit_next_state(analysis, &at));)
        if (!edits_only_protect(state))
            return true;
    return false;
}

/* The warnings and errors of a plan, by their object. */
static struct dict alarms_of(struct arena *arena, const struct sides *sides)
{
    struct findings findings = {.arena = arena};
    struct dict alarms = {0};
    checks_run_on_changes(compare(arena, sides), &findings);
    findings_settle(&findings, sides->policy->ignore, false);
    for (size_t i = 0; i < findings.all.len; i++) {
        const struct subject *id = findings.all.at[i]->place.subject;
        if (id && findings.all.at[i]->severity > NOTICE)
            dict_add(arena, &alarms, KEY(id->kind, id->namespace, id->name), findings.all.at[i]);
    }
    return alarms;
}

static const struct finding *first_new(const struct link *now, const struct link *before)
{
    for (; now; now = now->next) {
        const struct finding *finding = now->value;
        const struct link *old = before;
        while (old && ((const struct finding *)old->value)->rule != finding->rule)
            old = old->next;
        if (!old)
            return finding;
    }
    return NULL;
}

void hold_rejected_edits(struct edit_trace *trace, const struct sides *unedited, const struct sides *edited)
{
    struct analysis *analysis = trace->analysis;
    struct dict before = alarms_of(analysis->arena, unedited);
    struct dict after = alarms_of(analysis->arena, edited);
    size_t at = 0;
    for (struct object_state *state; (state = edit_next_state(analysis, &at));) {
        struct key key = KEY(state->object->id.kind, state->object->id.namespace, state->object->id.name);
        /* The check cannot-carry has judged the objects that a carry-over edits. */
        const struct finding *alarm = edits_only_protect(state) || state->first_edit->is_carried
                                          ? NULL
                                          : first_new(dict_find(&after, key), dict_find(&before, key));
        if (alarm)
            edit_trace_hold_rejected(trace, state, alarm);
    }
}
