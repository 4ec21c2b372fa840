#include "migrate/tasks.h"

#include "change/describe.h"
#include "doctor/repair.h"
#include "kube/lifetime.h"
#include "kube/names.h"
#include "kube/quantity.h"
#include "migrate/rules.h"
#include "yaml/value.h"

const struct rule rule_cannot_script = {
    .id = "cannot-script",
    .summary = "plan --script has no safe steps for a part of the change",
    .explanation =
        "A script that did the rest would stop workloads, and the apply would still be rejected or "
        "lose data. So after such an error none is written. A warning names what the script leaves undone.",
    .remedy = "Change the manifests as the message says, or make that part of the change by itself.",
};

const struct rule rule_copy_needed = {
    .id = "copy-needed",
    .summary = "A volume cannot have the new terms, so its data must be copied",
    .explanation =
        "A script can hand a volume to another claim, but the disk stays what it is. Another "
        "driver, another volume mode, access from more nodes, or more space than its class can add "
        "takes a new volume.",
    .remedy = COPY_REMEDY,
};

struct finding *task_refuse(struct migration *migration, const struct rule *rule, const struct change *change,
                            const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct finding *finding = findings_vadd(migration->findings, rule, ERROR, change->place, format, values);
    va_end(values);
    notes_put(migration->arena, &migration->settled, change, migration);
    migration->is_blocked = true;
    return finding;
}

bool task_names_are_valid(struct str namespace, struct str name)
{
    return name_is_valid(name) && !text_is_unknown(name) &&
           (!namespace.len || (namespace_is_valid(namespace) && !text_is_unknown(namespace)));
}

bool task_can_name(struct migration *migration, const struct change *change, const struct object *object)
{
    if (object && object_uid(object).len && repair_may_be_uid(object_uid(object)) &&
        (object->id.namespace.len || !kind_is_namespaced(object->kind)) &&
        task_names_are_valid(object->id.namespace, object->id.name))
        return true;
    task_refuse(
        migration, &rule_cannot_script, change,
        "a step needs the uid, name and namespace that %s has in the cluster, and the dump lacks them",
        object ? subject_title(migration->arena, &object->id) : "it")
        ->remedy = "Give --live a whole dump that has this kind, straight from kubectl get -A -o yaml.";
    return false;
}

struct migration_task task_on(struct arena *arena, enum task_action action, const struct object *object,
                              const char *fields, const char *before, const char *after)
{
    struct str uid = object_uid(object);
    return (struct migration_task){
        .action = action,
        .kind = object->kind,
        .namespace = object->id.namespace,
        .name = object->id.name,
        .uid = uid,
        .fields = str_format(arena, "{.metadata.uid} %s", fields).ptr,
        .before = before ? str_format(arena, "%.*s %s", SV(uid), before).ptr : NULL,
        .after = after ? str_format(arena, "%.*s %s", SV(uid), after).ptr : "absent",
    };
}

void task_operation(struct arena *arena, struct node *patch, const char *op, const char *pointer,
                    const struct node *value)
{
    struct node *operation = value_entry(arena, "op", value_string(arena, str_of(op)));
    value_put_text(arena, operation, "path", str_of(pointer));
    value_put(arena, operation, STR("value"), node_flatten(arena, value));
    value_push(arena, patch, operation);
}

struct node *task_patch(struct arena *arena, const struct object *object)
{
    struct node *patch = value_list(arena);
    task_operation(arena, patch, "test", "/metadata/uid", value_string(arena, object_uid(object)));
    return patch;
}

struct node *task_deletion(struct arena *arena, const struct object *object, bool is_exact)
{
    struct node *preconditions = value_entry(arena, "uid", value_string(arena, object_uid(object)));
    if (is_exact)
        value_put_text(arena, preconditions, "resourceVersion",
                       TEXT_AT(object->root, "metadata", "resourceVersion"));
    struct node *options = value_entry(arena, "apiVersion", value_string(arena, STR("v1")));
    value_put_text(arena, options, "kind", STR("DeleteOptions"));
    value_put(arena, options, STR("preconditions"), preconditions);
    return options;
}

static bool is_usable(struct migration *migration, const struct change *change, const struct object *claim,
                      const struct object *volume)
{
    const struct change *applied = notes_get(&migration->comparison->by_object, volume);
    const char *path = object_path(migration->arena, claim);
    if (object_is(claim, "Bound") && !volume)
        task_refuse(migration, &rule_cannot_script, change, "the volume of %s is not in the dump", path)
            ->remedy = "Give --live a dump that has the PersistentVolumes.";
    else if (!objects_are_bound(claim, volume) || !str_equal(volume_ref(volume, "uid"), object_uid(claim)) ||
             object_is_terminating(claim) || object_is_terminating(volume))
        task_refuse(migration, &rule_cannot_script, change,
                    "%s and its volume are not Bound to each other, or one is being deleted", path)
            ->remedy = "If an earlier script was cut off, run that one again. Otherwise see claimpin doctor.";
    else if (applied && applied->next && applier_rules(applied->next_owner->applier)->refuses_conflicts &&
             volume_is_reclaimed(applied->next->root))
        task_refuse(migration, &rule_cannot_script, change,
                    "the script must set Retain on %.*s, which Helm would then reject as a conflict with the "
                    "chart's reclaim policy",
                    SV(volume->id.name))
            ->remedy = "Give that PV the reclaim policy Retain in the manifests too.";
    else
        return true;
    return false;
}

