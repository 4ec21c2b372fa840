/* A Schedule that covers a claim saves its manifest. The bytes need a method too, and most setups that lack
 * one still report each backup as Completed. */
#include <fnmatch.h>

#include "catalog/backups/disks.h"
#include "catalog/backups/velero_policy.h"
#include "catalog/operators/operator.h"
#include "kube/pod.h"
#include "kube/selector.h"

#define GROUP "velero.io"
#define LISTED "backup.velero.io/backup-volumes"
#define EXCLUDED "backup.velero.io/backup-volumes-excludes"
#define FILES_FLAG "--default-volumes-to-fs-backup"
#define MOVE_FLAG "--default-snapshot-move-data"
#define NODE_AGENT "node-agent"

static const char by_label[] = "velero schedule";
static const char chart_server[] = "velero server from its chart";
static const char default_location[] = "velero default location";

static const struct node *template_of(const struct object *schedule)
{
    return NODE_AT(schedule->root, "spec", "template");
}

static void file_in(struct backups *backups, const struct object *schedule, struct str namespace)
{
    const struct node *several = NODE_AT(template_of(schedule), "orLabelSelectors");
    if (!node_items(several))
        backups_file_selector(backups, by_label, namespace, NODE_AT(template_of(schedule), "labelSelector"),
                              schedule);
    for (size_t i = 0; i < node_items(several); i++)
        backups_file_selector(backups, by_label, namespace, node_item(several, i), schedule);
}

/* The chart makes the server and the node agent together. So where this server is in sight, an agent that is
 * not does not exist. */
static bool is_chart_server(const struct object *object)
{
    struct str chart = TEXT_AT(object->root, "metadata", "labels", "helm.sh/chart");
    size_t version = strlen("velero-");
    return object->kind == KIND_DEPLOYMENT && object->origin != ORIGIN_DUMP && str_starts(chart, "velero-") &&
           chart.len > version && char_is_digit(chart.ptr[version]);
}

static void file(struct backups *backups, const struct object *object)
{
    if (is_chart_server(object))
        backups_file(backups, (struct backup_key){chart_server, object->id.namespace}, object);
    if (backup_is_on(NODE_AT(object->root, "spec", "default")))
        backups_file(backups, (struct backup_key){default_location, object->id.namespace}, object);
    for (const char *const *flag = KEYS(FILES_FLAG, MOVE_FLAG); *flag && object->kind == KIND_DEPLOYMENT;
         flag++)
        if (backup_workload_turns_on(object, *flag, NULL))
            backups_file(backups, (struct backup_key){*flag, object->id.namespace}, object);
    if (!str_is(object->id.kind, "Schedule"))
        return;
    const struct node *namespaces = NODE_AT(template_of(object), "includedNamespaces");
    if (!node_items(namespaces))
        file_in(backups, object, EVERY_NAMESPACE);
    for (size_t i = 0; i < node_items(namespaces); i++) {
        struct str name = node_text(node_item(namespaces, i));
        file_in(backups, object, name.len && namespace_is_valid(name) ? name : EVERY_NAMESPACE);
    }
}

static bool lists_namespace(struct arena *arena, const struct node *patterns, struct str namespace)
{
    struct arena mark = *arena;
    bool is_listed = false;
    for (size_t i = 0; i < node_items(patterns) && !is_listed; i++)
        is_listed = !fnmatch(str_copy(arena, node_text(node_item(patterns, i))).ptr,
                             str_copy(arena, namespace).ptr, 0);
    arena_rewind(arena, mark);
    return is_listed;
}

static bool is_taken_out(const struct node *labels)
{
    return str_is(TEXT_AT(labels, "velero.io/exclude-from-backup"), "true");
}

