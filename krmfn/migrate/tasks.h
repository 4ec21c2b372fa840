/* What the parts of a migration share: refusals, guards and the steps that every change needs. */
#pragma once

#include "migrate/migration.h"

/* An error, after which no script is written. */
struct finding *task_refuse(struct migration *migration, const struct rule *rule, const struct change *change,
                            const char *format, ...) PRINTF(4, 5);
/* Whether the dump tells enough of the object to touch this one and no other. If not, it refuses. */
bool task_can_name(struct migration *migration, const struct change *change, const struct object *object);
bool task_names_are_valid(struct str namespace, struct str name);

/* A task that looks at the object's uid and these fields. `before` and `after` are about the fields, and may
 * be NULL. */
struct migration_task task_on(struct arena *arena, enum task_action action, const struct object *object,
                              const char *fields, const char *before, const char *after);
/* A JSON patch that tests the object's uid, which the next one extends. */
struct node *task_patch(struct arena *arena, const struct object *object);
void task_operation(struct arena *arena, struct node *patch, const char *op, const char *pointer,
                    const struct node *value);
/* DeleteOptions for this object alone. With `is_exact`, only for the version that the dump has. */
struct node *task_deletion(struct arena *arena, const struct object *object, bool is_exact);

/* Gives the volume of a Bound claim the reclaim policy Retain. NULL if it cannot, which it reports. */
const struct object *task_retain(struct migration *migration, const struct change *change,
                                 const struct object *claim);
/* Has the script check that whatever applies this object will not undo the steps while they run. */
void task_expect_pause(struct migration *migration, const struct object *object);
/* The StorageClass as it is now, else as the manifests have it; or NULL. */
const struct object *task_find_class(const struct migration *migration, struct str name);
/* Why a claim of this class cannot grow now, or NULL. */
const char *task_growth_obstacle(const struct migration *migration, struct str class);
/* Whether both are sizes, and the first is the larger. */
bool size_exceeds(struct str size, struct str other);
