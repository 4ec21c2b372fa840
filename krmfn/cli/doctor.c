#include "doctor/doctor.h"

#include "cli/commands.h"
#include "doctor/overview.h"
#include "doctor/script.h"
#include "harvest/lock.h"

static bool doctor(struct run *run)
{
    const struct options *options = &run->options;
    struct doctor doctor = {&run->arena, &run->findings, run_read_dump(run, DOCTOR_DUMP)};
    struct buf text = {0};
    if (!doctor.dump ||
        lock_refuse(&run->findings, doctor.dump, "uids, and shows the cluster as it once was", DOCTOR_DUMP))
        return false;
    for (size_t i = 0; i < options->rebinds.len; i++)
        doctor_ask_rebind(&doctor, options->rebinds.at[i]);
    for (size_t i = 0; i < options->gone_nodes.len; i++)
        doctor_ask_node_gone(&doctor, options->gone_nodes.at[i]);
    if (findings_are_fatal(&run->findings))
        return false;
    doctor_examine(&doctor);
    if (options->script && !doctor.has_unmet_request)
        script_write(&text, &doctor);
    else if (!options->script && !options->quiet &&
             (!options->format || strcmp(options->format, "text") == 0))
        overview_write(&text, &doctor);
    if (!doctor.has_unmet_request)
        script_add_to_remedies(&doctor);
    run_settle(run);
    if (!findings_are_fatal(&run->findings))
        return run_print(run, &text);
    buf_free(&text);
    return false;
}

const struct command command_doctor = {
    .name = "doctor",
    .arguments = "[PATH...]",
    .summary = "diagnose a dump of a cluster, and print guarded repairs",
    .description = "Reads the output of " DOCTOR_DUMP
                   ", and lists the claims and volumes. For each fault, it says what happened, whether data "
                   "is at risk, and how to repair it. It never touches the cluster. A repair fails if its "
                   "object has changed since the dump, and no repair deletes a volume or its data.",
    .example = DOCTOR_DUMP " | claimpin doctor --script > repair.sh",
    .fails_when = "something is broken, or --rebind or --node-gone matches nothing",
    .groups = GROUP_FINDINGS | GROUP_FILE | GROUP_DOCTOR,
    .reports_on_stdout = true,
    .run = doctor,
};