static bool covers_namespace(const struct inquiry *inquiry, const struct node *template)
{
    struct str name = inquiry->claim->namespace;
    const struct node *included = NODE_AT(template, "includedNamespaces");
    const struct node *excluded = NODE_AT(template, "excludedNamespaces");
    if (!name.len || text_is_unknown(name))
        return !node_items(excluded) &&
               (!node_items(included) || lists_namespace(inquiry->arena, included, name));
    return (!node_items(included) || lists_namespace(inquiry->arena, included, name)) &&
           !lists_namespace(inquiry->arena, excluded, name);
}

static bool lists_resource(const struct node *list, const char *const *names)
{
    for (size_t i = 0; i < node_items(list); i++)
        for (const char *const *name = names; *name; name++)
            if (str_is_any_case(node_text(node_item(list, i)), *name))
                return true;
    return false;
}

static bool filters_in(const struct node *filters, const char *const *names)
{
    for (const char *const *key = KEYS("includedResources", "includedNamespaceScopedResources"); *key; key++)
        if (node_items(NODE_AT(filters, *key)) && !lists_resource(NODE_AT(filters, *key), names))
            return false;
    return !lists_resource(NODE_AT(filters, "excludedResources"), names) &&
           !lists_resource(NODE_AT(filters, "excludedNamespaceScopedResources"), names);
}

/* The filters of the resource policies apply to a kind that the template does not list. */
static bool covers_resource(const struct node *template, const struct node *policies,
                            const char *const *names)
{
    return filters_in(template, names) &&
           (lists_resource(NODE_AT(template, "includedNamespaceScopedResources"), names) ||
            filters_in(NODE_AT(policies, "includeExcludePolicy"), names));
}

static bool selects(const struct node *template, const struct node *labels)
{
    const struct node *several = NODE_AT(template, "orLabelSelectors");
    for (size_t i = 0; i < node_items(several); i++)
        if (selector_matches(node_item(several, i), labels))
            return true;
    return !node_items(several) && selector_matches(NODE_AT(template, "labelSelector"), labels);
}

static const struct object *beside(const struct inquiry *inquiry, const struct object *schedule,
                                   const char *topic)
{
    return backups_first(inquiry->backups, schedule->owner,
                         (struct backup_key){topic, schedule->id.namespace});
}

/* A field of the template, or else the flag of the server beside the Schedule. */
static bool is_set(const struct inquiry *inquiry, const struct object *schedule, const struct node *field,
                   const char *flag)
{
    return field ? backup_is_on(field) : beside(inquiry, schedule, flag) != NULL;
}

/* Velero splits at commas and trims nothing. A volume without a name is a claim template, whose
 * name starts that of the claim. */
static bool lists_volume(const struct inquiry *inquiry, struct str list, struct str volume)
{
    struct str claim = inquiry->claim->name;
    for (struct str name; str_next_part(&list, ',', &name);) {
        bool starts_claim = name.len < claim.len && claim.ptr[name.len] == '-' &&
                            str_equal(name, str_slice(claim, 0, name.len));
        if (volume.len ? str_equal(name, volume) : starts_claim)
            return true;
    }
    return false;
}

struct coverage {
    struct inquiry *inquiry;
    const struct node *template, *policies;
    bool takes_all_files, is_forced;
    bool has_pod, by_file;
};

static void cover_pod(struct coverage *coverage, const struct node *labels, const struct node *annotations,
                      struct str volume)
{
    if (is_taken_out(labels) || !selects(coverage->template, labels))
        return;
    coverage->has_pod = true;
    coverage->by_file |=
        coverage->is_forced ||
        (coverage->takes_all_files ? !lists_volume(coverage->inquiry, TEXT_AT(annotations, EXCLUDED), volume)
                                   : lists_volume(coverage->inquiry, TEXT_AT(annotations, LISTED), volume));
}

