/* Which new container takes over the files that an old container wrote, and what data_events.c shares with
 * the files that judge such a pair. */
#pragma once

#include "change/data_events.h"
#include "claims/program_files.h"

/* A container with one of its pod's volumes. */
struct data_user {
    const struct container *container;
    const struct containers *pod;
    const struct container_mount *mount; /* its first of that volume */
};

struct data_heir {
    const struct comparison *comparison;
    struct change *workload; /* the old one, which gets the events */
    const struct change *successor;
    const struct change *claim; /* NULL for a hostPath or nfs volume */
    const char *volume;         /* "the claim apps/db", or "the hostPath /srv/db" */
    struct data_user old, next;
};

struct data_heirs {
    struct data_heir *at;
    size_t len, cap;
};

/* The containers of a workload before or after the change. */
const struct containers *change_containers(struct arena *scratch, const struct comparison *comparison,
                                           const struct change *workload, bool is_old);
/* The claim behind a mount of that side, for a StatefulSet its first pod's. NULL for another volume. */
const struct change *change_claim_at(const struct comparison *comparison, const struct container *container,
                                     const struct container_mount *mount, bool is_old);
/* One for each old container and volume that a new container has too. They live in `scratch`. */
struct data_heirs data_heirs_of(struct arena *scratch, const struct comparison *comparison,
                                struct change *workload, const struct containers *old);
/* The first init container of the new pod that has the volume and passes the test, or NULL. */
const struct container *data_heir_helper(const struct data_heir *heir,
                                         bool (*helps)(const struct data_heir *heir,
                                                       const struct container *init));

/* Adds an event, unless the change has one with that summary. */
void data_event_add(const struct comparison *comparison, struct change *change, struct data_event event);
/* The same for the heir's workload and claim, at the field `key` of the new container. An event without a
 * summary is none. */
void data_heir_add(const struct data_heir *heir, const char *key, struct data_event event);
/* Whether a mount, which may be NULL, is of the user's volume. */
bool mount_is_on_volume_of(const struct container_mount *mount, const struct data_user *user);
