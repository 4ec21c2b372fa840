/* Copies of a cluster's claims and volumes without what that cluster, or the tool that applied them, wrote.
 */
#pragma once

#include "kube/object.h"

/* `volume` is from export_volume. */
struct node *export_claim(struct findings *findings, const struct object *claim, const struct node *volume);
/* It stays reserved for the claim, by name, or if that is NULL for the one that it names. The filter takes
 * the reservation off where the pair binds without it, unless a provisioner made the volume or `needs_ref`
 * marks it. */
struct node *export_volume(struct arena *arena, const struct object *volume, const struct object *claim,
                           bool needs_ref);