/* The series that an operator's resource makes the claim in, or NULL. */
static const struct made_claim *series_of(const struct inquiry *inquiry)
{
    const struct object *maker = inquiry->claim->maker;
    struct made_claims *all = notes_get(inquiry->backups->made, maker);
    if (!all) {
        all = NEW(inquiry->arena, struct made_claims);
        *all = operator_claims(inquiry->arena, maker);
        notes_put(inquiry->arena, inquiry->backups->made, maker, all);
    }
    for (size_t i = 0; i < all->len; i++)
        if (!all->at[i].index && operator_names(&all->at[i], inquiry->claim->name))
            return &all->at[i];
    return NULL;
}

static void cover_pods(struct coverage *coverage)
{
    const struct backup_question *claim = coverage->inquiry->claim;
    if (!covers_resource(coverage->template, coverage->policies, KEYS("*", "pods", "pod", "po")))
        return;
    for (size_t i = 0; i < claim->mount_count; i++)
        if (backup_mount_runs(&claim->mounts[i]))
            cover_pod(coverage, pod_labels(claim->mounts[i].workload),
                      backup_pod_annotations(claim->mounts[i].workload), claim->mounts[i].volume);
    if (!claim->maker || claim->maker->kind != KIND_OTHER)
        return;
    const struct made_claim *made = series_of(coverage->inquiry);
    if (!made)
        cover_pod(coverage, NULL, NULL, STR(""));
    else if (made->pod.runs)
        cover_pod(coverage, made->pod.labels, made->pod.annotations, made->pod.volume);
}

static bool is_host_path(const struct inquiry *inquiry)
{
    const struct backup_question *claim = inquiry->claim;
    if (claim->volume)
        return NODE_AT(claim->volume->root, "spec", "hostPath");
    return str_is(disks_driver(NULL, claim->class), "rancher.io/local-path") &&
           !str_is(str_or(TEXT_AT(inquiry->annotations, "volumeType"),
                          node_text(object_annotation(claim->class, "defaultVolumeType"))),
                   "local");
}

/* Before Velero 1.10 the agent was called restic. */
static bool lacks_agent(const struct inquiry *inquiry, const struct object *schedule)
{
    return beside(inquiry, schedule, chart_server) &&
           !inquiry_find(inquiry, "apps", "DaemonSet", STR(""), STR(NODE_AGENT)) &&
           !inquiry_find(inquiry, "apps", "DaemonSet", STR(""), STR("restic"));
}

static bool lacks_csi_feature(const struct object *server)
{
    const struct node *arguments = NODE_AT(node_item(NODE_AT(pod_spec(server), "containers"), 0), "args");
    for (size_t i = 0; i < node_items(arguments); i++)
        if (str_contains(node_text(node_item(arguments, i)), "EnableCSI") ||
            text_is_unknown(node_text(node_item(arguments, i))))
            return false;
    return true;
}

static const char *why_no_mover(const struct inquiry *inquiry, const struct object *schedule)
{
    const struct object *server = beside(inquiry, schedule, chart_server);
    if (server && lacks_csi_feature(server))
        return "cannot move a snapshot's data, since the server lacks the feature EnableCSI";
    return lacks_agent(inquiry, schedule) ? "cannot move a snapshot's data without the DaemonSet " NODE_AGENT
                                          : NULL;
}

static const char *why_no_files(const struct inquiry *inquiry, const struct object *schedule)
{
    if (lacks_agent(inquiry, schedule))
        return "cannot copy files without the DaemonSet " NODE_AGENT;
    if (is_host_path(inquiry))
        return "cannot copy the files of a hostPath volume";
    return str_is(TEXT_AT(inquiry->spec, "volumeMode"), "Block") ? "cannot copy files from a Block volume"
                                                                 : NULL;
}

static bool leaves_volumes_out(const struct node *template)
{
    const char *const *names = KEYS("*", "persistentvolumes", "persistentvolume", "pv");
    const struct node *included = NODE_AT(template, "includedResources");
    const struct node *cluster_wide = NODE_AT(template, "includeClusterResources");
    return (cluster_wide && !backup_is_on(cluster_wide)) ||
           (node_items(included) && !lists_resource(included, names)) ||
           lists_resource(NODE_AT(template, "excludedResources"), names) ||
           lists_resource(NODE_AT(template, "excludedClusterScopedResources"), names);
}

