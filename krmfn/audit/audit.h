/* Whether each claim's data survives a prune, an uninstall and a rebuild, as the manifests stand. Where a
 * fact is missing, the worse answer is given and the assumption is noted. Everything lives in the analysis'
 * arena. */
#pragma once

#include "claims/fate.h"
#include "edit/analysis.h"
#include "repo/repo.h"

enum rebuild {
    REBUILD_FOUND,
    REBUILD_CONTESTED,
    REBUILD_RESTORED,
    REBUILD_EMPTY,
    REBUILD_MANUAL,
    REBUILD_LOCAL
};

struct audited {
    const struct claim_record *record;
    /* Of a claim that is applied several times, these are of the first owner that deletes it. */
    const struct owner *owner;
    struct place place;

    enum data_fate prune, uninstall;
    const char *remedy; /* against the loss; NULL if there is none */
    enum rebuild rebuild;
    const char *rebuild_remedy; /* NULL if it needs none */
    struct str backup;          /* KIND/NAME; empty for none */
    bool is_expendable;
    bool is_waived; /* it can be lost, and its finding is waived */
};

/* A remedy or an assumption, with the claims that it is about. It may be about none. */
struct audit_remark {
    const char *text;
    VEC(const struct audited *) claims;
};

struct audit_remarks {
    struct audit_remark **at;
    size_t len, cap;
    struct table by_text;
};

struct unexamined {
    struct subject id;
    const char *reason;
    struct place place;
};

struct audit {
    struct arena *arena;
    /* Made without a dump and without the policy's requests, so it shows what binds on a new cluster. */
    const struct analysis *analysis;
    const struct inventory *inventory;
    const struct repo *repo; /* empty for a plain stream */

    VEC(struct audited *) claims;
    VEC(struct unexamined) unexamined;
    struct audit_remarks remedies, assumptions;
};

/* The caller has set the fields down to `repo`, and may have added to `unexamined`. */
void audit_examine(struct audit *audit);
bool audited_can_be_lost(const struct audited *claim);
/* As the report has it. */
const char *rebuild_name(enum rebuild rebuild);
