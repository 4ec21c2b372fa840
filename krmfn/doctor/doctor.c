#include "doctor/doctor.h"

#include "base/rules.h"
#include "doctor/rules.h"

const struct rule rule_kind_missing = {
    .id = "kind-missing",
    .summary = "The dump has no object of a kind that a rule needs",
    .explanation = "A dump does not tell a kind that was not asked for from one that the cluster lacks, so "
                   "the rules that need it are off.",
    .remedy = "If the cluster has any, look again: " DOCTOR_DUMP,
};

/* Why the volume cannot be handed to the claim, or NULL. */
static const char *rebind_obstacle(struct doctor *doctor, const struct rebind *rebind)
{
    const struct object *volume = rebind->volume;
    const struct object *claim = rebind->claim;
    struct str named = claim_volume_name(claim);
    bool is_nameless = NODE_AT(volume->root, "spec", "claimRef") && !volume_ref(volume, "name").len;
    if (doctor_note(doctor, volume)->rebind || doctor_note(doctor, claim)->rebind)
        return "another --rebind names the same volume or claim";
    if (replaced_claim(doctor->dump, volume) == claim)
        return NULL;
    if (!volume_is_released(volume) && !is_nameless)
        return str_format(doctor->arena, "the volume is not Released but %.*s",
                          SV(str_or(object_phase(volume), STR("without a status"))))
            .ptr;
    const struct object *holder = snapshot_claim_with_uid(doctor->dump, volume_ref(volume, "uid"));
    if (holder && holder != claim)
        return str_format(doctor->arena, "the volume belongs to %s, which exists",
                          object_path(doctor->arena, holder))
            .ptr;
    if (named.len && !str_equal(named, volume->id.name))
        return str_format(doctor->arena, "the claim has the volumeName %.*s, which cannot be changed",
                          SV(named))
            .ptr;
    return object_is(claim, "Pending") || object_is(claim, "Lost") ? NULL
                                                                   : "the claim is neither Pending nor Lost";
}

void doctor_ask_rebind(struct doctor *doctor, const char *request)
{
    const struct snapshot *dump = doctor->dump;
    struct str volume = {0};
    struct str path = {0};
    struct str namespace = {0};
    struct str name = {0};
    str_cut(str_of(request), '=', &volume, &path);
    str_cut(path, '/', &namespace, &name);
    if (!volume.len || !namespace.len || !name.len) {
        findings_fail(doctor->findings, &rule_bad_usage, NOWHERE, "--rebind \"%s\" is not PV=NAMESPACE/CLAIM",
                      request);
        return;
    }
    struct rebind *rebind = NEW(doctor->arena, struct rebind);
    rebind->volume = snapshot_find(dump, KIND_VOLUME, STR(""), volume);
    rebind->claim = snapshot_find(dump, KIND_CLAIM, namespace, name);
    if (!rebind->volume)
        doctor_refuse(doctor, "--rebind %s matches no volume in the dump%s", request,
                      snapshot_hint(dump, KIND_VOLUME, volume));
    if (!rebind->claim)
        doctor_refuse(doctor, "--rebind %s matches no claim in the dump%s", request,
                      snapshot_hint(dump, KIND_CLAIM, path));
    if (!rebind->volume || !rebind->claim)
        return;
    const char *obstacle = rebind_obstacle(doctor, rebind);
    if (obstacle)
        doctor_refuse(doctor, "--rebind %s is refused: %s", request, obstacle);
    else
        doctor_note(doctor, rebind->volume)->rebind = doctor_note(doctor, rebind->claim)->rebind = rebind;
}

void doctor_ask_node_gone(struct doctor *doctor, const char *name)
{
    if (texts_add(doctor->arena, &doctor->gone, str_of(name)))
        VEC_PUSH(doctor->arena, doctor->gone_nodes, str_of(name));
}

static void report_missing_kinds(struct doctor *doctor)
{
    static const struct {
        enum kind kind;
        const char *consequence;
    } needs[] = {
        {KIND_VOLUME, "claims are not compared with their volumes"},
        {KIND_CLAIM, "no binding is checked"},
        {KIND_NODE, "volumes on dead or unready nodes are not looked for"},
        {KIND_POD, "pods that wait for a volume are not looked for"},
        {KIND_ATTACHMENT, "volumes that are stuck on a node are not looked for"},
    };
    for (size_t i = 0; i < COUNT(needs); i++)
        if (!doctor->dump->of[needs[i].kind].len)
            findings_add(doctor->findings, &rule_kind_missing, NOTICE, NOWHERE, "the dump has no %ss, so %s",
                         kind_name(needs[i].kind), needs[i].consequence);
}

void doctor_examine(struct doctor *doctor)
{
    terminating_examine(doctor); /* its repairs cannot wait, so they come first */
    bindings_examine(doctor);
    attachments_examine(doctor);
    nodes_examine(doctor);
    report_missing_kinds(doctor);
}
