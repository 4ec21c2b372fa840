/* Flux turns a variable that is not set into nothing, and "${APP}-data" into a name that no claim has. So a
 * value that claimpin does not know is rendered as a mark, and whatever depends on a mark is not examined. */
#pragma once

#include "repo/task.h"

/* Valid in a name and as plain YAML. `name` is a variable's, or empty for a value from valuesFrom. */
struct str unknown_mark(struct arena *arena, struct str name);
/* The text before its first unknown value: all of it, if there is none. */
struct str unknown_known_start(struct str text);
/* Fails if anything below `node` is unknown. `what` names it, for the reason. */
bool unknown_check(struct task *task, const struct node *node, const char *what);
/* The same for the fields of a map, but for those in `except`, which ends in NULL. */
bool unknown_check_fields(struct task *task, const struct node *map, const char *const *except);
/* Whether a chart's value of this name tends to decide if objects exist, and so leaves no mark behind. */
bool unknown_is_switch(struct str key);
/* Fails if one of those is unknown among a chart's values. */
void unknown_check_switches(struct task *task, const struct node *values);
/* A value such as `type: pvc` picks among a chart's objects. If it is unknown and `output` does not show it,
 * the unit is examined in part. */
void unknown_check_choices(struct task *task, const struct node *values, struct str output);

/* Drops the objects whose storage depends on what is unknown. The unit is then examined in part. */
void unknown_drop_objects(struct task *task);
