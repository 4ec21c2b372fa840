/* What the Flux APIs that manifests use tell of the version of the cluster that runs Flux. */
#pragma once

#include "yaml/node.h"

struct flux_signs {
    bool needs_1_25;         /* an API came with a Flux release that needs Kubernetes 1.25 or later */
    bool has_remote_targets; /* a kubeConfig sends manifests to a cluster of which that tells nothing */
};

/* Takes an object of any kind. It keeps no pointer into the tree. */
void flux_signs_note(struct flux_signs *signs, const struct node *root);
