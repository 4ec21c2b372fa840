#include "source/flux_versions.h"

#include "yaml/path.h"

/* Flux 2.0 still ran on Kubernetes 1.24. These came with Flux 2.2, which needs 1.26, or later. */
static const struct {
    const char *api_version;
    const char *kind; /* NULL for any */
} late_apis[] = {
    {"helm.toolkit.fluxcd.io/v2"},
    {"helm.toolkit.fluxcd.io/v2beta2"},
    {"image.toolkit.fluxcd.io/v1"},
    {"notification.toolkit.fluxcd.io/v1beta3"},
    {"source.toolkit.fluxcd.io/v1", "Bucket"},
    {"source.toolkit.fluxcd.io/v1", "ExternalArtifact"},
    {"source.toolkit.fluxcd.io/v1", "HelmChart"},
    {"source.toolkit.fluxcd.io/v1", "HelmRepository"},
    {"source.toolkit.fluxcd.io/v1", "OCIRepository"},
    {"source.extensions.fluxcd.io/v1beta1"},
    {"fluxcd.controlplane.io/v1", "FluxInstance"},
};

void flux_signs_note(struct flux_signs *signs, const struct node *root)
{
    struct str api_version = TEXT_AT(root, "apiVersion");
    if (!str_contains(api_version, "fluxcd."))
        return;
    for (size_t i = 0; i < COUNT(late_apis); i++)
        signs->needs_1_25 |= str_is(api_version, late_apis[i].api_version) &&
                             (!late_apis[i].kind || str_is(TEXT_AT(root, "kind"), late_apis[i].kind));
    signs->has_remote_targets |= NODE_AT(root, "spec", "kubeConfig") != NULL;
}
