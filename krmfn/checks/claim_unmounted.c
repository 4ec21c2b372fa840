/* Without a mount, the data goes to the container's own disk and is lost at the next restart. */
#include "catalog/operators/operator.h"
#include "checks/check.h"
#include "kube/overlay.h"
#include "kube/pod.h"

/* A patch that adds a volume may name its container, but has no image. A task may have a claim only to make
 * it bind. */
static bool is_complete(const struct object *workload)
{
    return !kind_is_task(workload->kind) &&
           NODE_AT(node_item(NODE_AT(pod_spec(workload), "containers"), 0), "image");
}

/* A claim that the pod has twice is left to claim-mounted-twice. */
static void check_pod_volumes(const struct check_context *context, struct arena *scratch,
                              const struct object *workload, const struct container_mounts *mounts)
{
    struct texts mounted = {0};
    for (size_t i = 0; i < mounts->len; i++) {
        const struct container_mount *mount = &mounts->at[i];
        if (text_is_unknown(mount->volume))
            return;
        texts_add(scratch, &mounted,
                  mount->template == NOT_FOUND
                      ? pod_mount_claim(workload, mount)
                      : stateful_set_claim_name(scratch, workload,
                                                node_item(workload->templates, mount->template),
                                                stateful_set_first_ordinal(workload)));
    }
    for (size_t i = 0; i < node_items(workload->volumes); i++) {
        const struct node *volume = node_item(workload->volumes, i);
        struct str name = TEXT_AT(volume, "name");
        struct str claim = pod_volume_claim(volume);
        if (!claim.len || texts_have(&mounted, claim) || text_is_unknown(name) ||
            workload_find_template(workload, name) != NOT_FOUND)
            continue;
        struct finding *finding =
            check_report(context, WARNING, object_place_at(workload, volume),
                         "no container mounts its volume %.*s, the claim %.*s", SV(name), SV(claim));
        finding->remedy = "Add a volumeMount with the volume's name, after copying the data out of the pod, "
                          "or remove the volume.";
        finding->stage = STAGE_AS_IT_STANDS;
    }
}

static void check_workload(const struct check_context *context, const struct workload *workload)
{
    const struct object *object = workload->state.object;
    bool reads_volumes = context->analysis->scene.input->is_whole && node_items(object->volumes);
    /* A patch has no containers of its own, and one in an overlay may add the mount. */
    if (!(reads_volumes || node_items(object->templates)) ||
        !node_items(NODE_AT(pod_spec(object), "containers")) ||
        overlay_patching(object, "/spec/template/spec/containers", str_of(NULL)))
        return;
    struct arena scratch = {0};
    struct container_mounts mounts = pod_mounts(&scratch, object);
    struct texts mounted = {0};
    for (size_t i = 0; i < mounts.len; i++)
        texts_add(&scratch, &mounted, mounts.at[i].volume);
    for (size_t i = 0; i < node_items(object->templates); i++) {
        const struct node *template = node_item(object->templates, i);
        struct str name = template_name(template);
        if (name.len && !texts_have(&mounted, name) && !text_is_unknown(name) &&
            !workload_template_move(workload, i))
            check_report(context, WARNING, object_place_at(object, template),
                         "no container mounts its claim template %.*s", SV(name));
    }
    if (reads_volumes && is_complete(object))
        check_pod_volumes(context, &scratch, object, &mounts);
    arena_free(&scratch);
}

static void check_series(const struct check_context *context, const struct made_claim *series)
{
    if (series->flaw)
        check_report(context, WARNING, object_place_at(series->resource, series->written), "%s", series->flaw)
            ->remedy = "Copy the data out of the pods. Then give the template the name that the operator "
                       "mounts, or add a volumeMount with the template's name.";
}

const struct check check_claim_unmounted = {
    .rule = {.id = "claim-unmounted",
             .summary = "No container mounts a claim or a claim template",
             .explanation =
                 "The claims are made and bound, and stay empty. The data goes to the container's own "
                 "disk, or to another volume, and may be gone at the next restart.",
             .remedy =
                 "Add a volumeMount with the template's name, after copying the data out of the pod, or "
                 "remove the template."},
    .on_workload = check_workload,
    .on_series = check_series,
};