static const char *why_no_snapshot(const struct inquiry *inquiry, const struct object *schedule,
                                   bool is_forced)
{
    const struct backup_question *claim = inquiry->claim;
    const struct node *snapshots = NODE_AT(template_of(schedule), "snapshotVolumes");
    struct str driver = disks_driver(claim->volume, claim->class);
    bool lacks_csi = claim->volume ? !NODE_AT(claim->volume->root, "spec", "csi") : str_contains(driver, "/");
    if (snapshots && !backup_is_on(snapshots) && !is_forced)
        return "takes no snapshots, and copies no files of the claim from a running pod";
    if (leaves_volumes_out(template_of(schedule)))
        return "copies no files of the claim from a running pod, and leaves PersistentVolumes out";
    if (disks_snapshots_outlive(driver))
        return NULL;
    if (lacks_csi)
        return "copies no files of the claim from a running pod, and its volume has no CSI driver to take a "
               "snapshot";
    if (is_set(inquiry, schedule, NODE_AT(template_of(schedule), "snapshotMoveData"), MOVE_FLAG))
        return why_no_mover(inquiry, schedule);
    return "copies no files of the claim from a running pod, and without snapshotMoveData a snapshot stays "
           "in the storage system";
}

/* NULL if it is not in sight. */
static const struct object *location_of(const struct inquiry *inquiry, const struct object *schedule)
{
    struct str name = TEXT_AT(template_of(schedule), "storageLocation");
    const struct object *marked = name.len ? NULL : beside(inquiry, schedule, default_location);
    return marked ? marked
                  : inquiry_find(inquiry, GROUP, "BackupStorageLocation", schedule->id.namespace,
                                 str_or(name, STR("default")));
}

/* Why a Schedule that covers the claim saves nothing of it, or NULL. */
static const char *why_idle(const struct inquiry *inquiry, const struct object *schedule)
{
    const struct object *namespace =
        inquiry_find(inquiry, "", "Namespace", STR(""), inquiry->claim->namespace);
    const struct object *location = location_of(inquiry, schedule);
    if (backup_may_be_on(NODE_AT(schedule->root, "spec", "paused")) ||
        !TEXT_AT(schedule->root, "spec", "schedule").len)
        return "is paused, or has no schedule";
    if (location && str_is(TEXT_AT(location->root, "spec", "accessMode"), "ReadOnly"))
        return "writes to a BackupStorageLocation that is ReadOnly";
    if (is_taken_out(inquiry->labels) ||
        (namespace && is_taken_out(NODE_AT(namespace->root, "metadata", "labels"))))
        return "leaves out what has the label velero.io/exclude-from-backup";
    return NULL;
}

static void note_backup(struct inquiry *inquiry, const struct object *schedule, bool by_file)
{
    const struct object *location = location_of(inquiry, schedule);
    if (!inquiry_backed_up(inquiry, schedule))
        return;
    inquiry->answer.store = location;
    if (!by_file)
        inquiry_assume(inquiry, "Velero has a snapshotter for the claim's storage");
    if (location)
        inquiry_assume_store(inquiry, TEXT_AT(location->root, "spec", "config", "s3Url"));
}

