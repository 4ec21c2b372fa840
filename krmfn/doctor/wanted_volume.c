/* One claim and the volume that it wants: what keeps them apart, and the repair. A repair only ever points a
 * claimRef at one claim: without one, the volume and its data would go to whichever claim came first. */
#include "doctor/wanted_volume.h"

#include "doctor/rules.h"
#include "kube/binding.h"
#include "yaml/value.h"

const struct rule rule_claim_lost = {
    .id = "claim-lost",
    .summary = "A claim is Lost, or its volume's claimRef has lost its uid or name",
    .explanation = "The controller ties a claim to its volume by the uid in the PV's claimRef. An apply that "
                   "overwrites the field, or a claim exported from another cluster, breaks the tie "
                   "(ClaimMisbound, ClaimLost). New pods cannot mount the claim, but the data is untouched.",
    .remedy = "Do not delete the claim. claimpin doctor --script restores the reference; then run claimpin "
              "fix on the manifests, or the next apply breaks it again.",
};

const struct rule rule_volume_released = {
    .id = "volume-released",
    .summary = "A Pending claim wants a Released volume",
    .explanation = "The PV's claimRef still holds the uid of a claim that was deleted, so no other binds, "
                   "even under the same name. Removing the whole claimRef would offer the data to any claim.",
    .remedy = "claimpin doctor --script clears the old uid and keeps the reservation. A claim of another "
              "name gets the volume only with --rebind PV=NAMESPACE/CLAIM.",
};

const struct rule rule_claim_pending = {
    .id = "claim-pending",
    .summary = "A claim cannot bind to the volume that it names or selects",
    .explanation =
        "The volume does not exist, belongs to another claim, or differs in class, size, access "
        "modes or volume mode (VolumeMismatch). A claim with a selector waits for a PV that matches it, "
        "since CSI provisioners refuse it; a restore often leaves such a claim.",
    .remedy = "Correct the manifest of the claim or of the volume. A claim's spec cannot be changed, but a "
              "Pending one holds no data and can be made again.",
};

static bool holds_other_uid(const struct object *volume, const struct object *claim)
{
    return volume_ref(volume, "uid").len && !str_equal(volume_ref(volume, "uid"), object_uid(claim));
}

/* What is left of the claimRef does not speak against this claim. */
static bool may_name_claim(const struct object *volume, const struct object *claim)
{
    struct str name = volume_ref(volume, "name");
    return (!name.len || str_equal(name, claim->id.name)) &&
           object_may_be_in(claim, volume_ref(volume, "namespace"));
}

/* The controller would let a claim with both links take a volume of the other mode, and a block device that
 * is mounted as a file system may be formatted. */
const char *wanted_misfit(const struct wanted_volume *wanted, unsigned links)
{
    struct terms asked = *wanted->claim->terms;
    struct terms offered = *wanted->volume->terms;
    asked.has_class = true; /* the cluster has given it the default, if there is one */
    unsigned differ = binding_compare(&asked, &offered).differ;
    differ = binding_blockers(differ, links) | (differ & TERM_VOLUME_MODE);
    return differ ? binding_describe(wanted->arena, differ, &asked, &offered) : NULL;
}

const char *wanted_mismatch(const struct wanted_volume *wanted, bool has_ref)
{
    return wanted_misfit(wanted, (has_ref ? LINK_CLAIM_REF : 0U) |
                                     (claim_volume_name(wanted->claim).len ? LINK_VOLUME_NAME : 0U));
}

struct node *wanted_reference(const struct wanted_volume *wanted, struct str uid)
{
    struct arena *arena = wanted->arena;
    const struct object *claim = wanted->claim;
    struct node *ref = value_entry(arena, "apiVersion", value_string(arena, STR("v1")));
    value_put_text(arena, ref, "kind", claim->id.kind);
    value_put_text(arena, ref, "namespace",
                   str_or(claim->id.namespace, volume_ref(wanted->volume, "namespace")));
    value_put_text(arena, ref, "name", claim->id.name);
    value_put_text(arena, ref, "uid", uid);
    return ref;
}

const char *wanted_risk(const struct wanted_volume *wanted)
{
    const struct object *volume = wanted->volume;
    struct str policy = TEXT_AT(volume->root, "spec", "persistentVolumeReclaimPolicy");
    if (!NODE_AT(volume->root, "spec", "claimRef"))
        return "The data is at risk: any claim that fits can take the volume";
    if (object_is_terminating(volume))
        return "The data is at risk: the PV is being deleted";
    if (!volume_is_reclaimed(volume->root))
        return "The data is not at risk";
    return str_format(wanted->arena, "The data is at risk: with the reclaim policy %.*s %s", SV(policy),
                      volume_is_released(volume) ? "the cluster is trying to wipe it, and may have done so"
                                                 : "it goes if the volume is released")
        .ptr;
}

