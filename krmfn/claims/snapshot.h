/* A set of objects at one moment, with its index and with who names whom: the pairs of claims and volumes,
 * and the claims that workloads mount. The input, --with and a dump are each one. It never changes once it is
 * made.
 *
 * A dump is a cache. What it holds was true a moment ago; what it lacks may exist all the same. */
#pragma once

#include "base/dict.h"
#include "kube/index.h"
#include "source/input.h"

struct snapshot {
    struct arena *arena;
    struct index index;            /* its `all` has every object, also the second of one identity */
    struct objects of[KIND_COUNT]; /* by kind, each named object once */
    struct table referrers, claims_by_uid;
    const struct object *default_class; /* NULL if no StorageClass is marked so */

    /* The objects of KIND_OTHER, if the input was read with `reads_all`. Each has a namespace, even if its
     * kind has none. */
    struct objects others;
    struct dict others_by_name;
    bool is_whole; /* it was read with `reads_all` */

    const struct object *first_user; /* of any kind: where a created claim goes if nothing else tells */
    struct flux_signs flux_signs;
    struct custom_mounts custom_mounts;
    struct custom_resources services;
    struct sole_namespace sole_namespace;
    const struct source *lock; /* if the dump, or a part of it, is a lock: it has no uids */
};

/* Of what has been read, to which nothing may be added afterwards. */
const struct snapshot *snapshot_of(const struct input *input);
/* Of other objects, with what `like` knows of the kinds that are not read. */
const struct snapshot *snapshot_with(const struct snapshot *like, const struct objects *objects);
/* Reports two different objects of one name: such dumps are of different clusters or times. */
bool snapshot_is_consistent(const struct snapshot *snapshot, struct findings *findings);

bool snapshot_has(const struct snapshot *snapshot, enum kind kind);
/* NULL if there is none, or more than one. */
const struct object *snapshot_find(const struct snapshot *snapshot, enum kind kind, struct str namespace,
                                   struct str name);
/* The first of `others` with this kind, namespace and name, or NULL. */
const struct object *snapshot_other(const struct snapshot *snapshot, struct str kind, struct str namespace,
                                    struct str name);
const struct object *snapshot_claim_with_uid(const struct snapshot *snapshot, struct str uid);
/* "; the closest is NAME", among the objects of a kind, with its namespace if it has one. */
const char *snapshot_hint(const struct snapshot *snapshot, enum kind kind, struct str wanted);

/* The objects of a kind that name `target`: a claim's volumes (by claimRef) and workloads (by a pod volume),
 * or a volume's claims (by volumeName). */
struct objects snapshot_referrers(const struct snapshot *snapshot, enum kind kind,
                                  const struct object *target);
/* The PV in a claim's volumeName, or NULL. */
const struct object *snapshot_volume_of(const struct snapshot *snapshot, const struct object *claim);

/* Whether both are Bound, and to each other. Either may be NULL. */
bool objects_are_bound(const struct object *claim, const struct object *volume);
bool volume_names_claim(const struct object *volume, const struct object *claim);
