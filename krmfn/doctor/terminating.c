/* A deleted claim stays Bound, and looks well, for as long as a pod uses it. Its data goes with that pod. */
#include "doctor/rules.h"
#include "doctor/wanted_volume.h"

const struct rule rule_claim_terminating = {
    .id = "claim-terminating",
    .summary = "A claim has been deleted, and only a finalizer still holds it",
    .explanation = "A deletion cannot be taken back. The claim goes as soon as no pod uses it, and with the "
                   "reclaim policy Delete its volume is then wiped. No new pod can start on it.",
    .remedy = "Keep its pods running until the PV has the reclaim policy Retain; claimpin doctor --script "
              "sets it. Then stop them, and once the claim is gone apply it again with this volumeName and "
              "run claimpin doctor.",
};

const struct rule rule_volume_terminating = {
    .id = "volume-terminating",
    .summary = "A Bound volume has been deleted, and only a finalizer still holds it",
    .explanation = "It works for as long as its claim exists. Then the PV goes, and with it the only record "
                   "of which disk has the data.",
    .remedy =
        "Save its manifest with claimpin harvest --volumes-only, and give it the reclaim policy Retain.",
};

static const char *holder(struct doctor *doctor, const struct object *claim)
{
    struct objects pods = snapshot_referrers(doctor->dump, KIND_POD, claim);
    for (size_t i = 0; i < pods.len; i++)
        if (TEXT_AT(pods.at[i]->root, "spec", "nodeName").len)
            return str_format(doctor->arena, "the pod %.*s does", SV(pods.at[i]->id.name)).ptr;
    return "its last pod does";
}

static void report_claim(struct doctor *doctor, const struct object *claim, const struct object *volume)
{
    const char *when = holder(doctor, claim);
    if (!volume) {
        doctor_fault(doctor, &rule_claim_terminating, claim,
                     "has been deleted, and goes when %s. The data may be at risk: its volume %.*s is not in "
                     "the dump",
                     when, SV(claim_volume_name(claim)))
            ->remedy = "Keep its pods running, and look again: " DOCTOR_DUMP;
    } else if (volume_is_reclaimed(volume->root)) {
        struct finding *fault = doctor_fault(
            doctor, &rule_claim_terminating, claim,
            "has been deleted, and goes when %s. The data is at risk: with the reclaim policy %.*s, %.*s is "
            "then wiped",
            when, SV(TEXT_AT(volume->root, "spec", "persistentVolumeReclaimPolicy")), SV(volume->id.name));
        fault->remedy = "Keep its pods running. First set Retain, then take a new dump for the next step.";
        repair_patch(doctor_repair(doctor, fault, NULL), volume);
    } else {
        findings_add(doctor->findings, &rule_claim_terminating, WARNING, object_place(claim),
                     "has been deleted, and goes when %s. The data is not at risk: %.*s has the reclaim "
                     "policy Retain",
                     when, SV(volume->id.name))
            ->remedy =
            str_format(doctor->arena,
                       "To go on using the data, stop its pods. Once the claim is gone, apply it again with "
                       "volumeName: %.*s, and run claimpin doctor.",
                       SV(volume->id.name))
                .ptr;
    }
}

void terminating_examine(struct doctor *doctor)
{
    const struct objects *claims = &doctor->dump->of[KIND_CLAIM];
    for (size_t i = 0; i < claims->len; i++) {
        const struct object *claim = claims->at[i];
        const struct object *volume = snapshot_volume_of(doctor->dump, claim);
        /* A pair that is not bound has a fault of its own, whose repair sets Retain too. */
        if (!(volume ? objects_are_bound(claim, volume) : object_is(claim, "Bound")) ||
            claim_is_ephemeral(claim))
            continue;
        if (object_is_terminating(claim))
            report_claim(doctor, claim, volume);
        if (volume && object_is_terminating(volume))
            findings_add(doctor->findings, &rule_volume_terminating, WARNING, object_place(volume),
                         "has been deleted, and goes when %s does", object_path(doctor->arena, claim));
    }
}
