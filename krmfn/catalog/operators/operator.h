/* The claims that operators make for their custom resources, worked out from the resource alone.
 *
 * Nothing here reports or keeps state. Results live in the arena, and borrow from the resource. To add an
 * operator, see descriptor.h. */
#pragma once

#include "catalog/operators/descriptor.h"
#include "kube/workload.h"

/* A resource that asks for more is not examined. */
enum { OPERATOR_MAX_CLAIMS = 1000 };

/* What an event does to a claim. */
struct claim_end {
    bool is_deleted;
    const char *keep_by;    /* if deleted: the setting that would keep the claim, or NULL if there is none */
    const char *assumption; /* what the answer rests on that the resource does not show, or NULL */
    bool spares_data, races_foreground, by_operator; /* see struct deletion_rule */
};

/* The pod that mounts a claim, as far as the resource tells. */
struct made_pod {
    const struct node *labels, *annotations;
    struct str volume; /* empty if the claim is named after its volume, as a StatefulSet's is */
    bool runs;
};

struct made_claim {
    const struct object *resource;
    const struct claim_part *part; /* has `smaller` and `other_class` */
    /* The PersistentVolumeClaim as the operator requests it, with the resource's namespace, place and owner.
     * Its nodes have no spans. */
    const struct object *claim;
    const struct node *written; /* the part of the resource that asks for it: for object_place_at */

    bool is_pattern;   /* the name has a * for what only the cluster knows; replicas may then share a name */
    struct str series; /* the same for all replicas of one part, in every version of the resource: "wal" */
    struct str key;    /* the series and the ordinal: "wal/2" */
    size_t ordinal;
    size_t index, replicas; /* its place in the series, of how many are asked for; or REPLICAS_UNKNOWN */
    struct str group;       /* see struct claim_part */
    struct str glob; /* the names of the series: # stands for a number, and * for a word without a hyphen */

    struct made_pod pod;

    struct claim_end with_resource; /* the resource is deleted */
    struct claim_end on_scale_down; /* the series stays, with fewer replicas */
    struct claim_end on_removal;    /* the series leaves the resource, or gets other names */
    const char *removal_refused;    /* why the operator's webhook rejects that removal, or NULL */
    const char *flaw;               /* why the claim cannot serve as it is written, or NULL */
};

struct made_claims {
    const struct operator_kind *kind; /* NULL if the catalog does not know the resource */
    struct made_claim *at;
    size_t len, cap;
    const char *doubt; /* why there may be claims of other series than these, or NULL */
};

/* NULL unless the catalog knows this kind. It allocates nothing. */
const struct operator_kind *operator_kind_of(struct str api_version, struct str kind);
/* A series with no replicas, or with a variable for their number, still gives its first claim.
 */
struct made_claims operator_claims(struct arena *arena, const struct object *resource);
/* Whether the series of `made` can have a claim of this name. */
bool operator_names(const struct made_claim *made, struct str name);
/* Whether a claim of a dump is one of the series of `made`. The caller compares the namespaces. */
bool operator_made(const struct made_claim *made, const struct object *live);
