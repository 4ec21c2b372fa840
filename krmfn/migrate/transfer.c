/* Hands a volume to a claim of a new name or new terms. The volume is reserved for the new claim before the
 * old one goes. So it is never Released or free, and whoever makes that claim, and whenever, it gets this
 * volume. */
#include "migrate/transfer.h"

#include "appliers/applier.h"
#include "change/describe.h"
#include "kube/lifetime.h"
#include "kube/names.h"
#include "migrate/rules.h"
#include "yaml/value.h"

static bool template_changes_terms(const struct change *claim)
{
    const struct change *set = claim->next_made.set;
    for (size_t i = 0; set && !claim->next && i < set->fields.len; i++) {
        const struct field_change *field = &set->fields.at[i];
        if (field->topic == TOPIC_TEMPLATE_TERMS && field->verdict == FIELD_REJECTED &&
            field->path.steps[2].index == claim->next_made.template)
            return true;
    }
    return false;
}

/* The new claim that is to have its data, or NULL. `is_split` tells of a second one. */
static const struct change *successor_of(const struct change *claim, bool *is_split)
{
    const struct change *found = claim->named_successor;
    for (size_t i = 0; !claim->named_successor && i < claim->relocations.len; i++) {
        const struct change *onto = claim->relocations.at[i].claim;
        if (!onto || onto->old || !(onto->next || onto->next_made.set))
            continue;
        *is_split |= found && found != onto;
        found = onto;
    }
    return claim->is_discarded ? NULL : found;
}

static bool can_be_stopped(enum kind kind)
{
    return kind == KIND_DEPLOYMENT || kind == KIND_STATEFUL_SET || kind == KIND_DAEMON_SET;
}

static void stop(struct migration *migration, const struct change *workload, struct buf *owners)
{
    if (workload->is_gone)
        return;
    notes_put(migration->arena, &migration->stopped, workload, migration);
    if (workload->kind == KIND_STATEFUL_SET) /* its pods lose their owner on the way */
        buf_printf(owners, "/ %.*s-[0-9]*|", SV(workload->id.name));
    buf_printf(owners, "%s/%.*s *|",
               workload->kind == KIND_DEPLOYMENT ? "ReplicaSet" : kind_name(workload->kind),
               SV(workload->id.name));
}

/* The script deletes the workloads that the applier makes again or has dropped, and waits for no others. */
static void stop_users(const struct transfer *move)
{
    struct migration *migration = move->migration;
    const struct change *from = move->from;
    struct buf owners = {0};
    if (from->made.set)
        stop(migration, from->made.set, &owners);
    if (from->user && !from->user->live && can_be_stopped(from->user->kind))
        stop(migration, from->user, &owners);
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        struct objects users = kind_is_workload(kind) ? snapshot_referrers(migration->live, kind, from->live)
                                                      : (struct objects){0};
        for (size_t i = 0; i < users.len; i++) {
            const struct change *user = notes_get(&migration->comparison->by_object, users.at[i]);
            bool is_ours = user && (user->next || change_leaves(user));
            if (is_ours && can_be_stopped(kind))
                stop(migration, user, &owners);
            else if (!is_ours && move->to != from && !object_controller(users.at[i]))
                task_refuse(migration, &rule_cannot_script, from,
                            "%s mounts it too, and is no part of this change",
                            subject_title(move->arena, &users.at[i]->id))
                    ->remedy =
                    "Delete that workload first. If it is the applier's, say so with --from or --owner.";
        }
    }
    buf_puts(&owners, "none");
    VEC_PUSH(move->arena, migration->tasks[PHASE_CHECK],
             (struct migration_task){
                 TASK_EXPECT_USERS, "No pod mounts the claim but those that the steps stop.", KIND_CLAIM,
                 from->live->id.namespace, from->id.name, .after = buf_finish(&owners, move->arena).ptr});
}

