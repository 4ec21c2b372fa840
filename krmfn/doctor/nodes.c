/* A claim on the local disk of a node that no longer exists keeps its pod Pending for ever. Giving the
 * claim up cannot be undone, so it takes the user's word for the node, and no sign of life in the dump. */
#include "base/closest.h"
#include "doctor/affinity.h"
#include "doctor/doctor.h"
#include "doctor/rules.h"
#include "kube/binding.h"

const struct rule rule_node_gone = {
    .id = "node-gone",
    .summary = "A claim is bound to a local volume whose node no longer exists",
    .explanation = "No Node matches the PV's node affinity, so the claim's pod stays Pending (\"volume node "
                   "affinity conflict\"). The data is on that machine's disk and nowhere else.",
    .remedy = "Bring the node back if you can. If it is gone for good, claimpin doctor --script --node-gone "
              "NODE gives up the claim, so that its StatefulSet starts again on an empty volume.",
};

const struct rule rule_volume_unreachable = {
    .id = "volume-unreachable",
    .summary = "No node matches the node affinity of a volume that is not local",
    .explanation = "A zone may have been scaled to nothing, or a storage driver not be running. The data "
                   "does not depend on one machine as far as the PV shows, so nothing is given up.",
    .remedy = "Add a node that matches its spec.nodeAffinity.",
};

const struct rule rule_affinity_ignored = {
    .id = "affinity-ignored",
    .summary = "A local volume's node affinity rests on matchFields, which Kubernetes ignores",
    .explanation =
        "The scheduler compares a PV's affinity with a node's labels alone. A term with nothing but "
        "matchFields allows every node, where the pod finds another disk or an empty folder.",
    .remedy = "Give its pods a nodeSelector for that node. In new PVs, name the node with matchExpressions "
              "on kubernetes.io/hostname.",
};

struct stranded {
    const struct object *claim, *volume;
    struct hosts hosts;
    struct objects pods;
};

/* A node that seems to have the disk, although its labels no longer match; or NULL. */
static const struct object *sign_of_life(const struct doctor *doctor, const struct stranded *stranded)
{
    const struct snapshot *dump = doctor->dump;
    for (size_t i = 0; i < stranded->hosts.len; i++) {
        struct host host = stranded->hosts.at[i];
        const struct object *node = snapshot_find(dump, KIND_NODE, STR(""), host.value);
        node = node ? node : labelled_with(&doctor->nodes.labelled, host.label, host.value);
        if (node)
            return node;
    }
    for (size_t i = 0; i < stranded->pods.len; i++) {
        const struct object *pod = stranded->pods.at[i];
        const struct object *node =
            snapshot_find(dump, KIND_NODE, STR(""), TEXT_AT(pod->root, "spec", "nodeName"));
        if (node && object_is(pod, "Running"))
            return node;
    }
    return NULL;
}

/* Whether --node-gone names every one of them. */
static bool confirm(struct doctor *doctor, const struct hosts *hosts)
{
    bool all = true;
    for (size_t i = 0; i < hosts->len; i++) {
        bool is_named = texts_have(&doctor->gone, hosts->at[i].value);
        if (is_named)
            texts_add(doctor->arena, &doctor->given_up, hosts->at[i].value);
        all &= is_named;
    }
    return all;
}

static const char *list_hosts(struct arena *arena, const struct hosts *hosts, const char *separator)
{
    struct buf out = {0};
    for (size_t i = 0; i < hosts->len; i++)
        buf_printf(&out, "%s%.*s", i ? separator : "", SV(hosts->at[i].value));
    return buf_finish(&out, arena).ptr;
}

static bool is_deleted_too(const struct object *pod)
{
    return object_is(pod, "Pending") && repair_can_delete(pod);
}

/* The claims of one pod share a repair: its successor would get stuck on whichever was left. */
static struct repair *repair_of_pods(struct doctor *doctor, const struct objects *pods, bool is_held)
{
    for (size_t i = 0; i < pods->len; i++) {
        struct repair *repair = doctor_note(doctor, pods->at[i])->repair;
        if (repair && repair->is_held == is_held)
            return repair;
    }
    return NULL;
}

static void give_up(struct doctor *doctor, const struct stranded *stranded, struct finding *fault)
{
    bool is_held = !confirm(doctor, &stranded->hosts);
    struct repair *repair = doctor_repair(doctor, fault, repair_of_pods(doctor, &stranded->pods, is_held));
    repair->is_held = is_held;
    fault->remedy = "Set Retain, then delete the claim and any Pending pod of it. Take a pin to this volume "
                    "out of Git first, or the new claim waits for it.";
    if (is_held)
        fault->remedy =
            str_format(
                doctor->arena,
                "Bring the node back if you can. If it is gone for good, --script --node-gone %s "
                "deletes the claim. A StatefulSet then starts again on an empty volume; any other claim "
                "has to be applied again.",
                list_hosts(doctor->arena, &stranded->hosts, " --node-gone "))
                .ptr;
    repair_patch(repair, stranded->volume);
    repair_delete(repair, stranded->claim);
    for (size_t i = 0; i < stranded->pods.len; i++) {
        struct note *note = doctor_note(doctor, stranded->pods.at[i]);
        if (!is_deleted_too(stranded->pods.at[i]) || (note->repair && !note->repair->is_held))
            continue;
        note->repair = repair;
        repair_delete(repair, stranded->pods.at[i]);
    }
    for (size_t i = 0; i < stranded->hosts.len; i++) {
        struct host host = stranded->hosts.at[i];
        repair_expect_none(repair, PREMISE_NO_NAME, KIND_NODE, STR(""), host.value);
        repair_expect_none(repair, PREMISE_NO_LABEL, KIND_NODE, host.label, host.value);
    }
}

