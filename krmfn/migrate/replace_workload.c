/* A workload whose fixed fields change must be deleted before the apply can make it again. Its claims must
 * not go with it, and its pods stay wherever the new workload can adopt them. */
#include <inttypes.h>

#include "appliers/applier.h"
#include "kube/quantity.h"
#include "kube/selector.h"
#include "migrate/rules.h"
#include "migrate/tasks.h"
#include "yaml/trim.h"

struct renewal {
    struct migration *migration;
    struct arena *arena;
    const struct change *change;
    const struct object *live;
};

static bool has_topic(const struct change *change, enum field_topic topic)
{
    for (size_t i = 0; i < change->fields.len; i++)
        if (change->fields.at[i].topic == topic && change->fields.at[i].verdict != FIELD_ACCEPTED)
            return true;
    return false;
}

/* Of every ordinal that the set ever had: it takes them up again when it is scaled up. */
static struct objects claims_of(const struct renewal *of, const struct node *template)
{
    struct str stem = str_format(of->arena, "%.*s-%.*s", SV(template_name(template)), SV(of->live->id.name));
    struct objects claims = {0};
    for (const struct link *link =
             table_find(&of->migration->by_stem, str_hash(str_hash(0, of->live->id.namespace), stem));
         link; link = link->next) {
        const struct object *claim = link->value;
        struct str before = {0};
        struct str ordinal = {0};
        str_cut_last(claim->id.name, '-', &before, &ordinal);
        if (str_equal(before, stem) && str_equal(claim->id.namespace, of->live->id.namespace))
            VEC_PUSH(of->arena, claims, claim);
    }
    return claims;
}

