/* The API server rejects most changes to a claim or a volume, and some to a workload. */
#include "checks/changes.h"

static const char *advice_on_claim(const struct change *claim, const struct field_change *field)
{
    /* No manifest had the field: the applier replaces the claim, and what the cluster filled in goes. */
    if (field->topic == TOPIC_VOLUME_NAME && change_is_replaced(claim) &&
        !claim_volume_name(claim->applied).len)
        return "Apply without Helm's --force or Argo CD's Replace=true, or write the claim's volumeName into "
               "its manifest.";
    if (field->topic == TOPIC_VOLUME_NAME)
        return "Keep volumeName in the manifest: once it has been applied, it must stay. --carry-over keeps "
               "it.";
    if (path_ends_in(&field->path, "storageClassName"))
        return "Keep the old class, as --carry-over does. To change it, add a claim of a new name and copy "
               "the data; claimpin plan --live --script tells how.";
    return "Keep the old value, as --carry-over does. For the new one, claimpin plan --live --script makes "
           "the claim anew on the same volume.";
}

static const char *advice(const struct check_context *context, const struct change *change,
                          const struct field_change *field)
{
    (void)context;
    switch (field->topic) {
    case TOPIC_VOLUME_NAME:
        return node_text(field->new).len ? NULL : advice_on_claim(change, field);
    case TOPIC_TERMS:
        return advice_on_claim(change, field);
    case TOPIC_VOLUME:
        return "Keep the old value, as --carry-over does. Another source or node needs a PV of a new name, "
               "and a new claim on it.";
    case TOPIC_CLASS:
        return "Keep the old value, or give the class a new name. Or delete the StorageClass before the "
               "apply: its "
               "volumes stay as they are.";
    case TOPIC_LABEL:
        return "Correct the label. A chart's version needs `replace \"+\" \"_\"` to be one.";
    case TOPIC_SELECTOR:
    case TOPIC_SET:
        if (change->kind == KIND_STATEFUL_SET)
            return "Keep the old value, as --carry-over does, or replace the StatefulSet and keep its "
                   "claims: claimpin plan --live --script prints the steps.";
        return "Keep the old selector, as --carry-over does, or delete the workload first; its claims stay.";
    default:
        return NULL;
    }
}

/* Manifests that are only passed on are not held back for it: the apply fails, and nothing is lost. */
static void check_change(const struct check_context *context, const struct change *change)
{
    check_rejections(context, change, context->comparison->sides.only_updates ? WARNING : ERROR, advice);
    check_operated_edit(context, change, false);
}

static void check_pair(const struct check_context *context, const struct pair *pair)
{
    if (pair->selector_is_fixed)
        check_report(context, WARNING, object_place(pair->claim->state.object),
                     "gets no selector, since it exists without this one, so the pin does not hold it")
            ->remedy = "Pin it with volumeName, which a claim that exists accepts.";
}

const struct check check_field_immutable = {
    .rule = {.id = "field-immutable",
             .summary = "A field of an object that exists cannot change so",
             .explanation =
                 "A claim's spec is fixed but for its size, a first class or volumeName, and its "
                 "attributes class; dropping a value that the applier set is a change too. A PV's "
                 "source, volume mode and node affinity are fixed, and so are a workload's "
                 "selector and a StatefulSet's serviceName and podManagementPolicy, and a StorageClass's "
                 "provisioner, parameters, reclaim policy and binding mode. A label that is not valid is "
                 "rejected too. It is an "
                 "error in plan, and a warning under --live in the filter and in check.",
             .remedy = "Write the value that the object has in the cluster, or use --carry-over."},
    .on_pair = check_pair,
    .on_change = check_change,
};
