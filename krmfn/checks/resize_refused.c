/* A claim can only grow, and only if it is Bound and its class allows it. */
#include "checks/changes.h"
#include "kube/quantity.h"

static const char *advice(const struct check_context *context, const struct change *change,
                          const struct field_change *field)
{
    (void)context;
    if (field->topic != TOPIC_SIZE)
        return NULL;
    if (field->new && !quantity_parse(node_text(field->new), &(struct quantity){0}))
        return "That is no Kubernetes quantity: write it as 10Gi or 10G.";
    if (!field->grows)
        return "A volume cannot shrink. Keep the old size, as --carry-over does, or copy the data to a "
               "smaller claim of a new name.";
    if (change->live && !object_is(change->live, "Bound"))
        return "Grow it once it is Bound. A claim that never binds holds no data, and can be deleted first.";
    return "Set allowVolumeExpansion: true on its StorageClass first, if the driver can expand. Else keep "
           "the old size, as --carry-over does.";
}

static void check_change(const struct check_context *context, const struct change *change)
{
    check_rejections(context, change, ERROR, advice);
    check_operated_edit(context, change, true);
}

const struct check check_resize_refused = {
    .rule = {.id = "resize-refused",
             .summary = "A claim cannot take this size",
             .explanation = "The API server rejects a smaller request. It rejects a larger one unless the "
                            "claim is Bound and its StorageClass has allowVolumeExpansion. An operator "
                            "rejects such a size in its resource, fails on it, or leaves its claims as they "
                            "are; claimpin explain operators tells which.",
             .remedy = "Keep the size that the claim has, or let its class expand."},
    .on_change = check_change,
};
