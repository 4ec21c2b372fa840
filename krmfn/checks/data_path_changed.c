/* A container that gets another subPath or data folder finds an empty folder on its old claim. */
#include "checks/changes.h"
#include "checks/programs/events.h"

static void check_change(const struct check_context *context, const struct change *change)
{
    for (size_t i = 0; i < change->relocations.len; i++) {
        const struct relocation *relocation = &change->relocations.at[i];
        struct place place = change->place;
        if (relocation->type != ONTO_OTHER_FOLDER)
            continue;
        struct place mount = object_place_at(relocation->successor->next, relocation->after.node);
        place.source = mount.source;
        place.offset = mount.offset;
        check_report(context, loss_severity(change, WARNING), place, "shows another folder: %s",
                     describe_relocation(context->arena, relocation))
            ->remedy = or_discard(context, change, context->rule->remedy);
    }
    for (size_t i = 0; i < change->shifts.len; i++)
        check_report(context, NOTICE, change->place, "some of its files are no longer where they were: %s",
                     describe_relocation(context->arena, &change->shifts.at[i]))
            ->remedy = "Check that the program looks for its files where they are now.";
    check_data_events(context, change, DATA_IN_OTHER_FOLDER);
}

const struct check check_data_path_changed = {
    .rule =
        {.id = "data-path-changed",
         .summary = "A container sees another folder of its claim",
         .explanation =
             "The subPath of a mount changes, the program's data folder comes to be another folder of the "
             "claim, or a workload leaves a hostPath or nfs volume that it could write to. The data folder "
             "moves with PGDATA or its like, with a variable that ends in DATA_DIR, with the mount, or with "
             "the image. The files are still on the volume, but the container no longer finds them, and may "
             "start as if it were new. It is a notice when one of several subPaths goes, a mount narrows to "
             "one of its folders, a mountPath moves up or down a folder, or an init container moves files.",
         .remedy = "Keep the old subPath and data folder, or move the files inside the volume while the "
                   "workload is stopped."},
    .on_change = check_change,
};
