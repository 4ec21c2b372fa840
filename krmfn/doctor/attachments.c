/* A volume stays attached to a node that does not answer. Only a person can know that the node is off, and
 * not merely cut off and still writing, so the repair is always held. */
#include "doctor/doctor.h"
#include "doctor/rules.h"
#include "kube/binding.h"
#include "kube/workload.h"
#include "yaml/value.h"

const struct rule rule_volume_stuck = {
    .id = "volume-stuck",
    .summary = "A pod waits for a volume that is attached to a NotReady node",
    .explanation = "Kubernetes does not detach a volume from a node that may still be writing to it "
                   "(\"Multi-Attach error\"). The taint node.kubernetes.io/out-of-service tells it that the "
                   "node is off; on a node that is only cut off, two writers then corrupt the data.",
    .remedy = "Make sure that the node is powered off, then give it the out-of-service taint, which --script "
              "prints commented out. Remove the taint before the node returns.",
};

const struct rule rule_node_not_ready = {
    .id = "node-not-ready",
    .summary = "A node is NotReady",
    .explanation = "It may be restarting or cut off, and come back with its disks. Its volumes are given up "
                   "only after the Node object has been deleted.",
    .remedy = "Wait for it or mend it, and look again: " DOCTOR_DUMP,
};

#define OUT_OF_SERVICE "node.kubernetes.io/out-of-service"

/* The index of its Ready condition if that is not True, else NOT_FOUND. */
static size_t find_unready(const struct object *node)
{
    const struct node *conditions = NODE_AT(node->root, "status", "conditions");
    for (size_t i = 0; i < node_items(conditions); i++)
        if (str_is(TEXT_AT(node_item(conditions, i), "type"), "Ready"))
            return str_is_any_case(TEXT_AT(node_item(conditions, i), "status"), "true") ? NOT_FOUND : i;
    return NOT_FOUND;
}

static const struct object *waiting_pod(const struct snapshot *dump, const struct object *claim,
                                        const struct object *node)
{
    struct objects pods = snapshot_referrers(dump, KIND_POD, claim);
    for (size_t i = 0; i < pods.len; i++)
        if (object_is(pods.at[i], "Pending") &&
            !str_equal(TEXT_AT(pods.at[i]->root, "spec", "nodeName"), node->id.name))
            return pods.at[i];
    return NULL;
}

static bool is_out_of_service(const struct node *taints)
{
    for (size_t i = 0; i < node_items(taints); i++)
        if (str_is(TEXT_AT(node_item(taints, i), "key"), OUT_OF_SERVICE))
            return true;
    return false;
}

static void taint(struct doctor *doctor, const struct object *node, struct finding *fault)
{
    struct arena *arena = doctor->arena;
    struct note *note = doctor_note(doctor, node);
    const struct node *taints = NODE_AT(node->root, "spec", "taints");
    bool is_known = note->repair;
    note->fault = fault->rule;
    if (is_out_of_service(taints)) {
        fault->remedy =
            "The node has the out-of-service taint already. If the volume stays, check its CSI driver.";
        return;
    }
    struct repair *repair = note->repair = doctor_repair(doctor, fault, note->repair);
    if (is_known)
        return;
    size_t ready = find_unready(node);
    struct node *entry = value_entry(arena, "key", value_string(arena, STR(OUT_OF_SERVICE)));
    value_put_text(arena, entry, "value", STR("nodeshutdown"));
    value_put_text(arena, entry, "effect", STR("NoExecute"));
    struct node *list = value_list(arena);
    value_push(arena, list, entry);
    repair->is_held = true;
    repair_patch(repair, node);
    repair_test(repair, str_format(arena, "/status/conditions/%zu/status", ready).ptr,
                NODE_AT(node_item(NODE_AT(node->root, "status", "conditions"), ready), "status"));
    repair_set(repair, node_items(taints) ? "/spec/taints/-" : "/spec/taints",
               node_items(taints) ? entry : list);
}

static void examine_attachment(struct doctor *doctor, const struct object *attachment)
{
    const struct snapshot *dump = doctor->dump;
    struct str name = TEXT_AT(attachment->root, "spec", "source", "persistentVolumeName");
    const struct object *node =
        snapshot_find(dump, KIND_NODE, STR(""), TEXT_AT(attachment->root, "spec", "nodeName"));
    const struct object *volume = snapshot_find(dump, KIND_VOLUME, STR(""), name);
    if (!node || !volume || find_unready(node) == NOT_FOUND ||
        str_is(TEXT_AT(attachment->root, "status", "attached"), "false") ||
        volume->terms->access & (READ_WRITE_MANY | READ_ONLY_MANY))
        return;
    struct objects claims = snapshot_referrers(dump, KIND_CLAIM, volume);
    for (size_t i = 0; i < claims.len; i++) {
        const struct object *pod =
            objects_are_bound(claims.at[i], volume) ? waiting_pod(dump, claims.at[i], node) : NULL;
        if (pod)
            taint(doctor, node,
                  doctor_fault(doctor, &rule_volume_stuck, claims.at[i],
                               "the pod %.*s waits for %.*s, which is attached to the NotReady node %.*s. "
                               "The data is not at risk unless it is detached while that node runs",
                               SV(pod->id.name), SV(name), SV(node->id.name)));
    }
}

void attachments_examine(struct doctor *doctor)
{
    const struct objects *attachments = &doctor->dump->of[KIND_ATTACHMENT];
    const struct objects *nodes = &doctor->dump->of[KIND_NODE];
    for (size_t i = 0; i < attachments->len; i++)
        examine_attachment(doctor, attachments->at[i]);
    for (size_t i = 0; i < nodes->len; i++)
        if (find_unready(nodes->at[i]) != NOT_FOUND && !doctor_note(doctor, nodes->at[i])->fault)
            findings_add(doctor->findings, &rule_node_not_ready, NOTICE, object_place(nodes->at[i]),
                         "is NotReady, which is not gone: its volumes are left alone");
}
