/* Claims and volumes that no longer find each other: which volume each claim wants, and which none does. */
#include "base/closest.h"
#include "doctor/rules.h"
#include "doctor/wanted_volume.h"
#include "kube/selector.h"

const struct rule rule_object_unseen = {
    .id = "object-unseen",
    .summary = "The dump shows only one side of a binding",
    .explanation = "A dump may cover only some namespaces, and its lists are taken one after another. A "
                   "claim that is missing from it has not been shown to be deleted.",
    .remedy = "Change nothing yet. Look again, in all namespaces: " DOCTOR_DUMP,
};

const struct rule rule_volume_idle = {
    .id = "volume-idle",
    .summary = "A volume is Released or blocked, and no claim waits for it",
    .explanation = "Its claim was deleted, or its claimRef has no name. With the reclaim policy Retain the "
                   "data stays until someone removes it; with Delete or Recycle the cluster tries to wipe a "
                   "Released volume.",
    .remedy = "To use its data again, create a claim with this volumeName and run claimpin doctor again.",
};

static void examine_without_volume(struct doctor *doctor, const struct object *claim)
{
    struct str name = claim_volume_name(claim);
    size_t volumes = doctor->dump->of[KIND_VOLUME].len;
    if (object_is(claim, "Lost"))
        doctor_fault(doctor, &rule_claim_lost, claim,
                     "is Lost, and its volume %.*s is not in the dump. The data is at risk if the disk "
                     "behind it was deleted too",
                     SV(name))
            ->remedy =
            "If kubectl get pv does not list it either, create the PV again under this name, for the same "
            "disk, with the reclaim policy Retain and a claimRef with this claim's namespace, name and uid.";
    else if (volumes && claim_is_pending(claim))
        doctor_fault(
            doctor, &rule_claim_pending, claim,
            "cannot bind: its volumeName %.*s is no volume in the dump%s. The data is not at risk", SV(name),
            doctor->findings->all.len < CLOSEST_MAX_SEARCHES ? snapshot_hint(doctor->dump, KIND_VOLUME, name)
                                                             : "");
    else if (volumes)
        findings_add(doctor->findings, &rule_object_unseen, NOTICE, object_place(claim),
                     "is Bound to %.*s, which is not in the dump", SV(name));
}

struct selection {
    struct wanted_volume wanted;
    struct objects released;
};

/* Stops at a volume that the claim can have. */
static bool select_volume(void *context, const struct object *volume)
{
    struct selection *selection = context;
    selection->wanted.volume = volume;
    if (wanted_mismatch(&selection->wanted, false))
        return false;
    if (!NODE_AT(volume->root, "spec", "claimRef"))
        return true;
    VEC_PUSH(selection->wanted.arena, selection->released, volume);
    return false;
}

static void report_unselected(struct doctor *doctor, const struct object *claim)
{
    /* The controller writes this once it has found no volume. A dump without PVs does not show as much. */
    bool is_handed_on = object_annotation(claim, "volume.kubernetes.io/storage-provisioner") ||
                        object_annotation(claim, "volume.beta.kubernetes.io/storage-provisioner");
    bool is_restored =
        NODE_AT(claim->root, "spec", "dataSource") || NODE_AT(claim->root, "spec", "dataSourceRef");
    if (is_handed_on || is_restored || snapshot_has(doctor->dump, KIND_VOLUME))
        doctor_fault(doctor, &rule_claim_pending, claim,
                     "cannot bind: no free volume in the dump fits it and matches its selector%s. The data "
                     "is not at risk",
                     claim->terms->class.len ? ", and CSI provisioners refuse a claim that has one" : "")
            ->remedy = "Unless a restore that will bring its volume is still running, create a PV with those "
                       "labels, or delete the claim and make it again without the selector.";
}

/* The Released volumes that a Pending claim's selector matches, unless it matches a free one. */
static struct objects selected_released(struct doctor *doctor, const struct object *claim)
{
    const struct node *selector = NODE_AT(claim->root, "spec", "selector");
    struct selection selection = {{doctor, doctor->arena, claim}};
    if (selector_is_empty(selector) ||
        labelled_visit(&doctor->spare_volumes, selector, select_volume, &selection))
        return (struct objects){0};
    if (!selection.released.len)
        report_unselected(doctor, claim);
    return selection.released;
}

