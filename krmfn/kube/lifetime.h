/* What a dumped object's metadata tells of its life: who made it, and whether it is on its way out. */
#pragma once

#include "kube/object.h"

/* The entry of its ownerReferences that is marked as the controller, or NULL. */
const struct node *object_controller(const struct object *object);
/* Whether a pod made the claim for an ephemeral volume. A StatefulSet's pod may own a claim too. */
bool claim_is_ephemeral(const struct object *claim);
bool object_is_terminating(const struct object *object);
