/* A ResourceSet of the Flux Operator. It applies as a Kustomization does, and reads markers of its own. */
#include "appliers/parts.h"

#define PREFIX "fluxcd.controlplane.io/"

static bool is_marked(const struct object *object, enum removal removal)
{
    (void)removal;
    return has_marker(object, PREFIX "prune", "disabled");
}

static const char *force_marker(const struct object *object)
{
    return has_marker(object, PREFIX "force", "enabled") ? PREFIX "force" : NULL;
}

static struct subject marks(const struct object *live)
{
    return (struct subject){.namespace = label_text(live, "resourceset." PREFIX "namespace"),
                            .name = label_text(live, "resourceset." PREFIX "name")};
}

const struct applier_rules resource_set_rules = {
    .name = "the Flux Operator",
    .marker_key = PREFIX "prune",
    .keep_marker = PREFIX "prune: disabled",
    .full_marker = PREFIX "prune: disabled",
    .field_manager = "flux-operator",
    .is_server_side = true,
    .prunes = true,
    .applies_sets_first = true,
    .is_marked = is_marked,
    .force_marker = force_marker,
    .marks = marks,
};