static void expect_old_claim_gone(const struct wanted_volume *wanted, struct repair *repair)
{
    const struct object *volume = wanted->volume;
    struct str namespace = volume_ref(volume, "namespace");
    struct str name = volume_ref(volume, "name");
    if (volume_names_claim(volume, wanted->claim)) /* while this one has the name, the old one is gone */
        return;
    if (namespace.len && !snapshot_find(wanted->doctor->dump, KIND_CLAIM, namespace, name))
        repair_expect_none(repair, PREMISE_NO_NAME, KIND_CLAIM, namespace, name);
    if (holds_other_uid(volume, wanted->claim))
        repair_expect_none(repair, PREMISE_NO_UID, KIND_CLAIM, STR(""), volume_ref(volume, "uid"));
}

/* A Pending claim needs only the reservation. One that was bound is never bound again without its uid. */
static void point_at_claim(const struct wanted_volume *wanted, struct finding *fault, const char *action)
{
    struct arena *arena = wanted->arena;
    const struct object *claim = wanted->claim;
    struct str namespace = str_or(claim->id.namespace, volume_ref(wanted->volume, "namespace"));
    const char *misfit = wanted_mismatch(wanted, true);
    if (misfit) {
        fault->remedy = str_format(arena, "First make the claim fit the volume: %s.", misfit).ptr;
        wanted->doctor->has_unmet_request |= doctor_note(wanted->doctor, wanted->claim)->rebind != NULL;
        return;
    }
    if (!namespace.len || (!claim_is_pending(claim) && !object_uid(claim).len)) {
        fault->remedy = "The repair needs the claim's namespace and uid. Look again: " DOCTOR_DUMP;
        return;
    }
    const struct node *ref = wanted_reference(wanted, claim_is_pending(claim) ? STR("") : object_uid(claim));
    struct repair *repair = doctor_repair(wanted->doctor, fault, NULL);
    fault->remedy = str_format(arena, "%s%s.", action,
                               volume_is_reclaimed(wanted->volume->root) ? ", and set Retain" : "")
                        .ptr;
    expect_old_claim_gone(wanted, repair);
    repair_patch(repair, wanted->volume);
    repair_set(repair, "/spec/claimRef", ref);
    if (claim_is_pending(claim) || claim_volume_name(claim).len) {
        repair_expect_unchanged(repair, claim);
        return;
    }
    repair_patch(repair, claim);
    repair_set(repair, "/spec/volumeName", value_string(arena, wanted->volume->id.name));
}

void wanted_offer_rebind(const struct wanted_volume *wanted, struct finding *fault)
{
    fault->remedy =
        str_format(wanted->arena, "If this claim is meant to have that data, add --rebind %.*s=%s.",
                   SV(wanted->volume->id.name), object_path(wanted->arena, wanted->claim))
            .ptr;
}

struct finding *wanted_report_released(const struct wanted_volume *wanted)
{
    const struct object *volume = wanted->volume;
    const char *owner = volume_names_claim(volume, wanted->claim) ? "an earlier claim of this name"
                                                                  : volume_ref_path(wanted->arena, volume);
    return doctor_fault(wanted->doctor, &rule_volume_released, wanted->claim,
                        "is Pending, since %.*s is %.*s and still holds the uid of %s. %s",
                        SV(volume->id.name), SV(str_or(object_phase(volume), STR("taken"))), owner,
                        wanted_risk(wanted));
}

static const char *damage(const struct wanted_volume *wanted)
{
    const struct object *volume = wanted->volume;
    if (!NODE_AT(volume->root, "spec", "claimRef"))
        return "is missing";
    if (!may_name_claim(volume, wanted->claim))
        return str_format(wanted->arena, "names %s", volume_ref_path(wanted->arena, volume)).ptr;
    if (!volume_names_claim(volume, wanted->claim))
        return volume_ref(volume, "name").len ? "has lost its namespace" : "has lost its name";
    if (!volume_ref(volume, "uid").len)
        return "has lost its uid";
    return holds_other_uid(volume, wanted->claim) ? "holds the uid of an earlier claim"
                                                  : "is whole, but the two are not bound";
}

struct finding *wanted_report_lost(const struct wanted_volume *wanted, const char *danger)
{
    return doctor_fault(wanted->doctor, &rule_claim_lost, wanted->claim,
                        "is %.*s%s, and the claimRef of %.*s %s. %s", SV(object_phase(wanted->claim)),
                        claim_volume_name(wanted->claim).len ? "" : " with no volumeName",
                        SV(wanted->volume->id.name), damage(wanted), danger);
}