static bool backs_up(struct inquiry *inquiry, const struct object *schedule)
{
    const struct node *template = template_of(schedule);
    struct str policy = TEXT_AT(template, "resourcePolicy", "name");
    const struct node *policies =
        velero_policies(inquiry, inquiry_find(inquiry, "", "ConfigMap", schedule->id.namespace, policy));
    if (!covers_namespace(inquiry, template) ||
        !covers_resource(template, policies,
                         KEYS("*", "persistentvolumeclaims", "persistentvolumeclaim", "pvc")))
        return false;
    struct str action = {0};
    bool is_known = !policy.len || velero_policy_action(inquiry, policies, &action);
    const struct node *files = NODE_AT(template, "defaultVolumesToRestic");
    files = backup_is_on(files) ? files : NODE_AT(template, "defaultVolumesToFsBackup");
    struct coverage coverage = {inquiry, template, policies, is_set(inquiry, schedule, files, FILES_FLAG),
                                str_is(action, "fs-backup")};
    cover_pods(&coverage);
    if (!coverage.has_pod && !selects(template, inquiry->labels))
        return false;
    const char *idle = why_idle(inquiry, schedule);
    if (idle)
        return inquiry_no_backup(inquiry, schedule, "%s", idle);
    if (!is_known)
        return inquiry_no_backup(inquiry, schedule,
                                 "may skip the claim: the ConfigMap %.*s, or the volume that its policies "
                                 "ask about, is not in sight",
                                 SV(policy));
    if (action.len && !str_is(action, "snapshot") && !(coverage.is_forced && coverage.by_file))
        return inquiry_no_backup(inquiry, schedule,
                                 "has the volume policy %.*s for the claim, and copies nothing", SV(action));
    bool by_file = coverage.by_file && !str_is(action, "snapshot");
    const char *reason =
        by_file ? why_no_files(inquiry, schedule) : why_no_snapshot(inquiry, schedule, action.len);
    if (reason)
        return inquiry_no_backup(inquiry, schedule, "%s", reason);
    note_backup(inquiry, schedule, by_file);
    return true;
}

static bool select_by(struct inquiry *inquiry, const struct node *labels)
{
    return inquiry_select(inquiry, by_label, inquiry->claim->namespace, labels, backs_up) ||
           inquiry_select(inquiry, by_label, EVERY_NAMESPACE, labels, backs_up);
}

/* A pod that a Schedule selects brings its claims along. */
static void find_backup(struct inquiry *inquiry)
{
    const struct backup_question *claim = inquiry->claim;
    bool is_found = inquiry->answer.backup || select_by(inquiry, inquiry->labels);
    for (size_t i = 0; i < claim->mount_count && !is_found; i++)
        is_found =
            backup_mount_runs(&claim->mounts[i]) && select_by(inquiry, pod_labels(claim->mounts[i].workload));
}

/* The name of a claim-backed volume of the pod that the list lacks. It is the volume of the claim `meant`, if
 * there is one. */
static struct str unlisted_volume(const struct object *workload, const struct texts *listed, struct str meant)
{
    struct str found = {0};
    for (size_t i = 0; i < node_items(workload->templates); i++)
        if (!texts_have(listed, template_name(node_item(workload->templates, i))))
            found = str_or(found, template_name(node_item(workload->templates, i)));
    for (size_t i = 0; i < node_items(workload->volumes); i++) {
        const struct node *volume = node_item(workload->volumes, i);
        if (pod_volume_claim(volume).len && !texts_have(listed, TEXT_AT(volume, "name")) &&
            (!found.len || str_equal(pod_volume_claim(volume), meant)))
            found = TEXT_AT(volume, "name");
    }
    return found;
}

static void examine(const struct backups *backups, const struct object *object, struct backup_faults *faults)
{
    if (!kind_is_workload(object->kind))
        return;
    const struct node *list = NODE_AT(backup_pod_annotations(object), LISTED);
    struct texts listed = {0};
    struct str stray = {0};
    if (!list && object_annotation(object, LISTED) && unlisted_volume(object, &listed, stray).len)
        backup_fault(backups->arena, faults, object, object_annotation(object, LISTED),
                     "Move the annotation to the metadata of the pod template.",
                     "has the annotation " LISTED " on itself, and Velero reads it only on a pod");
    struct str names = text_is_unknown(node_text(list)) ? STR("") : node_text(list);
    for (struct str name; str_next_part(&names, ',', &name);) {
        texts_add(backups->arena, &listed, name);
        if (!stray.len && workload_find_volume(object, name) == NOT_FOUND &&
            workload_find_template(object, name) == NOT_FOUND)
            stray = name;
    }
    struct str missed = stray.len ? unlisted_volume(object, &listed, stray) : stray;
    if (missed.len)
        backup_fault(backups->arena, faults, object, list,
                     "List the names of the pod's volumes, not those of its claims, with commas and no "
                     "spaces between them.",
                     LISTED
                     " lists \"%.*s\", which is no volume of the pod, and does not list the volume %.*s",
                     SV(stray), SV(missed));
}

