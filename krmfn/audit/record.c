/* What the steps write into an audit. */
#include "audit/steps.h"

static void add_remark(struct arena *arena, struct audit_remarks *remarks, const struct audited *claim,
                       const char *text)
{
    uint64_t key = str_hash(0, str_of(text));
    const struct link *link = table_find(&remarks->by_text, key);
    while (link && strcmp(((const struct audit_remark *)link->value)->text, text) != 0)
        link = link->next;
    struct audit_remark *remark = link ? link->value : NEW(arena, struct audit_remark);
    if (!link) {
        remark->text = text;
        table_add(arena, &remarks->by_text, key, remark);
        VEC_PUSH(arena, *remarks, remark);
    }
    if (!claim || (remark->claims.len && remark->claims.at[remark->claims.len - 1] == claim))
        return;
    VEC_PUSH(arena, remark->claims, claim);
}

void audit_remedy(struct audit *audit, const struct audited *claim, const char *text)
{
    add_remark(audit->arena, &audit->remedies, claim, text);
}

void audit_assume(struct audit *audit, const struct audited *claim, const char *text)
{
    if (!claim || !claim->is_expendable)
        add_remark(audit->arena, &audit->assumptions, claim, text);
}

bool audited_can_be_lost(const struct audited *claim)
{
    return claim->prune == DATA_LOST || claim->uninstall == DATA_LOST;
}
