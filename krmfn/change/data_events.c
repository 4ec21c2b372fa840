#include "change/data_steps.h"

static bool keeps_files(const struct object *workload)
{
    for (size_t i = 0; i < node_items(workload->volumes); i++) {
        const struct node *volume = node_item(workload->volumes, i);
        if (pod_volume_claim(volume).len || NODE_AT(volume, "hostPath") || NODE_AT(volume, "nfs"))
            return true;
    }
    return node_items(workload->templates);
}

void changes_follow_data(struct comparison *comparison)
{
    struct arena scratch = {0};
    const struct texts drivers = data_drivers_without_group(&scratch, &comparison->sides);
    arena_alloc(&scratch, 1); /* so that a rewind keeps the first block */
    const struct arena empty = scratch;
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        if (!kind_is_workload(change->kind) || kind_is_task(change->kind) || !change->old ||
            !(change->next || change_leaves(change)) || !keeps_files(change->old) ||
            (change->next && change_skipped_by(change)))
            continue;
        const struct containers *old = change_containers(&scratch, comparison, change, true);
        struct data_heirs heirs = data_heirs_of(&scratch, comparison, change, old);
        for (size_t n = 0; n < heirs.len; n++) {
            data_judge_folders(&heirs.at[n], data_judge_version(&heirs.at[n]));
            data_judge_secrets(&heirs.at[n]);
            data_judge_user(&heirs.at[n], &drivers);
        }
        if (change->successor)
            data_judge_pod_volumes(comparison, change, old);
        arena_rewind(&scratch, empty);
    }
    arena_free(&scratch);
    data_judge_resources(comparison);
}

const char *describe_data_events(struct arena *arena, const struct change *change)
{
    struct buf text = {0};
    for (const struct data_event *event = change->data_events; event; event = event->next)
        buf_printf(&text, "%s%s", text.len ? "; " : "", event->summary);
    return str_chars(buf_finish(&text, arena));
}
