/* Whether each claim's data survives a prune, an uninstall and a rebuild, as the manifests stand. Where a
 * fact is missing, the worse answer is given and the assumption is noted. Everything lives in the analysis'
 * arena. */
#pragma once

#include "base/dict.h"
#include "edit/analysis.h"
#include "repo/repo.h"

/* The claims that are listed for one StatefulSet's template, and for all templates together. */
enum { AUDIT_MAX_ORDINALS = 1000, AUDIT_MAX_TEMPLATE_CLAIMS = 100000 };

enum fate { FATE_KEPT, FATE_RELEASED, FATE_LOST };
enum rebuild { REBUILD_FOUND, REBUILD_CONTESTED, REBUILD_RESTORED, REBUILD_EMPTY };

struct audited {
    struct subject id;
    struct place place;
    const struct owner *owner;

    /* Where it comes from. Any may be NULL. */
    const struct object *manifest, *live;
    const struct node *request; /* the claim or the template that a new cluster gets */
    const struct workload *set; /* the StatefulSet that mounts it by its name */
    const struct custom_resource *maker;
    struct str stem; /* of a claim that a template makes: its name up to the ordinal */
    size_t ordinal;
    const struct audited *twin; /* the same claim as something else applies it; that has no row */

    struct terms terms;
    VEC(const char *) mounted_by; /* KIND/NAME */
    struct str volume;            /* empty if its name is not known */
    bool has_volume_choice;       /* it is on one of several PVs in sight */
    bool is_retained, is_reclaim_assumed;
    enum fate prune, uninstall;
    enum rebuild rebuild;
    const char *rebuild_remedy; /* NULL if it needs none */
};

/* A remedy or an assumption, with the claims that it is about. It may be about none. */
struct remark {
    const char *text;
    VEC(const struct audited *) claims;
};

struct remarks {
    struct remark **at;
    size_t len, cap;
    struct table by_text;
};

struct unexamined {
    struct subject id;
    const char *reason;
};

struct audit {
    struct arena *arena;
    /* Made without a dump and without the policy's requests, so it shows what binds on a new cluster. */
    const struct analysis *analysis;
    const struct snapshot *live;
    const struct repo *repo; /* empty for a plain stream */
    struct owner owner;      /* of the objects that have none of their own */

    VEC(struct audited *) claims;
    VEC(struct unexamined) unexamined;
    struct remarks remedies, assumptions;
    struct texts reclaimed_classes; /* those with a free PV in sight that does not retain its data */
    struct dict supplies;           /* a repository's PVs and classes, by kind and name */
};

/* The caller has set the fields down to `owner`, and may have added to `unexamined`. */
void audit_examine(struct audit *audit);
/* Whether everything was examined, and no data can be lost. */
bool audit_passes(const struct audit *audit);
bool audited_can_be_lost(const struct audited *claim);
