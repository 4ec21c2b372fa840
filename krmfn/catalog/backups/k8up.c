/* One Schedule takes the claims of its namespace, but an annotation or the operator's setting leaves some
 * out. */
#include "catalog/backups/tool.h"
#include "kube/pod.h"
#include "kube/selector.h"

#define GROUP "k8up.io"
#define WANTED "k8up.io/backup"
#define COMMAND "k8up.io/backupcommand"
#define OPT_IN_FLAG "--skip-pvcs-without-annotation"
#define OPT_IN_VARIABLE "BACKUP_SKIP_WITHOUT_ANNOTATION"

static const char by_label[] = "k8up schedule";
static const char opt_in[] = "k8up operator that needs the annotation";

/* An empty list is dropped when the Schedule makes a Backup. */
static const struct node *selectors_of(const struct object *schedule)
{
    const struct node *selectors = NODE_AT(schedule->root, "spec", "backup", "labelSelectors");
    return node_items(selectors) ? selectors : NULL;
}

static void file(struct backups *backups, const struct object *object)
{
    if (object->kind == KIND_DEPLOYMENT && backup_workload_turns_on(object, OPT_IN_FLAG, OPT_IN_VARIABLE))
        backups_file(backups, (struct backup_key){opt_in, EVERY_NAMESPACE}, object);
    if (!str_is(object->id.kind, "Schedule") || !TEXT_AT(object->root, "spec", "backup", "schedule").len)
        return;
    if (!selectors_of(object))
        backups_file_selector(backups, by_label, object->id.namespace, NULL, object);
    for (size_t i = 0; i < node_items(selectors_of(object)); i++)
        backups_file_selector(backups, by_label, object->id.namespace, node_item(selectors_of(object), i),
                              object);
}

static bool selects(struct inquiry *inquiry, const struct object *schedule)
{
    for (size_t i = 0; i < node_items(selectors_of(schedule)); i++)
        if (selector_matches(node_item(selectors_of(schedule), i), inquiry->labels))
            return true;
    return !selectors_of(schedule);
}

static const char *why_left_out(const struct inquiry *inquiry)
{
    const struct node *wanted = NODE_AT(inquiry->annotations, WANTED);
    if (str_is(TEXT_AT(inquiry->spec, "volumeMode"), "Block"))
        return "k8up copies files, and cannot mount a Block volume";
    if (wanted)
        return str_in(node_text(wanted), KEYS("true", "True", "TRUE", "t", "T", "1"))
                   ? NULL
                   : "its annotation " WANTED " is not true";
    if (backups_first(inquiry->backups, inquiry->claim->owner, (struct backup_key){opt_in, EVERY_NAMESPACE}))
        return "the operator takes only claims with the annotation " WANTED;
    unsigned access = terms_of_claim(inquiry->claim->request).access;
    return access & (READ_WRITE_ONCE | READ_WRITE_MANY)
               ? NULL
               : "it is neither ReadWriteOnce nor ReadWriteMany, and lacks the annotation " WANTED;
}

static size_t claims_of(const struct object *workload)
{
    size_t count = node_items(workload->templates);
    for (size_t i = 0; i < node_items(workload->volumes); i++)
        count += pod_volume_claim(node_item(workload->volumes, i)).len > 0;
    return count;
}

/* A dump of a pod with several claims may be of any of them. */
static void find_command(struct inquiry *inquiry, const struct backup_mount *mount)
{
    if (!backup_mount_runs(mount) || !NODE_AT(backup_pod_annotations(mount->workload), COMMAND) ||
        claims_of(mount->workload) != 1)
        return;
    struct inquiry of_pod = *inquiry;
    of_pod.labels = pod_labels(mount->workload);
    const struct object *schedule =
        inquiry_select(&of_pod, by_label, inquiry->claim->namespace, of_pod.labels, selects);
    if (schedule && inquiry_backed_up(inquiry, schedule))
        inquiry_assume(inquiry, "the output of the pod's " COMMAND " holds the claim's data");
}

static void find_backup(struct inquiry *inquiry)
{
    const struct backup_question *claim = inquiry->claim;
    const struct object *schedule =
        inquiry_select(inquiry, by_label, claim->namespace, inquiry->labels, selects);
    const char *reason = schedule ? why_left_out(inquiry) : NULL;
    if (reason)
        inquiry_no_backup(inquiry, schedule, "leaves the claim out: %s", reason);
    if (!reason && schedule && inquiry_backed_up(inquiry, schedule)) {
        const struct node *own = NODE_AT(schedule->root, "spec", "backup", "backend");
        inquiry_assume_namespace(inquiry, schedule);
        inquiry_assume_store(
            inquiry, TEXT_AT(own ? own : NODE_AT(schedule->root, "spec", "backend"), "s3", "endpoint"));
    }
    for (size_t i = 0; i < claim->mount_count && !inquiry->answer.backup; i++)
        find_command(inquiry, &claim->mounts[i]);
}

const struct backup_tool backup_tool_k8up = {
    .name = "k8up",
    .title = "k8up",
    .reach = REACH_SELECTED,
    .scratch_group = GROUP,
    .repository = "k8up-io/k8up",
    .version = "commit 80a2ae8c of 2026-06-29",
    .files = KEYS("api/v1/schedule_types.go", "api/v1/restore_types.go",
                  "operator/backupcontroller/executor.go", "cmd/operator/main.go"),
    .backed_up = "A Schedule in the claim's namespace has `backup.schedule`, and no `labelSelectors` or one "
                 "that matches. "
                 "The claim's annotation `" WANTED
                 "` is true, or is absent and the claim is ReadWriteOnce or ReadWriteMany.",
    .restored =
        "Never by itself. Somebody makes a Restore that names the claim in `restoreMethod.folder.claimName`.",
    .notes = KEYS("If the operator's Deployment is in sight and sets `" OPT_IN_VARIABLE
                  "`, a claim needs the annotation. A Block volume is never copied.",
                  "A pod's `" COMMAND "` counts for the pod's claim, if it has only one."),
    .kinds = (const struct backup_kind[]){{GROUP, "Schedule",
                                           KEYS("spec.backup.schedule", "spec.backup.labelSelectors")},
                                          {GROUP, "Restore"},
                                          {"apps", "Deployment"},
                                          {0}},
    .links =
        (const struct backup_link[]){
            {"Restore", KEYS("spec", "restoreMethod", "folder", "claimName"), A_CLAIM},
            {"Schedule", KEYS("spec", "restore", "restoreMethod", "folder", "claimName"), A_CLAIM},
            {0}},
    .settings = KEYS(WANTED, OPT_IN_FLAG, OPT_IN_VARIABLE),
    .file = file,
    .find_backup = find_backup,
};
