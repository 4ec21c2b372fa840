/* Reads the values, texts and conditions of descriptor.h against one resource. */
#pragma once

#include "yaml/node.h"

struct expression_scope {
    struct arena *arena;
    const struct node *root, *item, *outer;
    struct str ordinal;
    size_t repeat, index;
};

/* In rising order. A condition on a value that Flux substitutes later is TRUTH_MAYBE. */
enum truth { TRUTH_NO, TRUTH_MAYBE, TRUTH_YES };

/* NULL if it is not set. An empty expression is not set. */
const struct node *expression_value(const struct expression_scope *scope, struct str value);
struct str expression_text(const struct expression_scope *scope, struct str text);
/* An empty condition does not hold. */
enum truth expression_holds(const struct expression_scope *scope, struct str condition);
/* Takes what stands before the next `separator` outside braces, or all the rest; false at the end. */
bool expression_next(struct str *rest, const char *separator, struct str *part);
