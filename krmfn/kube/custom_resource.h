/* The little that is kept of objects whose kinds claimpin does not read. */
#pragma once

#include "kube/object.h"

/* A claim that such an object mounts. */
struct custom_mount {
    struct str namespace, claim;
    struct str kind, name; /* of what mounts it */
};

struct custom_mounts {
    struct custom_mount *at;
    size_t len, cap;
};

/* A kind of custom resource whose controller makes claims. */
struct claim_maker {
    const char *group, *kind;
    const char *const *field; /* under spec: without it, the data is kept on no claim */
    const char *label;        /* has the resource's name on its claims; NULL if only ownerReferences tell */
    bool leaves_claims;       /* it is known to delete only those that have an ownerReference */
    bool is_applier;          /* it stands for other manifests, which may hold claims */
    bool is_followed;         /* --repo renders those */
};

/* A Service, or a maker of claims. */
struct custom_resource {
    struct subject id;
    const struct source *source;
    size_t offset;
    const struct owner *owner;
    const struct node *selector; /* a Service's labels; NULL for a maker of claims */
    const struct claim_maker *maker;
    const struct node *outline; /* of a maker: a root with its labels and annotations */
};

struct custom_resources {
    struct custom_resource *at;
    size_t len, cap;
};

/* NULL unless a controller is known to make claims for this object. */
const struct claim_maker *custom_resource_makes_claims(const struct node *root);
