/* What the forms of an audit share: its claims in groups, the worst first, and its gaps by cause. */
#pragma once

#include "audit/audit.h"

enum audit_group {
    GROUP_UNBACKED,  /* it can be deleted with its data, and has no backup */
    GROUP_BACKED_UP, /* the same, with a backup */
    GROUP_STRANDED,  /* no deletion loses it, but a new cluster may not get it back */
    GROUP_SAFE,      /* from here on, a group is only counted unless every claim is asked for */
    GROUP_WAIVED,
    GROUP_EXPENDABLE,
    AUDIT_GROUP_COUNT,
};

/* One claim, or a run of one maker's numbered claims with the same answers. */
struct audit_row {
    struct str name;
    const struct audited *claim;
};

struct audit_rows {
    struct audit_row *at;
    size_t len, cap;
};

/* The parts that were not examined for one reason. */
struct audit_gap {
    struct str reason, command; /* the command that closes the gap may be empty */
    struct audit_rows parts;    /* with names alone */
};

struct audit_view {
    const struct audit *audit;
    struct arena *arena;
    bool is_verbose;
    struct audit_rows rows[AUDIT_GROUP_COUNT];
    size_t counts[AUDIT_GROUP_COUNT]; /* of claims */
    VEC(struct audit_gap *) gaps;     /* the widest first */
};

const struct audit_view *audit_view_of(const struct audit *audit, bool is_verbose);

/* The first sentence: how many claims can be lost and have no backup. */
struct str audit_answer(const void *content);
/* "Can be deleted with its data, and has no backup", and the like. */
const char *audit_group_title(enum audit_group group);
/* "3 safe, 1 expendable", or empty. */
struct str audit_other_counts(const struct audit_view *view);
/* The next step after a chart was fetched, and after claims were found at risk. NULL if there is none. */
const char *audit_fetch_advice(const struct audit_view *view);
const char *audit_fix_advice(const struct audit_view *view);
/* What manifests cannot show about backups, if any claim has one; else NULL. */
const char *audit_backup_caveat(const struct audit_view *view);
/* A remark's claims, a run of ordinals at a time. */
struct audit_rows audit_remark_rows(struct arena *arena, const struct audit_remark *remark);

struct str subject_path(struct arena *arena, const struct subject *id);
struct str audited_applier(struct arena *arena, const struct audited *claim);
struct str audited_volume(const struct audited *claim);
/* KIND/NAME of each workload that mounts the claim, once, as the rows' names. */
struct audit_rows audited_mounts(struct arena *arena, const struct audited *claim);
/* The rows' names with commas. Past `most`, "and N more" stands for the rest. */
struct str audit_rows_text(struct arena *arena, const struct audit_rows *rows, size_t most);
/* "LOST" stands out in a table. */
struct str audit_fate_cell(enum data_fate fate);

void audit_write_text(struct buf *out, const void *view);
void audit_write_coloured(struct buf *out, const void *view);
void audit_write_markdown(struct buf *out, const void *view);
void audit_write_json(struct buf *out, const void *view);
