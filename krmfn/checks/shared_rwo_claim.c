/* Only one node can attach a ReadWriteOnce volume, so pods on other nodes never start. */
#include "checks/check.h"
#include "edit/ordinals.h"
#include "edit/sharing.h"

static void check_move(const struct check_context *context, const struct workload *workload,
                       const struct move *move)
{
    struct mount mount = {move->request->claim, move->claim, move};
    struct terms terms = mount_terms(context->analysis, workload, &mount);
    struct place place = object_place(workload->state.object);
    if (workload->replicas <= 1 ||
        (move->template == NOT_FOUND && workload_can_share(context->analysis, workload, &terms)))
        return;
    if (move->template != NOT_FOUND)
        check_report(context, ERROR, place,
                     "%s several replicas, so its claim template %.*s cannot become the one claim %.*s",
                     workload->replicas == REPLICAS_UNKNOWN ? "may have" : "has", SV(move->request->volume),
                     SV(mount.name));
    else if (terms_allow_one_node(&terms) && workload->replicas == REPLICAS_UNKNOWN &&
             workload->state.object->kind != KIND_DAEMON_SET)
        check_report(context, WARNING, place,
                     "must run only one pod on the ReadWriteOnce claim %.*s, and its replicas are a variable",
                     SV(mount.name));
    else if (terms_allow_one_node(&terms))
        check_report(context, ERROR, place,
                     "runs several pods, which cannot share the ReadWriteOnce claim %.*s", SV(mount.name));
    else if (terms.access & ACCESS_UNKNOWN)
        check_report(context, WARNING, place,
                     "runs several pods on the claim %.*s, which is not in sight and must be ReadWriteMany",
                     SV(mount.name));
}

/* The pods of a Job take their turns, and a variable may well be 1. */
static bool runs_several_pods(const struct workload *workload)
{
    enum kind kind = workload->state.object->kind;
    return kind == KIND_DAEMON_SET || (kind != KIND_JOB && kind != KIND_CRON_JOB && workload->replicas > 1 &&
                                       workload->replicas != REPLICAS_UNKNOWN);
}

static void check_mount(const struct check_context *context, const struct workload *workload,
                        const struct mount *mount, const struct object *claim)
{
    const struct object *object = workload->state.object;
    const char *mode = claim->terms->access == READ_WRITE_ONCE_POD ? "ReadWriteOncePod" : "ReadWriteOnce";
    const struct workload *other = workload_competitor(context->analysis, workload, claim);
    if (!other && context->analysis->scene.input->is_whole)
        other = task_competitor(context->analysis, workload, claim);
    if (!mount->move && runs_several_pods(workload) &&
        !workload_can_share(context->analysis, workload, claim->terms))
        check_report(context, WARNING, object_place(object), "%s, which cannot share the %s claim %.*s",
                     object->kind == KIND_DAEMON_SET ? "runs pods on several nodes"
                     : workload->is_autoscaled       ? "a HorizontalPodAutoscaler allows several pods"
                                                     : "runs several pods",
                     mode, SV(mount->name));
    else if (other)
        check_report(context, WARNING, object_place(object), "shares the %s claim %.*s with %s%s", mode,
                     SV(mount->name), check_title(context, other->state.object),
                     claim->terms->access == READ_WRITE_ONCE_POD ? ""
                                                                 : ", and nothing keeps them on one node")
            ->remedy = "Give one a required podAffinity to the other on kubernetes.io/hostname, or use a "
                       "ReadWriteMany claim.";
}

/* What a StatefulSet makes under this name, or NULL. */
static const struct object *template_claim(const struct check_context *context, const struct workload *task,
                                           struct str name)
{
    struct ordinal ordinal = ordinal_find(context->analysis, task->state.object->id.namespace, name);
    if (!ordinal.is_in_range || task->state.object->kind == KIND_POD)
        return NULL;
    const struct node *template = node_item(ordinal.set->state.object->templates, ordinal.template);
    struct object *claim = object_new(context->arena, template, STR("v1"), str_of(kind_name(KIND_CLAIM)));
    claim->id.name = name;
    return claim;
}

static void check_workload(const struct check_context *context, const struct workload *workload)
{
    struct mount mount;
    for (size_t at = 0; workload_next_mount(context->analysis, workload, &at, &mount);) {
        const struct object *claim = mount_claim(context->analysis, workload, &mount);
        if (!claim && context->analysis->scene.input->is_whole && kind_is_task(workload->state.object->kind))
            claim = template_claim(context, workload, mount.name);
        if (mount.move)
            check_move(context, workload, mount.move);
        if (claim && terms_allow_one_node(claim->terms))
            check_mount(context, workload, &mount, claim);
    }
}

const struct check check_shared_rwo_claim = {
    .rule =
        {.id = "shared-rwo-claim",
         .summary = "Pods on several nodes would share one ReadWriteOnce claim",
         .explanation =
             "Only one node can attach the volume, so the other pods wait for ever with \"Multi-Attach "
             "error\". That is so for several replicas, a DaemonSet, two workloads that keep running, and a "
             "job beside one that does, "
             "unless a node name, a required affinity or a local volume puts the pods on one node. It is an "
             "error when existingClaims would put several replicas on such a claim, or those of a "
             "StatefulSet on any one claim, where they would write over each other's data.",
         .remedy = "Run one replica or use a ReadWriteMany claim. For a StatefulSet, pin each "
                   "TEMPLATE-STATEFULSET-ORDINAL claim instead."},
    .on_workload = check_workload,
};
