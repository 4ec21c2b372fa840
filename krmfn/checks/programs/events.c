#include "checks/programs/events.h"

#include "checks/changes.h"
#include "kube/overlay.h"

static const char *const rule_ids[] = {[DATA_OF_OTHER_VERSION] = "data-unreadable",
                                       [DATA_IN_OTHER_FOLDER] = "data-path-changed",
                                       [DATA_UNDER_OTHER_SECRET] = "data-secret-changed",
                                       [DATA_OF_OTHER_USER] = "data-owner-changed"};

/* The annotation counts on the workload and on the claim. */
static bool is_waived(const struct check_context *context, const struct data_event *event)
{
    struct str id = str_of(rule_ids[event->topic]);
    return str_has_field(context->policy->ignore, id) || str_has_field(event->place.subject->waived, id) ||
           (event->claim && str_has_field(event->claim->id.waived, id));
}

static enum severity severity_of(const struct data_event *event)
{
    return event->claim ? loss_severity(event->claim, event->severity) : event->severity;
}

static const char *remedy_of(const struct check_context *context, const struct data_event *event)
{
    if (severity_of(event) == NOTICE)
        return event->remedy;
    return str_format(context->arena,
                      "%s Once that is done, annotate the %.*s with " CLAIMPIN_IGNORE
                      ": %s for this one change.",
                      event->remedy, SV(event->place.subject->kind), rule_ids[event->topic])
        .ptr;
}

void check_data_events(const struct check_context *context, const struct change *change,
                       enum data_topic topic)
{
    for (const struct data_event *event = change->data_events; event; event = event->next)
        if (event->topic == topic && !is_waived(context, event))
            check_report(context, severity_of(event), event->place, "%s", event->message)->remedy =
                remedy_of(context, event);
}

void check_carried_data(const struct check_context *context, const struct change *change)
{
    for (const struct data_event *event = change->data_events; event; event = event->next)
        if ((event->topic == DATA_OF_OTHER_VERSION || event->topic == DATA_IN_OTHER_FOLDER) &&
            severity_of(event) == WARNING && !is_waived(context, event))
            check_report(context, ERROR, event->place, "would start without its data: %s", event->message)
                ->remedy = remedy_of(context, event);
}

struct containers check_containers(const struct check_context *context, struct arena *scratch,
                                   const struct workload *workload)
{
    const struct scene *scene = &context->analysis->scene;
    const struct object *object = workload->state.object;
    if (!scene->input->is_whole || kind_is_task(object->kind))
        return (struct containers){0};
    bool has_claim = node_items(object->templates) ||
                     workload_next_mount(context->analysis, workload, &(size_t){0}, &(struct mount){0});
    /* A patch in an overlay may add a mount or a variable. */
    if (!has_claim || overlay_patching(object, "/spec/template/spec/containers", str_of(NULL)))
        return (struct containers){0};
    return containers_of(scratch, object, (struct surroundings){{scene->input, scene->with, scene->live}},
                         true);
}

struct str check_claim_name(const struct container *container, const struct container_mount *mount)
{
    return str_or(pod_mount_claim(container->workload, mount), mount->volume);
}
