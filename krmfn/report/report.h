/* Findings and edits as text, Markdown, JSON or SARIF. None of them holds a value from an object of another
 * kind, so a Secret's data cannot appear. */
#pragma once

#include "edit/edit.h"

/* What a command has to show beside its findings. Text and Markdown come before them. `json` adds fields to
 * the report, each as `, "KEY": VALUE`. The functions are optional. */
struct report_part {
    const void *content;
    void (*text)(struct buf *out, const void *content);
    void (*markdown)(struct buf *out, const void *content);
    void (*json)(struct buf *out, const void *content);
    void (*coloured)(struct buf *out, const void *content); /* in place of `text`, for a terminal */
    rule_list covers; /* in text and Markdown, the part shows the findings of these rules in its own way */
    struct str (*answer)(const void *content); /* one line that sums the part up */
    bool wraps;                                /* the findings below the text fit a terminal too */
};

struct report {
    const struct findings *findings;
    enum severity least;
    struct edit *const *edits;
    size_t edit_count;
    bool lists_edits; /* in text; JSON always does */
    bool lists_waivers;
    struct report_part part;
};

void report_text(struct buf *out, const struct report *report);
void report_markdown(struct buf *out, const struct report *report);
void report_json(struct buf *out, const struct report *report);
void report_sarif(struct buf *out, const struct report *report);

const char *edit_op_name(enum edit_op op);