static void report_stranded(struct doctor *doctor, const struct stranded *stranded)
{
    struct str name = stranded->volume->id.name;
    const struct object *alive = sign_of_life(doctor, stranded);
    if (alive || !stranded->hosts.len) {
        doctor_fault(doctor, &rule_node_gone, stranded->claim,
                     "is bound to the local volume %.*s, whose node affinity no node matches%s%.*s. The data "
                     "is not at risk",
                     SV(name), alive ? "; its disk seems to be on " : "",
                     SV(alive ? alive->id.name : STR("")))
            ->remedy = "Give the node that has the disk the labels that the PV's spec.nodeAffinity asks for.";
        return;
    }
    struct finding *fault =
        doctor_fault(doctor, &rule_node_gone, stranded->claim,
                     "is bound to the local volume %.*s on %s, and there is no such node. The data is at "
                     "risk: it is on that machine's disk%s",
                     SV(name), list_hosts(doctor->arena, &stranded->hosts, " or "),
                     volume_is_reclaimed(stranded->volume->root) ? ", and is wiped if the claim goes" : "");
    if (repair_can_delete(stranded->claim))
        give_up(doctor, stranded, fault);
    else
        fault->remedy = "The repair needs the claim's namespace, name and uid. Look again: " DOCTOR_DUMP;
}

static void examine_volume(struct doctor *doctor, const struct object *volume)
{
    const struct snapshot *dump = doctor->dump;
    if (!object_is(volume, "Bound") || !affinity_is_set(volume))
        return;
    if (affinity_is_void(volume) && volume_is_local(volume->root))
        findings_add(
            doctor->findings, &rule_affinity_ignored, NOTICE, object_place(volume),
            "is local, but its pods may run on any node: matchFields in its node affinity is ignored");
    if (affinity_allows_any(doctor->arena, volume, &doctor->nodes))
        return;
    struct stranded stranded = {.volume = volume, .hosts = affinity_hosts(doctor->arena, volume)};
    if (!volume_is_local(volume->root)) {
        findings_add(doctor->findings, &rule_volume_unreachable, NOTICE, object_place(volume),
                     "no node in the dump matches its node affinity");
        return;
    }
    struct objects claims = snapshot_referrers(dump, KIND_CLAIM, volume);
    for (size_t i = 0; i < claims.len && !stranded.claim; i++)
        stranded.claim = objects_are_bound(claims.at[i], volume) ? claims.at[i] : NULL;
    if (!stranded.claim || doctor_note(doctor, stranded.claim)->fault) {
        doctor_fault(doctor, &rule_node_gone, volume,
                     "is local, and no node matches its node affinity (%s). The data is at risk: it is on "
                     "that machine's disk",
                     list_hosts(doctor->arena, &stranded.hosts, " or "))
            ->remedy = "Its claim is missing from the dump or has a fault of its own. Look again once that "
                       "is settled: " DOCTOR_DUMP;
        return;
    }
    stranded.pods = snapshot_referrers(dump, KIND_POD, stranded.claim);
    report_stranded(doctor, &stranded);
}

static void refuse_unmatched(struct doctor *doctor, struct str name, bool suggests)
{
    const struct snapshot *dump = doctor->dump;
    struct closest closest = {.wanted = name};
    for (size_t i = 0; suggests && i < doctor->repairs.len; i++) {
        const struct repair *repair = doctor->repairs.at[i];
        for (size_t n = 0; n < repair->premises.len; n++)
            if (repair->premises.at[n].kind == KIND_NODE && repair->premises.at[n].type == PREMISE_NO_NAME)
                closest_offer(&closest, repair->premises.at[n].value);
    }
    if (!dump->of[KIND_NODE].len)
        doctor_refuse(doctor, "--node-gone %.*s cannot be checked: the dump has no Nodes", SV(name));
    else if (snapshot_find(dump, KIND_NODE, STR(""), name))
        doctor_refuse(doctor, "--node-gone %.*s is refused: that node is in the dump", SV(name))->remedy =
            "A NotReady node is not gone. If it will never return, remove its Node object and take a new "
            "dump.";
    else
        doctor_refuse(doctor, "--node-gone %.*s matches no claim that could be given up%s", SV(name),
                      closest_hint(doctor->arena, &closest));
}

void nodes_examine(struct doctor *doctor)
{
    const struct objects *nodes = &doctor->dump->of[KIND_NODE];
    const struct objects *volumes = &doctor->dump->of[KIND_VOLUME];
    size_t refused = 0;
    for (size_t i = 0; i < nodes->len; i++)
        labelled_add(doctor->arena, &doctor->nodes.labelled, nodes->at[i]);
    for (size_t i = 0; nodes->len && i < volumes->len; i++)
        examine_volume(doctor, volumes->at[i]);
    for (size_t i = 0; i < doctor->gone_nodes.len; i++)
        if (!texts_have(&doctor->given_up, doctor->gone_nodes.at[i]))
            refuse_unmatched(doctor, doctor->gone_nodes.at[i], refused++ < CLOSEST_MAX_SEARCHES);
}