const struct object *task_retain(struct migration *migration, const struct change *change,
                                 const struct object *claim)
{
    struct arena *arena = migration->arena;
    const struct object *volume = snapshot_volume_of(migration->live, claim);
    if (!task_can_name(migration, change, claim) || !is_usable(migration, change, claim, volume) ||
        !task_can_name(migration, change, volume))
        return NULL;
    if (!notes_add(arena, &migration->retained, volume, migration))
        return volume;
    /* The step that moves a volume looks at its claimRef. */
    bool is_moved = notes_get(&migration->moved, claim);
    const char *fields = is_moved
                             ? "{.spec.persistentVolumeReclaimPolicy}"
                             : "{.spec.persistentVolumeReclaimPolicy} {.status.phase} {.spec.claimRef.uid}";
    const char *tie = is_moved ? "" : str_format(arena, " Bound %.*s", SV(object_uid(claim))).ptr;
    struct str policy = TEXT_AT(volume->root, "spec", "persistentVolumeReclaimPolicy");
    struct migration_task task =
        task_on(arena, TASK_EXPECT, volume, fields, NULL, str_format(arena, "Retain%s", tie).ptr);
    task.title =
        str_format(arena, "The volume of %s has the reclaim policy Retain.", object_path(arena, claim)).ptr;
    if (volume_is_reclaimed(volume->root)) {
        struct node *patch = task_patch(arena, volume);
        task_operation(arena, patch, "test", "/spec/claimRef/uid", value_string(arena, object_uid(claim)));
        task_operation(arena, patch, "add", "/spec/persistentVolumeReclaimPolicy",
                       value_string(arena, STR("Retain")));
        task.action = TASK_PATCH;
        task.body = patch;
        task.before = str_format(arena, "%.*s %.*s%s", SV(object_uid(volume)), SV(policy), tie).ptr;
        task.title = str_format(arena, "Set Retain on the volume of %s, in place of %.*s.",
                                object_path(arena, claim), SV(policy))
                         .ptr;
    }
    VEC_PUSH(arena, migration->tasks[PHASE_RETAIN], task);
    return volume;
}

static void expect_pause(struct migration *migration, struct migration_task task)
{
    struct arena *arena = migration->arena;
    task.action = TASK_EXPECT_PAUSE;
    if (task.name.len && task_names_are_valid(task.namespace, task.name) &&
        texts_add(arena, &migration->paused,
                  str_format(arena, "%s/%.*s/%.*s", task.resource, SV(task.namespace), SV(task.name))))
        VEC_PUSH(arena, migration->tasks[PHASE_CHECK], task);
}

void task_expect_pause(struct migration *migration, const struct object *object)
{
    static const char *const flux[][3] = {
        {"kustomizations.kustomize.toolkit.fluxcd.io", "kustomize.toolkit.fluxcd.io/namespace",
         "kustomize.toolkit.fluxcd.io/name"},
        {"helmreleases.helm.toolkit.fluxcd.io", "helm.toolkit.fluxcd.io/namespace",
         "helm.toolkit.fluxcd.io/name"},
    };
    const struct node *labels = NODE_AT(object->root, "metadata", "labels");
    for (size_t i = 0; i < COUNT(flux); i++)
        expect_pause(migration,
                     (struct migration_task){
                         .title = "Flux would put back what the steps take away. Suspend it first.",
                         .namespace = TEXT_AT(labels, flux[i][1]),
                         .name = TEXT_AT(labels, flux[i][2]),
                         .resource = flux[i][0],
                         .fields = "{range .items[*]}suspend={.spec.suspend}{end}",
                         .before = "suspend=|suspend=false"});
    struct migration_task argo = {
        .title = "Argo CD would put back what the steps take away. Turn self-healing off first.",
        .resource = "applications.argoproj.io",
        .fields =
            "{range "
            ".items[*]}{.spec.syncPolicy.automated.selfHeal}/{.spec.syncPolicy.automated.enabled};{end}",
        .before = "*true/;*|*true/true;*"};
    struct subject application = application_of(object, migration->comparison->sides.owner.applier);
    argo.namespace = application.namespace;
    argo.name = application.name;
    expect_pause(migration, argo);
}

const struct object *task_find_class(const struct migration *migration, struct str name)
{
    const struct sides *sides = &migration->comparison->sides;
    const struct snapshot *order[] = {sides->live, sides->next, sides->with};
    const struct object *class = NULL;
    for (size_t i = 0; i < COUNT(order) && !class && name.len; i++)
        class = snapshot_find(order[i], KIND_STORAGE_CLASS, STR(""), name);
    return class;
}

/* With no classes in the dump, the API server decides, before anything has been deleted. */
const char *task_growth_obstacle(const struct migration *migration, struct str class)
{
    const struct object *live = snapshot_find(migration->live, KIND_STORAGE_CLASS, STR(""), class);
    if (!class.len)
        return "a claim with no class cannot grow";
    if (!live)
        return snapshot_has(migration->live, KIND_STORAGE_CLASS) ? "its class is not in the cluster" : NULL;
    return str_is(TEXT_AT(live->root, "allowVolumeExpansion"), "true") ? NULL : "its class cannot expand";
}

bool size_exceeds(struct str size, struct str other)
{
    struct quantity a;
    struct quantity b;
    return quantity_parse(size, &a) && quantity_parse(other, &b) && quantity_compare(a, b) > 0;
}
