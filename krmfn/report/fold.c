#include "report/fold.h"

#include "base/buf.h"
#include "base/dict.h"

static void add(struct arena *arena, struct folded_findings *all, struct dict *notices,
                const struct finding *finding)
{
    struct key key = {
        .numbers = {(uintptr_t)finding->rule, (uintptr_t)finding->pattern, (uintptr_t)finding->remedy}};
    if (finding->waiver)
        key = (struct key){.numbers = {(uintptr_t)finding->rule, finding->waiver}};
    bool folds = (finding->severity == NOTICE || finding->waiver) && finding->place.subject;
    const struct link *earlier = folds ? dict_find(notices, key) : NULL;
    struct folded *folded = earlier ? earlier->value : NEW(arena, struct folded);
    if (earlier) {
        if (folded->repeats < COUNT(folded->named))
            folded->named[folded->repeats] = finding;
        folded->repeats++;
        return;
    }
    folded->first = finding;
    VEC_PUSH(arena, *all, folded);
    if (folds)
        dict_add(arena, notices, key, folded);
}

struct folded_findings findings_fold(const struct findings *findings, enum severity least)
{
    static const enum severity order[] = {ERROR, WARNING, NOTICE};
    struct folded_findings all = {0};
    struct dict notices = {0};
    for (size_t rank = 0; rank < COUNT(order) && order[rank] >= least; rank++)
        for (size_t i = 0; i < findings->all.len; i++)
            if (findings->all.at[i]->severity == order[rank])
                add(findings->arena, &all, &notices, findings->all.at[i]);
    return all;
}

struct folded_findings findings_fold_waived(const struct findings *findings)
{
    struct folded_findings all = {0};
    struct dict repeats = {0};
    for (size_t i = 0; i < findings->waived.len; i++)
        add(findings->arena, &all, &repeats, findings->waived.at[i]);
    return all;
}

const char *folded_message(struct arena *arena, const struct folded *folded)
{
    if (!folded->repeats)
        return folded->first->message;
    struct buf out = {0};
    buf_printf(&out, "%s (and %zu more like it: ", folded->first->message, folded->repeats);
    for (size_t i = 0; i < folded->repeats && i < COUNT(folded->named); i++)
        buf_printf(&out, "%s%.*s", i ? ", " : "", SV(folded->named[i]->place.subject->name));
    buf_puts(&out, folded->repeats > COUNT(folded->named) ? ", ...)" : ")");
    return buf_finish(&out, arena).ptr;
}
