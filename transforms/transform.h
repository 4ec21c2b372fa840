/* A rule that edits. It reads the analysis and records edits there; it does no I/O and calls no other
 * transform. Adding one is a file here, a line in registry.c and three folders in tests/golden. */
#pragma once

#include "edit/edit.h"
#include "edit/mounts.h"
#include "edit/refusals.h"
#include "kube/names.h"
#include "yaml/value.h"

/* The hooks are optional. They see objects that cannot be edited too, to say why. */
struct transform {
    const struct rule
        *rule;        /* its id tags its edits; it is that of a check if it mends what that one finds */
    rule_list raises; /* the findings that it defines, if any */
    void (*on_claim)(struct analysis *analysis, struct claim *claim);
    void (*on_volume)(struct analysis *analysis, struct volume *volume);
    void (*on_pair)(struct analysis *analysis, struct pair *pair);
    void (*on_workload)(struct analysis *analysis, struct workload *workload);
    void (*on_namespace)(struct analysis *analysis, struct namespace_state *namespace);
    /* One of the input's `others`. edit_state_of gives its state. */
    void (*on_resource)(struct analysis *analysis, const struct object *resource);
};

/* In the order that they run, ending in NULL. */
extern const struct transform *const transforms[];

void transforms_run(struct analysis *analysis);

/* Every notice about an edit that a cluster may reject ends its remedy with this. */
#define FORCE_CAVEAT " Under Flux's force, a rejected change deletes the claim."
