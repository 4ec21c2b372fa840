#include "checks/programs/events.h"

#include "checks/changes.h"
#include "kube/overlay.h"

extern const struct check check_data_unreadable, check_data_path_changed;

/* The annotation counts on the workload and on the claim. */
static struct place place_of(const struct check_context *context, const struct data_event *event)
{
    struct place place = event->place;
    if (!event->claim || !event->claim->id.waived.len)
        return place;
    struct subject *subject = arena_copy(context->arena, place.subject, sizeof *subject);
    subject->waived =
        str_format(context->arena, "%.*s,%.*s", SV(event->claim->id.waived), SV(subject->waived));
    place.subject = subject;
    return place;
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
                      "%s Once the files suit the new pod, annotate the %.*s with " CLAIMPIN_IGNORE
                      ": %s for this one change.",
                      event->remedy, SV(event->place.subject->kind), context->rule->id)
        .ptr;
}

void check_data_events(const struct check_context *context, const struct change *change,
                       enum data_topic topic)
{
    for (const struct data_event *event = change->data_events; event; event = event->next)
        if (event->topic == topic)
            check_report(context, severity_of(event), place_of(context, event), "%s", event->message)
                ->remedy = remedy_of(context, event);
}

void check_carried_data(const struct check_context *context, const struct change *change)
{
    for (const struct data_event *event = change->data_events; event; event = event->next) {
        if ((event->topic != DATA_OF_OTHER_VERSION && event->topic != DATA_IN_OTHER_FOLDER) ||
            severity_of(event) != WARNING)
            continue;
        struct check_context own = *context;
        own.rule = event->topic == DATA_OF_OTHER_VERSION ? &check_data_unreadable.rule
                                                         : &check_data_path_changed.rule;
        struct place place = place_of(context, event);
        /* No error can be waived, so a waived event stays the warning that plan gives. */
        bool is_waived = str_has_field(context->policy->ignore, str_of(own.rule->id)) ||
                         str_has_field(place.subject->waived, str_of(own.rule->id));
        check_report(is_waived ? &own : context, is_waived ? WARNING : ERROR, place,
                     "would start without its data: %s", event->message)
            ->remedy = remedy_of(&own, event);
    }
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
