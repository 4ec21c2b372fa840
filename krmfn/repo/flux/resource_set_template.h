/* The Flux Operator's templates, as ones for Helm's tpl. Both are Go templates with Sprig's functions, but
 * the operator writes << and >>, and has the functions `inputs` and `slugify`. */
#pragma once

#include "repo/task.h"

/* An entry of `resources` as the YAML text that the operator fills in. Its quotes decide the types of the
 * values, and its indentation is what nindent counts on. */
struct str resource_set_text(struct arena *arena, const struct node *resource);

struct helm_template {
    struct str text; /* takes the input under the key `inputs` */
    bool has_condition;
};

/* It is of no use if the task halts. */
struct helm_template resource_set_translate(struct task *task, struct str text);
