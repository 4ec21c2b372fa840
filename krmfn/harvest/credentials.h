/* What harvest writes is committed, and some drivers take a password in a volume's own fields. */
#pragma once

#include "kube/object.h"

/* Puts a ${VARIABLE} in place of each password or key in `copy`, a flat copy of the object, and reports it.
 */
void credentials_replace(struct findings *findings, const struct object *object, struct node *copy);
