/* What claimpin knows of each field in the spec of an applier or a source. A field that no table lists may
 * decide what is applied or deleted, so the unit that has it is not examined. */
#pragma once

#include "yaml/node.h"

enum field_role {
    FIELD_RENDERS, /* the render follows it, or fails because of it */
    FIELD_DELETES, /* it decides what is deleted or replaced, and krmfn/appliers or the owner models that */
    FIELD_IDLE,    /* it cannot matter to storage */
    FIELD_UNMODELLED, /* it matters unless it is false or empty, and nothing models it */
    FIELD_ROLES,
};

/* Paths are dotted, lead through lists, and are separated by spaces. A path covers all that lies below it. */
struct field_table {
    const char *group, *kind;
    const char *paths[FIELD_ROLES];
    const char *const *aliases; /* pairs of a path and the path whose fields it has; or NULL */
};

/* It ends in a row without a kind. */
extern const struct field_table field_tables[];

struct field_survey {
    bool has_table;
    uint64_t digests[FIELD_ROLES];   /* an unlisted field counts as unmodelled */
    const char *unmodelled;          /* the names of such fields, or NULL */
    VEC(const struct node *) values; /* and what they hold */
};

struct field_survey fields_survey(struct arena *arena, const struct node *root);
