/* A volume is in the group default only while it has no job of its own, so one label for a snapshot job ends
 * its backups. */
#include "catalog/backups/disks.h"
#include "catalog/backups/tool.h"
#include "yaml/value.h"

#define GROUP "longhorn.io"
#define DRIVER "driver.longhorn.io"
#define JOB_LABEL "recurring-job.longhorn.io"
#define GROUP_LABEL "recurring-job-group.longhorn.io"
#define SOURCE_LABEL JOB_LABEL "/source"
#define SELECTOR "recurringJobSelector"

static const char by_job[] = "longhorn backup job";
static const char by_group[] = "longhorn backup group";

static void file(struct backups *backups, const struct object *object)
{
    const struct node *spec = NODE_AT(object->root, "spec");
    if (!str_is(object->id.kind, "RecurringJob") || !TEXT_AT(spec, "cron").len ||
        !str_in(TEXT_AT(spec, "task"), KEYS("backup", "backup-force-create")))
        return;
    backups_file(backups, (struct backup_key){by_job, EVERY_NAMESPACE, object->id.name}, object);
    for (size_t i = 0; i < node_items(NODE_AT(spec, "groups")); i++)
        backups_file(
            backups,
            (struct backup_key){by_group, EVERY_NAMESPACE, node_text(node_item(NODE_AT(spec, "groups"), i))},
            object);
}

/* Longhorn makes its own StorageClass from the text in a ConfigMap, so no manifest has that class. */
static const struct node *class_of(const struct inquiry *inquiry)
{
    const struct backup_question *claim = inquiry->claim;
    if (claim->class)
        return claim->class->root;
    const struct object *map = inquiry_find(inquiry, "", "ConfigMap", STR(""), STR("longhorn-storageclass"));
    const struct node *class =
        map ? backups_parse(inquiry->backups, NODE_AT(map->root, "data", "storageclass.yaml")) : NULL;
    if (claim->class_name.len || claim->volume || NODE_AT(inquiry->spec, "storageClassName"))
        return str_equal(TEXT_AT(class, "metadata", "name"), claim->class_name) ? class : NULL;
    return class && class_is_default(class) ? class : NULL;
}

static bool is_longhorn(const struct inquiry *inquiry, const struct node *class)
{
    if (inquiry->claim->volume)
        return str_is(disks_driver(inquiry->claim->volume, NULL), DRIVER);
    return class ? str_is(TEXT_AT(class, "provisioner"), DRIVER)
                 : str_is(inquiry->claim->class_name, "longhorn");
}

/* The jobs and groups that a volume is in, as far as they lead to a backup. */
struct membership {
    const struct inquiry *inquiry;
    bool has_any;
    const struct object *job;
};

static void join(struct membership *membership, bool is_group, struct str name)
{
    const struct inquiry *inquiry = membership->inquiry;
    struct backup_key key = {is_group ? by_group : by_job, EVERY_NAMESPACE, name};
    membership->has_any = true;
    membership->job =
        membership->job ? membership->job : backups_first(inquiry->backups, inquiry->claim->owner, key);
}

static struct membership by_labels(const struct inquiry *inquiry, const struct node *labels)
{
    struct membership membership = {inquiry};
    labels = node_flatten(inquiry->arena, labels);
    for (size_t i = 0; i < node_entries(labels); i++) {
        struct str prefix = {0};
        struct str name = {0};
        if (!str_cut(node_key(labels, i), '/', &prefix, &name) ||
            !str_in(prefix, KEYS(JOB_LABEL, GROUP_LABEL)) || str_is(node_key(labels, i), SOURCE_LABEL))
            continue;
        membership.has_any = true;
        if (str_is(node_text(node_value(labels, i)), "enabled"))
            join(&membership, str_is(prefix, GROUP_LABEL), name);
    }
    return membership;
}

static struct membership membership_of(const struct inquiry *inquiry, const struct node *class)
{
    const struct node *csi =
        inquiry->claim->volume ? NODE_AT(inquiry->claim->volume->root, "spec", "csi") : NULL;
    const struct object *volume =
        csi ? inquiry_find(inquiry, GROUP, "Volume", STR(""), TEXT_AT(csi, "volumeHandle")) : NULL;
    if (str_is(TEXT_AT(inquiry->labels, SOURCE_LABEL), "enabled"))
        return by_labels(inquiry, inquiry->labels);
    if (volume)
        return by_labels(inquiry, NODE_AT(volume->root, "metadata", "labels"));
    /* A class counts only when a volume is made, and the volume's attributes record what it said then. */
    const struct node *attributes = NODE_AT(csi, "volumeAttributes");
    const struct node *text = NODE_AT(attributes ? attributes : NODE_AT(class, "parameters"), SELECTOR);
    const struct node *selector = backups_parse(inquiry->backups, text);
    struct membership membership = {inquiry, .has_any = node_text(text).len && !selector};
    for (size_t i = 0; i < node_items(selector); i++)
        join(&membership, backup_is_on(NODE_AT(node_item(selector, i), "isGroup")),
             TEXT_AT(node_item(selector, i), "name"));
    return membership;
}

