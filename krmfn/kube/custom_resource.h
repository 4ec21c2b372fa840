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

/* A Service. */
struct custom_resource {
    struct subject id;
    const struct source *source;
    size_t offset;
    const struct owner *owner;
    const struct node *selector;
};

struct custom_resources {
    struct custom_resource *at;
    size_t len, cap;
};
