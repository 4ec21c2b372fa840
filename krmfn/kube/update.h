/* What the API server does when a manifest is applied over an object that exists. */
#pragma once

#include "kube/object.h"
#include "yaml/path.h"

/* One object before and after. At least one of `applied` and `live` is given. */
struct update {
    enum kind kind;
    const struct node *applied; /* the manifest that was applied last */
    const struct node *live;    /* the object in a dump; it beats `applied` on values */
    const struct node *next;
    bool is_server_side;
    bool is_replacing; /* the manifest is sent whole, unmerged: Helm's force, Argo CD's Replace=true */
    unsigned minor;    /* of Kubernetes 1.x; 0 is the newest */
    /* For a claim: the StorageClass that it has, if in sight, and whether a dump lists all that exist.
     * Appliers send classes before claims, so the new manifests' class beats the dump's. */
    const struct node *storage_class;
    bool knows_classes;
};

enum field_verdict {
    FIELD_ACCEPTED,
    FIELD_UNVERIFIED, /* it depends on a fact that only the cluster has, or on a variable */
    FIELD_REJECTED,
};

/* What a field is, which decides the rule that reports it and the way forward. */
enum field_topic {
    TOPIC_SIZE,        /* a claim's request */
    TOPIC_VOLUME_NAME, /* a claim's */
    TOPIC_TERMS,       /* the rest of a claim's spec: class, access modes, volume mode, selector, source */
    TOPIC_VOLUME,      /* a PV's spec */
    TOPIC_SELECTOR,    /* a workload's */
    TOPIC_SET,         /* serviceName, podManagementPolicy and the like */
    TOPIC_TEMPLATE_SIZE,
    TOPIC_TEMPLATE_TERMS,
    TOPIC_TEMPLATE_METADATA, /* labels and annotations */
    TOPIC_TEMPLATE_LIST,     /* templates are added, removed, renamed or put in another order */
    TOPIC_STRATEGY,
    TOPIC_CLASS, /* a StorageClass's */
    TOPIC_LABEL, /* one that is not valid, on any kind */
};

/* Giving `path` in `next` the value `old`, or removing it if that is NULL, takes the change back. The
 * exceptions are TOPIC_STRATEGY, and a change where `old` and `new` are both NULL: only a dump has the value
 * that it needs. Under TOPIC_TEMPLATE_LIST the path is that of the whole list, and the templates that have a
 * namesake on the old side get their own changes too, by their index in `next`. */
struct field_change {
    struct path path;
    /* NULL if absent, which leaves the default. `old` is a copy without aliases, and `new` may be one. */
    const struct node *old, *new;
    enum field_verdict verdict;
    enum field_topic topic;
    bool grows;        /* a larger size */
    bool is_forbidden; /* rejected by admission, not as invalid: no applier's force deletes the object for it
                        */
    const char
        *why; /* of a verdict that the field alone does not explain, such as "its class cannot expand" */
};

struct field_changes {
    struct field_change *at;
    size_t len, cap;
};

/* The fields that bear on storage or cannot change, and that differ after defaulting. Other spellings of one
 * value are no change. A PV's class, capacity, access modes and reclaim policy are listed too, as accepted.
 */
struct field_changes update_compare(struct arena *arena, const struct update *update);
