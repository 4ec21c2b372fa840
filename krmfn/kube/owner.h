/* What applies an object: a Flux Kustomization, a HelmRelease or an Argo CD Application, or, for a plain
 * stream, the program that --by names. */
#pragma once

#include "base/finding.h"

/* The first five are the choices of the policy's appliedBy, in their order. appliers/ says what each does. */
enum applier {
    APPLIER_HELM,
    APPLIER_HELM3,
    APPLIER_FLUX,
    APPLIER_ARGOCD,
    APPLIER_KUBECTL,
    APPLIER_RESOURCE_SET,
    APPLIER_APPLICATION_SET,
    APPLIER_UNKNOWN
};

struct owner {
    enum applier applier;
    struct subject id;          /* empty for a plain stream */
    struct place place;         /* where it is written */
    const struct owner *parent; /* what applies it in turn, or NULL */
    const struct node *root;    /* its manifest as its parent applies it, or NULL */
    bool is_server_side;
    bool is_suspended; /* it applies nothing until it is resumed, and deleting it deletes nothing */
    bool forces;       /* it deletes an object whose change is rejected */
    bool prunes;       /* it deletes what leaves the manifests */
    bool uninstalls;   /* its objects are deleted with it */
    bool orphans;      /* what its objects own is not deleted with them */
    /* Of a HelmRelease. When one of these changes, the release is uninstalled and installed anew. */
    struct str release, release_namespace, storage_namespace;
};
