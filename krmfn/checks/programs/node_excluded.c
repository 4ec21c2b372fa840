/* A pod that may not run on any node which reaches its volume stays Pending. */
#include "checks/check.h"
#include "kube/colocation.h"

static void check_pod(const struct check_context *context, const struct workload *workload,
                      const struct claim *claim)
{
    const struct pair *pair = claim ? claim->pair : NULL;
    const struct object *volume = !pair          ? NULL
                                  : pair->volume ? pair->volume->state.object
                                                 : pair->live_volume;
    if (!volume || !context->analysis->scene.input->is_whole || !state_is_ours(&workload->state))
        return;
    struct node_conflict conflict = pod_volume_conflict(context->arena, workload->state.object, volume->root);
    if (conflict.key.len)
        check_report(context, WARNING, object_place(workload->state.object),
                     "must run where %.*s is %.*s, but the volume %.*s of its claim %.*s needs %.*s",
                     SV(conflict.key), SV(conflict.pod_values), SV(volume->id.name),
                     SV(claim->state.object->id.name), SV(conflict.volume_values));
}

static void check_claim(const struct check_context *context, const struct claim *claim)
{
    if (claim->set)
        check_pod(context, claim->set, claim);
}

static void check_workload(const struct check_context *context, const struct workload *workload)
{
    struct mount mount;
    for (size_t at = 0; context->analysis->scene.input->is_whole &&
                        workload_next_mount(context->analysis, workload, &at, &mount);)
        check_pod(context, workload, mount.claim);
}

const struct check check_node_excluded = {
    .rule = {.id = "node-excluded",
             .summary = "A pod may not run where its volume is",
             .explanation =
                 "The pod's nodeName, nodeSelector or required node affinity rules out every node that the "
                 "volume's nodeAffinity allows. "
                 "The pod never starts, and the scheduler reports a \"volume node affinity conflict\".",
             .remedy = "Let the pod run on the volume's node, or copy the data to a volume on the node that "
                       "the pod needs."},
    .on_claim = check_claim,
    .on_workload = check_workload,
};