/* The claim with a better title to the volume, or as good a one, as NAMESPACE/NAME; or NULL. */
static const char *other_owner(const struct wanted_volume *wanted)
{
    const struct object *volume = wanted->volume;
    const struct snapshot *dump = wanted->doctor->dump;
    const struct rebind *rebind = doctor_note(wanted->doctor, volume)->rebind;
    const struct object *holder =
        rebind ? rebind->claim : snapshot_claim_with_uid(dump, volume_ref(volume, "uid"));
    if (holder)
        return holder == wanted->claim ? NULL : object_path(wanted->arena, holder);
    if (!may_name_claim(volume, wanted->claim))
        return volume_ref_path(wanted->arena, volume);
    if (volume_names_claim(volume, wanted->claim))
        return NULL;
    struct objects claims = snapshot_referrers(dump, KIND_CLAIM, volume);
    for (size_t i = 0; i < claims.len; i++)
        if (claims.at[i] != wanted->claim && may_name_claim(volume, claims.at[i]) &&
            (claim_is_pending(wanted->claim) || !claim_is_pending(claims.at[i])))
            return object_path(wanted->arena, claims.at[i]);
    return NULL;
}

static void examine_contested(const struct wanted_volume *wanted, const char *owner)
{
    struct doctor *doctor = wanted->doctor;
    const struct object *volume = wanted->volume;
    bool is_free = !doctor_note(doctor, volume)->rebind &&
                   !snapshot_claim_with_uid(doctor->dump, volume_ref(volume, "uid")) &&
                   (volume_is_released(volume) ||
                    (NODE_AT(volume->root, "spec", "claimRef") && !volume_ref(volume, "name").len));
    struct finding *fault = NULL;
    if (!claim_is_pending(wanted->claim)) {
        fault = wanted_report_lost(
            wanted,
            is_free
                ? wanted_risk(wanted)
                : str_format(wanted->arena, "The data is at risk: %s can write to the volume", owner).ptr);
        fault->remedy = "Find out whose data it is, and stop the other claim's pods. Once the volume has the "
                        "reclaim policy Retain and is Released, --rebind hands it back.";
    } else if (is_free && volume_is_released(volume)) {
        fault = wanted_report_released(wanted);
    } else {
        fault = doctor_fault(doctor, &rule_claim_pending, wanted->claim,
                             "cannot bind to %.*s: by its claimRef it %s %s. The data is not at risk",
                             SV(volume->id.name), is_free ? "may also belong to" : "belongs to", owner);
    }
    if (is_free)
        wanted_offer_rebind(wanted, fault);
}

static void examine_fit(const struct wanted_volume *wanted)
{
    const struct object *volume = wanted->volume;
    const char *misfit = wanted_mismatch(wanted, NODE_AT(volume->root, "spec", "claimRef"));
    if (object_is_terminating(volume))
        misfit = "the volume is being deleted";
    if (misfit)
        doctor_fault(wanted->doctor, &rule_claim_pending, wanted->claim,
                     "cannot bind to %.*s: %s. The data is not at risk", SV(volume->id.name), misfit);
    else
        findings_add(wanted->doctor->findings, &rule_object_unseen, NOTICE, object_place(wanted->claim),
                     "is Pending, but nothing keeps it from %.*s: it may have bound since",
                     SV(volume->id.name));
}

void wanted_examine(const struct wanted_volume *wanted)
{
    const struct object *claim = wanted->claim;
    const struct object *volume = wanted->volume;
    bool has_ref = NODE_AT(volume->root, "spec", "claimRef");
    bool is_named = volume_names_claim(volume, claim);
    bool is_tied =
        is_named && (!object_uid(claim).len || str_equal(volume_ref(volume, "uid"), object_uid(claim)));
    bool is_spent = volume_is_released(volume) || holds_other_uid(volume, claim);
    bool is_rebound = doctor_note(wanted->doctor, claim)->rebind;
    const char *owner = other_owner(wanted);
    doctor_note(wanted->doctor, volume)->is_wanted = true;
    if (claim_is_pending(claim) && (!has_ref || (is_named && !is_spent && !owner)))
        examine_fit(wanted);
    else if (owner)
        examine_contested(wanted, owner);
    else if (claim_is_pending(claim) && is_named)
        point_at_claim(wanted, wanted_report_released(wanted), "Clear the old uid");
    else if (claim_is_pending(claim) && is_rebound && is_spent)
        point_at_claim(wanted, wanted_report_released(wanted), "Hand the volume over");
    else if (!is_named && !is_rebound && holds_other_uid(volume, claim)) /* nothing shows whose data it is */
        wanted_offer_rebind(wanted, wanted_report_lost(wanted, wanted_risk(wanted)));
    else if ((!is_tied || object_is(claim, "Lost")) && !doctor_note(wanted->doctor, claim)->fault)
        point_at_claim(wanted, wanted_report_lost(wanted, wanted_risk(wanted)), "Restore the reference");
}