static void reserve(const struct transfer *move)
{
    struct arena *arena = move->arena;
    const struct object *old = move->from->live;
    const char *path = object_path(arena, move->wanted);
    struct node *ref = value_entry(arena, "apiVersion", value_string(arena, STR("v1")));
    value_put_text(arena, ref, "kind", move->wanted->id.kind);
    value_put_text(arena, ref, "namespace", move->wanted->id.namespace);
    value_put_text(arena, ref, "name", move->wanted->id.name);
    struct node *patch = task_patch(arena, move->volume);
    task_operation(arena, patch, "test", "/spec/claimRef/uid", value_string(arena, object_uid(old)));
    task_operation(arena, patch, "test", "/spec/persistentVolumeReclaimPolicy",
                   value_string(arena, STR("Retain")));
    task_operation(arena, patch, "add", "/spec/claimRef", ref);
    if (move->class)
        task_operation(arena, patch, "add", "/spec/storageClassName", move->class);
    if (move->access)
        task_operation(arena, patch, "add", "/spec/accessModes", move->access);
    struct migration_task task =
        task_on(arena, TASK_PATCH, move->volume,
                "{.spec.claimRef.namespace}/{.spec.claimRef.name} {.spec.claimRef.uid}",
                str_format(arena, "%s %.*s", object_path(arena, old), SV(object_uid(old))).ptr,
                str_format(arena, "%s *", path).ptr);
    task.title = str_format(arena, "Reserve %.*s for the new claim %s. The old claim is Lost from here on.",
                            SV(move->volume->id.name), path)
                     .ptr;
    task.body = patch;
    task.idle = old;
    VEC_PUSH(arena, move->migration->tasks[PHASE_CLAIMS], task);
}

static void delete_old(const struct transfer *move, const char *title, bool is_made_again)
{
    const struct object *old = move->from->live;
    bool is_empty = object_is(old, "Pending");
    struct migration_task task =
        task_on(move->arena, TASK_DELETE, old, "{.status.phase}", is_empty ? "Pending" : "*", NULL);
    task.title =
        str_format(move->arena, "Delete the old claim %s%s.", object_path(move->arena, old), title).ptr;
    task.body = task_deletion(move->arena, old, is_empty);
    task.after = is_made_again ? "*" : task.after;
    VEC_PUSH(move->arena, move->migration->tasks[PHASE_CLAIMS], task);
    task_expect_pause(move->migration, old);
}

static void create_new(const struct transfer *move)
{
    struct arena *arena = move->arena;
    struct migration *migration = move->migration;
    const char *path = object_path(arena, move->wanted);
    bool has_same_name = move->to == move->from;
    struct migration_task task = {
        TASK_CREATE,
        str_format(arena, "Create the new claim %s.", path).ptr,
        KIND_CLAIM,
        move->wanted->id.namespace,
        move->wanted->id.name,
        .fields = "{.metadata.uid}",
        .before =
            has_same_name ? str_format(arena, "absent|%.*s", SV(object_uid(move->from->live))).ptr : "absent",
        .after = "*",
        .body = transfer_manifest(move, move->grows ? move->volume->terms->size : STR("")),
        .manager = transfer_manager(move)};
    if (!task.body) {
        task.action = TASK_EXPECT;
        task.title = str_format(arena, "The apply creates %s, and the volume waits for it.", path).ptr;
        task.after = task.before;
        VEC_PUSH(arena, migration->tasks[PHASE_CLAIMS], task);
        return;
    }
    VEC_PUSH(arena, migration->tasks[PHASE_CLAIMS], task);
    task.action = TASK_AWAIT;
    task.title = move->grows ? "Once it is Bound, grow it."
                             : "Wait until it is Bound, and see that nobody else has made it on other terms.";
    task.fields = "{.status.phase} {.spec.volumeName}";
    task.after = str_format(arena, "Bound %.*s", SV(move->volume->id.name)).ptr;
    task.body = transfer_manifest(move, STR(""));
    VEC_PUSH(arena, migration->tasks[PHASE_CLAIMS], task);
}

