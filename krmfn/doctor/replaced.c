/* A claim that was made again gets a new, empty volume, and everything is Bound and Running. The data lies on
 * a volume that still names the claim. Going back deletes the claim, so it takes the user's word. */
#include "doctor/rules.h"
#include "doctor/wanted_volume.h"

const struct rule rule_volume_replaced = {
    .id = "volume-replaced",
    .summary = "A claim is bound to a new volume, while an earlier one still names it",
    .explanation = "The claim was deleted and made again, or on a rebuilt cluster it came before its PV, and "
                   "a provisioner gave it an empty volume. The app runs, but without its old data.",
    .remedy = "To go back, stop the claim's pods and run claimpin doctor --script --rebind "
              "PV=NAMESPACE/CLAIM. If the new volume is the right one, delete the old PV when you no longer "
              "need its data.",
};

const struct object *replaced_claim(const struct snapshot *dump, const struct object *volume)
{
    struct str namespace = volume_ref(volume, "namespace");
    const struct object *claim =
        namespace.len ? snapshot_find(dump, KIND_CLAIM, namespace, volume_ref(volume, "name")) : NULL;
    if (!claim || !object_is(claim, "Bound") || !claim_volume_name(claim).len ||
        str_equal(claim_volume_name(claim), volume->id.name))
        return NULL;
    return volume_is_released(volume) || object_is(volume, "Available") ? claim : NULL;
}

/* Why no repair can be written, or NULL. */
static const char *obstacle(const struct wanted_volume *wanted, const struct object *current)
{
    const char *misfit = wanted_misfit(wanted, LINK_CLAIM_REF);
    if (misfit)
        return str_format(wanted->arena, "The claim does not fit this volume: %s.", misfit).ptr;
    if (object_is_terminating(wanted->volume))
        return "This PV is being deleted. Create it again, for the same disk.";
    if (doctor_note(wanted->doctor, wanted->claim)->fault)
        return "The claim has a fault of its own. Look again once that is settled: " DOCTOR_DUMP;
    if (!objects_are_bound(wanted->claim, current) || !repair_can_delete(wanted->claim))
        return "The repair needs the claim's uid and its present volume. Look again: " DOCTOR_DUMP;
    return NULL;
}

/* The volume is reserved before the claim goes, so no provisioner is asked when the claim is made again. */
static void go_back(const struct wanted_volume *wanted, const struct object *current, struct finding *finding)
{
    struct repair *repair = doctor_repair(wanted->doctor, finding, NULL);
    finding->remedy = "Set Retain on both volumes, reserve the old one and delete the claim. Once its pods "
                      "have stopped and it is gone, apply it again, or let its StatefulSet make it.";
    doctor_note(wanted->doctor, wanted->claim)->fault = finding->rule;
    repair_patch(repair, current);
    repair_patch(repair, wanted->volume);
    repair_set(repair, "/spec/claimRef", wanted_reference(wanted, STR("")));
    repair_delete(repair, wanted->claim);
}

void replaced_examine(struct doctor *doctor, const struct object *volume, const struct object *claim)
{
    struct wanted_volume wanted = {doctor, doctor->arena, claim, volume};
    const struct object *current = snapshot_volume_of(doctor->dump, claim);
    bool is_asked = doctor_note(doctor, volume)->rebind;
    bool is_wiped = volume_is_released(volume) && volume_is_reclaimed(volume->root);
    const char *why_not = obstacle(&wanted, current);
    struct finding *finding = findings_add(
        doctor->findings, &rule_volume_replaced, is_asked || is_wiped ? ERROR : WARNING, object_place(volume),
        "is %.*s and %s %s, but that claim is bound to %.*s and does not see this data. %s",
        SV(object_phase(volume)), volume_is_released(volume) ? "was used by" : "reserved for",
        object_path(doctor->arena, claim), SV(claim_volume_name(claim)), wanted_risk(&wanted));
    doctor_note(doctor, volume)->fault = &rule_volume_replaced;
    if (is_asked && !why_not) {
        go_back(&wanted, current, finding);
    } else if (is_wiped && !is_asked) {
        finding->remedy = "First set Retain, then take a new dump for the next step.";
        repair_patch(doctor_repair(doctor, finding, NULL), volume);
    } else if (why_not) {
        finding->remedy = why_not;
        doctor->has_unmet_request |= is_asked;
    } else {
        finding->remedy = str_format(doctor->arena,
                                     "To go back to it, stop the claim's pods and add --script --rebind "
                                     "%.*s=%s. If its data is not needed, delete this PV.",
                                     SV(volume->id.name), object_path(doctor->arena, claim))
                              .ptr;
    }
}