/* A claim with no volumeName wants the volumes that name it, or else those that its selector matches. */
static void examine_unpinned(struct doctor *doctor, const struct object *claim)
{
    struct objects volumes = snapshot_referrers(doctor->dump, KIND_VOLUME, claim);
    for (size_t i = 0; i < volumes.len; i++) {
        if (!volume_is_released(volumes.at[i])) {
            volumes = (struct objects){&volumes.at[i], 1};
            break;
        }
    }
    if (!volumes.len && claim_is_pending(claim))
        volumes = selected_released(doctor, claim);
    if (!volumes.len && !claim_is_pending(claim))
        doctor_fault(doctor, &rule_claim_lost, claim,
                     "is Lost: it came marked as bound, but has no volumeName, and no volume in the dump "
                     "names it. The data is not at risk")
            ->remedy =
            "Make it again from a manifest that has the volumeName and has been through claimpin fix.";
    for (size_t i = 0; i < volumes.len; i++) {
        struct wanted_volume wanted = {doctor, doctor->arena, claim, volumes.at[i]};
        struct note *note = doctor_note(doctor, wanted.volume);
        bool waits_for_pod = claim_is_pending(claim) && !volume_ref(wanted.volume, "uid").len &&
                             !volume_is_released(wanted.volume) && !wanted_mismatch(&wanted, true);
        note->is_wanted = true;
        if (volumes.len > 1 && !note->rebind) /* each holds the data of another time */
            wanted_offer_rebind(&wanted, claim_is_pending(claim)
                                             ? wanted_report_released(&wanted)
                                             : wanted_report_lost(&wanted, wanted_risk(&wanted)));
        else if (!waits_for_pod)
            wanted_examine(&wanted);
    }
}

static void examine_claim(struct doctor *doctor, const struct object *claim)
{
    const struct rebind *rebind = doctor_note(doctor, claim)->rebind;
    if (rebind && replaced_claim(doctor->dump, rebind->volume) == claim) /* it is still tied to the new one */
        rebind = NULL;
    struct wanted_volume wanted = {doctor, doctor->arena, claim,
                                   rebind ? rebind->volume : snapshot_volume_of(doctor->dump, claim)};
    if (!str_in(object_phase(claim), KEYS("Pending", "Bound", "Lost")))
        findings_add(doctor->findings, &rule_object_unseen, NOTICE, object_place(claim),
                     "has no status, so it is not from a cluster and is not examined");
    else if (wanted.volume)
        wanted_examine(&wanted);
    else if (claim_volume_name(claim).len)
        examine_without_volume(doctor, claim);
    else if (!object_is(claim, "Bound"))
        examine_unpinned(doctor, claim);
}

static void examine_unwanted(struct doctor *doctor, const struct object *volume)
{
    const char *owner = volume_ref_path(doctor->arena, volume);
    struct wanted_volume wanted = {doctor, doctor->arena, .volume = volume};
    const struct object *claim = replaced_claim(doctor->dump, volume);
    if (claim)
        replaced_examine(doctor, volume, claim);
    else if (volume_is_released(volume))
        findings_add(doctor->findings, &rule_volume_idle, NOTICE, object_place(volume),
                     volume_is_reclaimed(volume->root) ? "is %.*s and due to be wiped; it was used by %s. %s"
                                                       : "is %.*s; it was used by %s. %s",
                     SV(object_phase(volume)), owner, wanted_risk(&wanted));
    else if (object_is(volume, "Available") && NODE_AT(volume->root, "spec", "claimRef") &&
             !volume_ref(volume, "name").len)
        findings_add(doctor->findings, &rule_volume_idle, NOTICE, object_place(volume),
                     "is Available, but no claim can bind to it: its claimRef has no name. %s",
                     wanted_risk(&wanted))
            ->remedy = "To give it to a Pending claim, add --rebind PV=NAMESPACE/CLAIM.";
    else if (object_is(volume, "Bound") && !snapshot_claim_with_uid(doctor->dump, volume_ref(volume, "uid")))
        findings_add(doctor->findings, &rule_object_unseen, NOTICE, object_place(volume),
                     "is Bound to %s, which is not in the dump; that does not show that it is gone", owner);
}

void bindings_examine(struct doctor *doctor)
{
    const struct objects *claims = &doctor->dump->of[KIND_CLAIM];
    const struct objects *volumes = &doctor->dump->of[KIND_VOLUME];
    for (size_t i = 0; i < volumes->len; i++)
        if (volume_is_released(volumes->at[i]) || !NODE_AT(volumes->at[i]->root, "spec", "claimRef"))
            labelled_add(doctor->arena, &doctor->spare_volumes, volumes->at[i]);
    for (size_t i = 0; i < claims->len; i++)
        examine_claim(doctor, claims->at[i]);
    for (size_t i = 0; i < volumes->len; i++) {
        const struct note *note = doctor_note(doctor, volumes->at[i]);
        if (!note->is_wanted ||
            (note->rebind && replaced_claim(doctor->dump, volumes->at[i]) == note->rebind->claim))
            examine_unwanted(doctor, volumes->at[i]);
    }
}