/* As the API server writes it back, so that the script can tell its own change from another's. */
static struct str canonical_size(struct arena *arena, struct str size)
{
    static const char *const suffixes[2][7] = {{"", "k", "M", "G", "T", "P", "E"},
                                               {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"}};
    struct quantity quantity = {0};
    quantity_parse(size, &quantity);
    uint64_t units = quantity.units + (quantity.thousandths > 0);
    bool is_binary = str_ends(size, "i") && units % 1024 == 0;
    uint64_t base = is_binary ? 1024 : 1000;
    size_t power = 0;
    for (; units && units % base == 0; power++)
        units /= base;
    return str_format(arena, "%" PRIu64 "%s", units, suffixes[is_binary][power]);
}

static void grow(const struct renewal *of, const struct object *claim, struct str wanted)
{
    struct migration *migration = of->migration;
    struct arena *arena = of->arena;
    const struct object *volume = snapshot_volume_of(migration->live, claim);
    const char *path = object_path(arena, claim);
    const char *obstacle = task_growth_obstacle(migration, claim->terms->class);
    const struct change *change = notes_get(&migration->comparison->by_object, claim);
    if ((change && change->next) || notes_get(&migration->moved, claim) ||
        !size_exceeds(wanted, claim->terms->size) ||
        (obstacle && volume && !size_exceeds(wanted, volume->terms->size)))
        return;
    if (!object_is(claim, "Bound")) {
        findings_add(migration->findings, &rule_cannot_script, WARNING, of->change->place,
                     "its claim %s stays at %.*s: only a Bound claim can grow", path, SV(claim->terms->size))
            ->remedy = "If it is Pending, delete it once the change is applied, and the set makes a new one.";
        return;
    }
    if (obstacle) {
        findings_add(migration->findings, &rule_copy_needed, WARNING, of->change->place,
                     "its claim %s stays at %.*s: %s", path, SV(claim->terms->size), obstacle);
        return;
    }
    struct str size = canonical_size(arena, wanted);
    struct node *patch = task_patch(arena, claim);
    task_operation(arena, patch, "test", "/spec/resources/requests/storage",
                   value_string(arena, claim->terms->size));
    task_operation(arena, patch, "add", "/spec/resources/requests/storage", value_string(arena, size));
    struct migration_task task = task_on(arena, TASK_PATCH, claim, "{.spec.resources.requests.storage}",
                                         str_copy(arena, claim->terms->size).ptr, size.ptr);
    task.title = str_format(arena, "Grow %s from %.*s to %.*s. Its driver does the rest in its own time.",
                            path, SV(claim->terms->size), SV(size))
                     .ptr;
    task.body = patch;
    VEC_PUSH(arena, migration->tasks[PHASE_GROW], task);
}

static void grow_claims(const struct renewal *of)
{
    const struct change *set = of->change;
    for (size_t i = 0; i < set->fields.len; i++) {
        const struct field_change *field = &set->fields.at[i];
        if (field->topic != TOPIC_TEMPLATE_SIZE)
            continue;
        struct objects claims = claims_of(of, node_item(set->next->templates, field->path.steps[2].index));
        for (size_t n = 0; n < claims.len; n++)
            grow(of, claims.at[n], node_text(field->new));
    }
}

static void retain(const struct renewal *of, const struct object *claim)
{
    if (!claim || object_is(claim, "Pending"))
        return;
    task_retain(of->migration, of->change, claim);
    const struct change *change = notes_get(&of->migration->comparison->by_object, claim);
    if (change && change->deletion == DELETED_WITH_SET && change->deleter == of->change)
        notes_put(of->arena, &of->migration->settled, change, of->migration);
}

static void retain_volumes(const struct renewal *of)
{
    const struct object *live = of->live;
    for (size_t i = 0; i < node_items(live->templates); i++) {
        struct objects claims = claims_of(of, node_item(live->templates, i));
        for (size_t n = 0; n < claims.len; n++)
            retain(of, claims.at[n]);
    }
    for (size_t i = 0; i < node_items(live->volumes); i++)
        retain(of, snapshot_find(of->migration->live, KIND_CLAIM, live->id.namespace,
                                 pod_volume_claim(node_item(live->volumes, i))));
    if (node_items(live->templates) && workload_replicas(live) &&
        !snapshot_has(of->migration->live, KIND_CLAIM))
        task_refuse(of->migration, &rule_cannot_script, of->change, "its claims are not in the dump")
            ->remedy = "Give --live a dump that has the claims and their volumes.";
}

/* Whether the new workload takes over the running pods, once they have the labels in `added`. */
static bool adopts_pods(const struct renewal *of, struct node *added)
{
    const struct object *next = of->change->next;
    if (notes_get(&of->migration->stopped, of->change) || next->kind == KIND_DAEMON_SET ||
        has_topic(of->change,
                  TOPIC_TEMPLATE_LIST)) /* a pod's volumes cannot change, and the set would keep trying */
        return false;
    /* Recreate would not see, and so not wait for, pods that lack the new labels. */
    if (str_is(TEXT_AT(next->root, "spec", "strategy", "type"), "Recreate"))
        return false;
    const struct node *selector = NODE_AT(next->root, "spec", "selector");
    const struct node *wanted = node_flatten(of->arena, NODE_AT(selector, "matchLabels"));
    const struct node *old = node_flatten(of->arena, pod_labels(of->live));
    struct node *all = trim_to(of->arena, old, KEYS("*"));
    for (size_t i = 0; has_topic(of->change, TOPIC_SELECTOR) && i < node_entries(wanted); i++) {
        const struct node *has = node_get(old, node_key(wanted, i));
        const struct node *value = value_string(of->arena, node_text(node_value(wanted, i)));
        /* The old Deployment would let go of a ReplicaSet whose label changes, and start another. */
        if (has && !str_equal(node_text(has), node_text(value)) && next->kind == KIND_DEPLOYMENT)
            return false;
        value_put(of->arena, added, node_key(wanted, i), value);
        value_put(of->arena, all, node_key(wanted, i), value);
    }
    return !has_topic(of->change, TOPIC_SELECTOR) ||
           (!selector_is_unknown(selector) && selector_matches(selector, all));
}

/* Else the controller could make itself the claims' owner again, just after they were orphaned. */
static bool keep_claims(const struct renewal *of, size_t generation)
{
    struct arena *arena = of->arena;
    if (!stateful_set_deletes(of->live, "whenDeleted"))
        return false;
    struct node *patch = task_patch(arena, of->live);
    task_operation(arena, patch, "add", "/spec/persistentVolumeClaimRetentionPolicy/whenDeleted",
                   value_string(arena, STR("Retain")));
    struct migration_task task =
        task_on(arena, TASK_PATCH, of->live,
                "{.metadata.generation} {.spec.persistentVolumeClaimRetentionPolicy.whenDeleted}",
                str_format(arena, "%zu Delete", generation).ptr, "* Retain|absent");
    task.title = "Tell the StatefulSet to leave its claims behind.";
    task.body = patch;
    VEC_PUSH(arena, of->migration->tasks[PHASE_WORKLOADS], task);
    return true;
}

static void delete_workload(const struct renewal *of, size_t generation)
{
    struct arena *arena = of->arena;
    const struct object *live = of->live;
    bool is_set = live->kind == KIND_STATEFUL_SET;
    struct node *added = value_map(arena);
    bool keeps_pods = of->change->next && adopts_pods(of, added);
    const struct node *labels =
        keeps_pods && added->len ? value_entry(arena, "metadata", value_entry(arena, "labels", added)) : NULL;
    size_t last = generation + keep_claims(of, generation);
    /* Deleting it raises the generation once more. */
    struct migration_task task =
        task_on(arena, TASK_DELETE, live, "{.metadata.generation} {.metadata.deletionTimestamp}",
                str_format(arena, "%zu |%.*s %zu 2*", generation, SV(object_uid(live)), last + 1).ptr, NULL);
    if (last != generation)
        task.before = str_format(arena, "%s|%.*s %zu ", task.before, SV(object_uid(live)), last).ptr;
    struct node *options = task_deletion(arena, live, false);
    value_put_text(arena, options, "propagationPolicy",
                   keeps_pods || is_set ? STR("Orphan") : STR("Foreground"));
    task.body = options;
    task.title = str_format(arena, "Delete %s%s.", subject_title(arena, &live->id),
                            keeps_pods ? ". Its pods keep running, and the new one adopts them"
                            : is_set   ? ", but not its claims"
                                       : " and its pods")
                     .ptr;
    task.labels = is_set ? NULL : labels;
    VEC_PUSH(arena, of->migration->tasks[PHASE_WORKLOADS], task);
    if (is_set && (labels || !keeps_pods))
        VEC_PUSH(arena, of->migration->tasks[PHASE_WORKLOADS],
                 (struct migration_task){labels ? TASK_LABEL_PODS : TASK_STOP_PODS,
                                         labels ? "Give its pods the labels that the new selector asks for."
                                                : "Stop its pods.",
                                         live->kind, live->id.namespace, live->id.name, .labels = labels});
}

/* Server-side apply cannot take off the rollingUpdate that the server filled in, and a patch can. */
static void set_recreate(const struct renewal *of)
{
    struct arena *arena = of->arena;
    struct node *patch = task_patch(arena, of->live);
    task_operation(arena, patch, "add", "/spec/strategy",
                   value_entry(arena, "type", value_string(arena, STR("Recreate"))));
    struct migration_task task =
        task_on(arena, TASK_PATCH, of->live, "{.spec.strategy.type}", "RollingUpdate", "Recreate");
    task.title = str_format(arena, "Give %s the strategy Recreate. No pod restarts for that.",
                            subject_title(arena, &of->live->id))
                     .ptr;
    task.body = patch;
    VEC_PUSH(arena, of->migration->tasks[PHASE_WORKLOADS], task);
}

/* What the apply creates is the manifest and no more, where an update would have kept the rest. */
static void check_return(const struct renewal *of)
{
    const struct change *change = of->change;
    if (applier_skips_update(change->next_owner->applier, change->next, change->next)) {
        task_refuse(of->migration, &rule_cannot_script, change,
                    "it must be deleted, and its markers tell %s to leave it alone",
                    applier_name(change->next_owner->applier))
            ->remedy = "Take that marker off for this change.";
        return;
    }
    size_t running = change_next_replicas(change);
    if (workload_replicas(change->next) >= running)
        return;
    const char *message =
        str_format(of->arena,
                   "it has %zu replicas, and is made again with 1, since its manifest names no number",
                   running)
            .ptr;
    struct finding *finding = stateful_set_deletes(change->next, "whenScaled")
                                  ? task_refuse(of->migration, &rule_cannot_script, change,
                                                "%s; whenScaled would then delete the other claims", message)
                                  : findings_add(of->migration->findings, &rule_cannot_script, WARNING,
                                                 change->place, "%s", message);
    finding->remedy = "Write spec.replicas into the manifest for this change.";
}

void migration_replace_workload(struct migration *migration, const struct change *workload)
{
    struct renewal of = {migration, migration->arena, workload, workload->live};
    bool is_set = workload->kind == KIND_STATEFUL_SET;
    bool must_go = notes_get(&migration->stopped, workload);
    for (size_t i = 0; i < workload->fields.len; i++)
        must_go |= workload->fields.at[i].verdict == FIELD_REJECTED &&
                   workload->fields.at[i].topic != TOPIC_STRATEGY;
    if (!(must_go || has_topic(workload, TOPIC_STRATEGY)) ||
        !(is_set || workload->kind == KIND_DEPLOYMENT || workload->kind == KIND_DAEMON_SET) ||
        !task_can_name(migration, workload, workload->live))
        return;
    notes_put(of.arena, &migration->settled, workload, migration);
    if (!must_go) {
        set_recreate(&of);
        return;
    }
    size_t generation = 1;
    str_to_count(TEXT_AT(of.live->root, "metadata", "generation"), &generation);
    if (workload->next)
        check_return(&of);
    task_expect_pause(migration, of.live);
    retain_volumes(&of);
    if (is_set && workload->next)
        grow_claims(&of);
    delete_workload(&of, generation);
}
