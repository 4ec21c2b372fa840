/* The templates in an ApplicationSet's strings. claimpin fills in those that only name a parameter. Any other
 * Go template goes to Helm's tpl, which has the same engine and the same Sprig functions as Argo CD. */
#pragma once

#include "repo/task.h"

struct pending_template {
    struct node *scalar;
    const struct node *parameters;
};

/* Zero, but for the task, is ready for use. */
struct templates {
    struct task *task;
    VEC(struct pending_template) pending;
};

/* Without goTemplate, parameters are a flat map whose keys have dots. */
bool templates_are_go(const struct task *task);
/* A name as a DNS label has it. */
struct str templates_normalize(struct arena *arena, struct str name);
/* Counts a generated tree against the repository's limit, and fails past that: a few lines of nested
 * generators can multiply to gigabytes. */
bool templates_afford(struct task *task, const struct node *flat);
/* Nested maps and lists, as such a flat map. */
struct node *templates_flatten(struct arena *arena, const struct node *parameters);
/* A copy of `node` that is filled in once templates_finish has returned true. NULL gives NULL. */
struct node *templates_fill(struct templates *templates, const struct node *node,
                            const struct node *parameters);
/* A scalar that holds what the Go template `text` gives, once templates_finish has returned true. */
const struct node *templates_defer(struct templates *templates, struct str text,
                                   const struct node *parameters);
/* False if the task halts. */
bool templates_finish(struct templates *templates);
