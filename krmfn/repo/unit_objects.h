/* Turns what a program wrote, or a plain file, into the objects of a unit. */
#pragma once

#include "repo/task.h"

/* Gives the unit the objects in a job's output. Those that kustomize built, in `folder`, are traced to
 * their files; with a NULL folder, they are put down to the unit's manifest. */
void unit_take_output(struct task *task, struct job *job, struct tree_file *folder);
/* Gives it the objects in a file, as they stand. */
void unit_take_file(struct task *task, struct tree_file *file);
/* Gives it a flat object, and puts that down to the unit's manifest. */
void unit_take_object(struct task *task, const struct node *root);

/* Whether a value of --var went into the job that made the object. It may be NULL. */
bool rendered_is_private(const struct rendered *object);
