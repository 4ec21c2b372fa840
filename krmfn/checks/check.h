/* A rule that only looks. It reads a const context and reports; it does not know which command runs it.
 * Adding one is a file here, a line in registry.c, and two tests: it finds, and it stays silent. */
#pragma once

#include "edit/edit.h"
#include "edit/mounts.h"
#include "kube/names.h"

struct change;
struct comparison;
struct inventory;
struct made_claim;
struct unpinned;

struct check_context {
    struct arena *arena;
    const struct policy *policy;
    const struct analysis *analysis;     /* the objects in sight, with what was decided and edited */
    const struct snapshot *live;         /* empty without a dump */
    const struct inventory *inventory;   /* NULL in the plain filter, and for on_change */
    const struct comparison *comparison; /* for on_change, which gets it in place of the analysis */

    /* For the functions below. */
    const struct rule *rule;
    struct findings *findings;
};

/* The hooks are optional. They see what this run writes out, whether it can be edited or not. */
struct check {
    struct rule rule;
    void (*on_claim)(const struct check_context *context, const struct claim *claim);
    void (*on_volume)(const struct check_context *context, const struct volume *volume);
    void (*on_pair)(const struct check_context *context, const struct pair *pair);
    void (*on_workload)(const struct check_context *context, const struct workload *workload);
    void (*on_namespace)(const struct check_context *context, const struct namespace_state *namespace);
    /* An operator's resource that would take claims along, and so stands for them. */
    void (*on_resource)(const struct check_context *context, const struct object_state *resource);
    /* The first claim of each series that an operator makes. */
    void (*on_series)(const struct check_context *context, const struct made_claim *series);
    void (*on_unpinned)(const struct check_context *context, const struct unpinned *unpinned);
    void (*on_edit)(const struct check_context *context, const struct edit *edit);
    /* Once, with every claim whoever makes it. The plain filter, which reads too little for that, skips it.
     */
    void (*on_inventory)(const struct check_context *context, const struct inventory *inventory);
    /* Once for a comparison, after on_change. */
    void (*on_comparison)(const struct check_context *context, const struct comparison *comparison);
    void (*on_change)(const struct check_context *context, const struct change *change);
};

/* Each returns the finding, whose remedy the caller may replace. */
struct finding *check_report(const struct check_context *context, enum severity severity, struct place place,
                             const char *format, ...) PRINTF(4, 5);
/* A warning. If an edit mends it, it holds only for the input as it stands. */
struct finding *check_hazard(const struct check_context *context, bool is_mended, struct place place,
                             const char *format, ...) PRINTF(4, 5);
/* A finding about an edit that was made or withheld. */
struct finding *check_remark(const struct check_context *context, enum severity severity, struct place place,
                             const char *format, ...) PRINTF(4, 5);

const char *check_title(const struct check_context *context, const struct object *object);
