/* PostgreSQL 17 refuses the files of 16, however well their claim is kept. */
#include "checks/programs/events.h"

static void check_change(const struct check_context *context, const struct change *change)
{
    check_data_events(context, change, DATA_OF_OTHER_VERSION);
}

const struct check check_data_unreadable = {
    .rule = {.id = "data-unreadable",
             .summary = "The new image cannot use the files that the old one wrote",
             .explanation = "The claim stays, but the new version of the program, or another program, "
                            "refuses its files. claimpin "
                            "knows this only of the programs in its catalog, which claimpin explain "
                            "--markdown programs lists. It is a notice "
                            "when the step works after a preparation, or when an init container, the image "
                            "or the operator upgrades the files.",
             .remedy = "Keep the old image, or migrate the files first. Then waive the finding for this one "
                       "change, with the annotation claimpin.dev/ignore: data-unreadable on the workload or "
                       "the claim. Waive it also to revert an upgrade whose image never started."},
    .on_change = check_change,
};