/* Why the volume cannot leave its claim for one of another name, or NULL. */
static const char *renaming_obstacle(const struct transfer *move, bool is_split, const struct rule **rule)
{
    const struct change *from = move->from;
    *rule = &rule_copy_needed;
    if (is_split || from->next_user || from->custom_user)
        return "it is needed under another claim too";
    *rule = &rule_cannot_script;
    if (claim_volume_name(from->next).len)
        return "the old claim stays in the manifests, and names it";
    if (move->to->next && applier_hook(move->to->next_owner->applier, move->to->next).marker)
        return "that claim is a hook, which the applier deletes";
    if (!texts_add(move->arena, &move->migration->reserved, str_of(object_path(move->arena, move->wanted))))
        return "another volume goes to that claim, or is reserved for it";
    return NULL;
}

/* Nothing is kept: the claim has no data, or the user gives it up. Its volume stays all the same. */
static void drop(struct transfer *move)
{
    struct migration *migration = move->migration;
    const struct change *claim = move->from;
    if (object_is(claim->live, "Pending")) {
        if (task_can_name(migration, claim, claim->live))
            delete_old(move, ", which has no volume", false);
    } else if (task_retain(migration, claim, claim->live)) {
        stop_users(move);
        delete_old(move, ", whose data is discarded. Its volume stays, Released", false);
    }
}

static void report_misfit(struct transfer *move)
{
    const char *message =
        str_format(move->arena, "its volume %.*s cannot go to the new %s: %s", SV(move->volume->id.name),
                   object_path(move->arena, move->wanted), move->why)
            .ptr;
    /* A StatefulSet takes the claims that it finds, whatever its template says. */
    if (move->to == move->from && !move->from->next)
        findings_add(move->migration->findings, move->obstacle, WARNING, move->from->place,
                     "keeps its old terms, since %s", message);
    else
        task_refuse(move->migration, move->obstacle, move->from, "%s", message);
}

static void add_steps(struct transfer *move)
{
    struct migration *migration = move->migration;
    notes_put(move->arena, &migration->moved, move->from->live, migration);
    if (!task_retain(migration, move->from, move->from->live))
        return;
    if (move->class)
        findings_add(migration->findings, &rule_copy_needed, NOTICE, move->from->place,
                     "its volume %.*s gets the class \"%.*s\" in name only: the disk stays as it is",
                     SV(move->volume->id.name), SV(node_text(move->class)))
            ->remedy =
            "If that class stands for other disks, copy the files in place of this, with pv-migrate for one.";
    stop_users(move);
    reserve(move);
    delete_old(move, "", move->to == move->from);
    create_new(move);
}

void migration_move_claim(struct migration *migration, const struct change *claim)
{
    bool is_split = false;
    bool is_rejected = change_is_rejected(claim);
    struct transfer move = {migration, migration->arena, claim, successor_of(claim, &is_split)};
    if (!move.to && !is_rejected &&
        !(claim->live && object_is(claim->live, "Bound") && template_changes_terms(claim)))
        return;
    move.to = move.to ? move.to : claim;
    if (!claim->live) {
        task_can_name(migration, claim, NULL);
        return;
    }
    if (object_is(claim->live, "Pending")) {
        if (is_rejected)
            drop(&move);
        notes_put(move.arena, &migration->settled, claim, migration);
        return;
    }
    move.volume = snapshot_volume_of(migration->live, claim->live);
    if (!objects_are_bound(claim->live, move.volume)) {
        task_retain(migration, claim, claim->live); /* which says what is wrong */
        return;
    }
    move.wanted =
        transfer_wanted_claim(move.arena, move.to, str_or(move.to->id.namespace, claim->id.namespace));
    unsigned differ = binding_compare(move.wanted->terms, claim->live->terms).differ;
    if (move.to == claim && !is_rejected && !(differ & ~(unsigned)TERM_SIZE))
        return; /* the template changes in nothing that the claim's volume shows */
    move.why = move.to == claim ? NULL : renaming_obstacle(&move, is_split, &move.obstacle);
    if (!move.why && transfer_fits(&move))
        add_steps(&move);
    else if (claim->is_discarded)
        drop(&move);
    else
        report_misfit(&move);
    /* A new claim of the same name is deleted for the same cause as the old one, unless that was force. */
    if (move.to != claim || !claim->deletion || claim->deletion == DELETED_BY_FORCE || claim->is_discarded)
        notes_put(move.arena, &migration->settled, claim, migration);
}