static void find_backup(struct inquiry *inquiry)
{
    const struct node *class = class_of(inquiry);
    if (!is_longhorn(inquiry, class))
        return;
    struct membership membership = membership_of(inquiry, class);
    const struct object *by_default =
        backups_first(inquiry->backups, inquiry->claim->owner,
                      (struct backup_key){by_group, EVERY_NAMESPACE, STR("default")});
    const struct object *job = membership.has_any ? membership.job : by_default;
    const struct object *meant = by_labels(inquiry, inquiry->labels).job;
    const struct object *target =
        inquiry_find(inquiry, GROUP, "BackupTarget", STR(""),
                     str_or(TEXT_AT(class, "parameters", "backupTargetName"), STR("default")));
    if (meant && !job) {
        backup_fault(inquiry->arena, &inquiry->answer.faults, NULL, inquiry->labels,
                     "Add the label " SOURCE_LABEL ": enabled to the claim.",
                     "has a label for %s, which Longhorn ignores without the label " SOURCE_LABEL,
                     backup_title(inquiry->arena, meant));
        inquiry_no_backup(inquiry, meant, "ignores the claim's labels without " SOURCE_LABEL ": enabled");
    }
    if (!job && by_default)
        inquiry_no_backup(inquiry, by_default,
                          "takes the group default, which a volume leaves once it has any job or group");
    else if (job && target && !TEXT_AT(target->root, "spec", "backupTargetURL").len)
        inquiry_no_backup(inquiry, job, "has nowhere to write: %s has no backupTargetURL",
                          backup_title(inquiry->arena, target));
    else if (job && inquiry_backed_up(inquiry, job))
        inquiry_assume(inquiry, "Longhorn has a backup target, and the volume is attached when its job runs");
}

static void find_restore(struct inquiry *inquiry)
{
    const struct object *class = inquiry->claim->class;
    if (class && str_is(disks_driver(NULL, class), DRIVER) &&
        TEXT_AT(class->root, "parameters", "fromBackup").len)
        inquiry_restored(inquiry, class, "the one backup that its class names");
}

const struct backup_tool backup_tool_longhorn = {
    .name = "longhorn",
    .title = "Longhorn",
    .reach = REACH_SELECTED,
    .scratch_group = GROUP,
    .repository = "longhorn/longhorn-manager",
    .version = "commit 5ddaa369 of 2026-08-14",
    .files = KEYS("k8s/pkg/apis/longhorn/v1beta2/recurringjob.go", "controller/volume_controller.go",
                  "datastore/longhorn.go", "csi/util.go", "webhook/resources/backup/validator.go"),
    .backed_up = "A RecurringJob with the task `backup` or `backup-force-create` has the claim's volume, by "
                 "its name or by one of its groups. "
                 "A volume with no job and no group is in the group `default`.",
    .restored = "Not from its latest backup. A StorageClass with `fromBackup` fills each new claim from one "
                "fixed backup.",
    .notes = KEYS("A volume's jobs are those in the claim's labels, if the claim has `" SOURCE_LABEL
                  ": enabled`. Otherwise they are those "
                  "in the labels of Longhorn's Volume, if that is in sight, or in the `" SELECTOR
                  "` that the StorageClass had when the volume was made.",
                  "A class named `longhorn` that is not in sight is taken to be Longhorn's own.",
                  "A job does not count if its BackupTarget is in sight and has no URL."),
    .kinds =
        (const struct backup_kind[]){{GROUP, "RecurringJob", KEYS("spec.cron", "spec.groups", "spec.task")},
                                     {GROUP, "Volume", KEYS("metadata.labels")},
                                     {GROUP, "BackupTarget"},
                                     {"", "ConfigMap"},
                                     {0}},
    .settings = KEYS(SELECTOR),
    .file = file,
    .find_backup = find_backup,
    .find_restore = find_restore,
};
