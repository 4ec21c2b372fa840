/* A valuesFrom entry with a targetPath. Flux reads PATH=VALUE as Helm reads --set, but at the entry's place
 * among the others, which no call of Helm can express. */
#pragma once

#include "repo/files/data.h"

struct path_step {
    struct str key; /* empty for an item of a list */
    size_t index;
};

struct assignment {
    struct str path;
    VEC(struct path_step) steps;
    struct node *value;
    bool is_integer; /* in a file of values, Helm would read the value as a float */
};

struct assignments {
    struct assignment *at;
    size_t len, cap;
};

/* A comma in the value starts another assignment, unless it `is_literal`. False if Flux would refuse. */
bool target_path_parse(struct arena *arena, struct str path, struct str value, bool is_literal,
                       struct assignments *assignments);
/* What stands at the first `count` steps of the path, or NULL. */
const struct node *target_path_get(const struct node *values, const struct assignment *assignment,
                                   size_t count);
/* `values` is flat, and shares nothing. False if the path leads through something of another type. */
bool target_path_set(struct arena *arena, struct node *values, const struct assignment *assignment);
