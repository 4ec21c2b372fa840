/* A volume on its way from one claim to another. */
#pragma once

#include "migrate/tasks.h"

struct transfer {
    struct migration *migration;
    struct arena *arena;
    const struct change *from, *to; /* the same for new terms */
    const struct object *volume;    /* in the dump */
    const struct object *wanted; /* the new claim, with its namespace, as its manifest or template has it */

    /* Found by transfer_fits. */
    const struct node *class, *access; /* what the PV must be given, or NULL */
    bool grows;
    const struct rule *obstacle;
    const char *why;
};

/* The claim of a manifest or a template, as whoever makes it would. */
const struct object *transfer_wanted_claim(struct arena *arena, const struct change *claim,
                                           struct str namespace);
/* Whether the volume can serve the new claim. If not, `obstacle` and `why` say so. */
bool transfer_fits(struct transfer *move);
/* The manifest to create, asking for `size` unless that is empty. NULL if only the applier can create one
 * that it will accept. */
const struct node *transfer_manifest(const struct transfer *move, struct str size);
/* The field manager to create it under, or NULL for client-side apply. */
const char *transfer_manager(const struct transfer *move);