const struct backup_tool backup_tool_velero = {
    .name = "velero",
    .title = "Velero",
    .reach = REACH_SELECTED,
    .scratch_group = GROUP,
    .repository = "vmware-tanzu/velero",
    .version = "commit d30d389b of 2026-05-20",
    .files = KEYS("pkg/apis/velero/v1/backup_types.go", "pkg/backup/item_backupper.go",
                  "pkg/podvolume/backupper.go", "pkg/controller/backup_controller.go",
                  "internal/volumehelper/volume_policy_helper.go",
                  "internal/resourcepolicies/volume_resources.go", "pkg/restore/actions/csi/pvc_action.go"),
    .backed_up =
        "A Schedule that is not paused covers the claim's namespace, kind and labels, and copies its bytes: "
        "by file "
        "from a running pod, by a snapshot with `snapshotMoveData`, or by a snapshot of a cloud's disk.",
    .restored = "Never by itself. Somebody makes a Restore, before the manifests are applied: Velero does "
                "not fill a claim that exists.",
    .notes = KEYS("Files are copied if the pod's `" LISTED
                  "` lists the pod's volume. With `defaultVolumesToFsBackup` they are "
                  "copied unless `" EXCLUDED "` lists it. A hostPath volume is never copied.",
                  "If the server's Deployment is in sight, its flags `" FILES_FLAG "` and `" MOVE_FLAG
                  "` give the defaults.",
                  "If the server comes from Velero's Helm chart, files and `snapshotMoveData` count only "
                  "with the DaemonSet `" NODE_AGENT
                  "`, which `deployNodeAgent` makes. `snapshotMoveData` also needs the feature `EnableCSI`.",
                  "A Schedule does not count if its BackupStorageLocation is in sight and is `ReadOnly`.",
                  "A Schedule with a `resourcePolicy` counts only if that ConfigMap is in sight. The first "
                  "volume policy that "
                  "matches chooses the method.",
                  "The label `velero.io/exclude-from-backup` takes a claim, a pod or a Namespace out."),
    .kinds =
        (const struct backup_kind[]){
            {GROUP, "Schedule",
             KEYS("spec.paused", "spec.schedule", "spec.template.includedNamespaces",
                  "spec.template.excludedNamespaces", "spec.template.includedResources",
                  "spec.template.excludedResources", "spec.template.includedNamespaceScopedResources",
                  "spec.template.excludedNamespaceScopedResources", "spec.template.includeClusterResources",
                  "spec.template.excludedClusterScopedResources", "spec.template.labelSelector",
                  "spec.template.orLabelSelectors", "spec.template.snapshotVolumes",
                  "spec.template.snapshotMoveData", "spec.template.defaultVolumesToFsBackup",
                  "spec.template.defaultVolumesToRestic", "spec.template.resourcePolicy",
                  "spec.template.storageLocation")},
            {GROUP, "BackupStorageLocation", KEYS("spec.accessMode", "spec.default")},
            {"apps", "DaemonSet"},
            {"apps", "Deployment"},
            {"", "ConfigMap"},
            {"", "Namespace"},
            {0}},
    .settings = KEYS(LISTED, EXCLUDED, FILES_FLAG, MOVE_FLAG, "defaultVolumeType", "volumeType"),
    .file = file,
    .find_backup = find_backup,
    .examine = examine,
};
