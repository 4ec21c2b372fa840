/* A program that runs as another user cannot write its old files. */
#include "checks/programs/events.h"

static void check_change(const struct check_context *context, const struct change *change)
{
    check_data_events(context, change, DATA_OF_OTHER_USER);
}

const struct check check_data_owner_changed = {
    .rule =
        {.id = "data-owner-changed",
         .summary = "A container runs as another user than the owner of its files",
         .explanation = "runAsUser changes. On most volumes fsGroup gives the new user access, but the "
                        "kubelet ignores fsGroup on hostPath "
                        "and nfs volumes, which provisioners such as local-path make, and under a CSIDriver "
                        "with fsGroupPolicy: None. "
                        "On other volumes it is a notice if the pod sets no fsGroup. It is a notice too if "
                        "runAsUser is new, and claimpin does not know the user of the image.",
         .remedy =
             "Keep the old runAsUser, or add an init container that runs chown -R on the volume as root."},
    .on_change = check_change,
};
