/* An object store with no ScheduledBackup has no base backup, and a Cluster that starts with initdb comes
 * back empty. */
#include "catalog/backups/disks.h"
#include "catalog/backups/snapshots.h"

#define GROUP "postgresql.cnpg.io"
#define STORE_GROUP "barmancloud.cnpg.io"
#define BARMAN_PLUGIN "barman-cloud.cloudnative-pg.io"
#define SKIP_CHECK "cnpg.io/skipEmptyWalArchiveCheck"
#define HIBERNATION "cnpg.io/hibernation"

static const char by_cluster[] = "cloudnative-pg schedule of cluster";
static const char by_archive[] = "cloudnative-pg cluster of archive";

static const struct node *named_item(const struct node *list, struct str name)
{
    for (size_t i = 0; i < node_items(list); i++)
        if (str_equal(TEXT_AT(node_item(list, i), "name"), name))
            return node_item(list, i);
    return NULL;
}

static const struct node *plugin_of(const struct object *cluster, struct str name)
{
    const struct node *plugin = named_item(NODE_AT(cluster->root, "spec", "plugins"), name);
    return NODE_AT(plugin, "enabled") && !backup_is_on(NODE_AT(plugin, "enabled")) ? NULL : plugin;
}

/* The folder of one server in an object store. `name` is empty if there is none. */
static struct backup_key archive_in(struct arena *arena, const struct node *store, struct str server)
{
    struct str path = TEXT_AT(store, "destinationPath");
    while (str_ends(path, "/"))
        path.len--;
    return (struct backup_key){by_archive, EVERY_NAMESPACE,
                               path.len ? str_format(arena, "%.*s/%.*s", SV(path), SV(server)) : path,
                               TEXT_AT(store, "endpointURL")};
}

static struct backup_key plugin_archive(const struct backups *backups, const struct object *cluster,
                                        const struct node *plugin)
{
    struct str name = TEXT_AT(plugin, "parameters", "barmanObjectName");
    struct str server = str_or(TEXT_AT(plugin, "parameters", "serverName"), cluster->id.name);
    const struct object *store = backups_first(
        backups, cluster->owner, backup_name_key(STORE_GROUP, "ObjectStore", cluster->id.namespace, name));
    if (store)
        return archive_in(backups->arena, NODE_AT(store->root, "spec", "configuration"), server);
    return (struct backup_key){
        by_archive, EVERY_NAMESPACE,
        name.len ? str_format(backups->arena, "%.*s in the ObjectStore %.*s", SV(server), SV(name)) : name,
        cluster->id.namespace};
}

/* A Cluster that is moving to the plugin has two archives. */
static struct backup_key archive_written(const struct backups *backups, const struct object *cluster,
                                         bool by_plugin)
{
    const struct node *store = NODE_AT(cluster->root, "spec", "backup", "barmanObjectStore");
    const struct node *plugin = plugin_of(cluster, STR(BARMAN_PLUGIN));
    return by_plugin
               ? plugin_archive(backups, cluster, plugin)
               : archive_in(backups->arena, store, str_or(TEXT_AT(store, "serverName"), cluster->id.name));
}

static const struct node *recovery_of(const struct object *cluster)
{
    return NODE_AT(cluster->root, "spec", "bootstrap", "recovery");
}

static const struct node *recovery_source(const struct object *cluster)
{
    return named_item(NODE_AT(cluster->root, "spec", "externalClusters"),
                      TEXT_AT(recovery_of(cluster), "source"));
}

static struct backup_key archive_read(const struct backups *backups, const struct object *cluster)
{
    const struct node *source = recovery_source(cluster);
    const struct node *store = NODE_AT(source, "barmanObjectStore");
    return NODE_AT(source, "plugin")
               ? plugin_archive(backups, cluster, NODE_AT(source, "plugin"))
               : archive_in(backups->arena, store,
                            str_or(TEXT_AT(store, "serverName"), TEXT_AT(source, "name")));
}

static bool is_same_archive(struct backup_key a, struct backup_key b)
{
    return a.name.len && str_equal(a.name, b.name) && str_equal(a.detail, b.detail);
}

static bool reads_own_archive(const struct backups *backups, const struct object *cluster)
{
    struct backup_key read = archive_read(backups, cluster);
    return is_same_archive(read, archive_written(backups, cluster, false)) ||
           is_same_archive(read, archive_written(backups, cluster, true));
}

static struct str method_of(const struct object *schedule)
{
    return str_or(TEXT_AT(schedule->root, "spec", "method"), STR("barmanObjectStore"));
}

/* What the method needs in the Cluster and does not find there, or NULL. */
static const char *missing_part(struct arena *arena, const struct object *schedule,
                                const struct object *cluster)
{
    struct str method = method_of(schedule);
    struct str plugin = TEXT_AT(schedule->root, "spec", "pluginConfiguration", "name");
    if (!str_is(method, "plugin"))
        return node_get(NODE_AT(cluster->root, "spec", "backup"), method)
                   ? NULL
                   : str_format(arena, "spec.backup.%.*s", SV(method)).ptr;
    if (!plugin_of(cluster, plugin))
        return str_format(arena, "the plugin \"%.*s\" in spec.plugins", SV(plugin)).ptr;
    bool lacks_store = str_is(plugin, BARMAN_PLUGIN) &&
                       !NODE_AT(plugin_of(cluster, plugin), "parameters", "barmanObjectName");
    return lacks_store ? "the plugin's parameter barmanObjectName" : NULL;
}

static const char *why_idle(struct arena *arena, const struct object *schedule, const struct object *cluster)
{
    const char *missing = missing_part(arena, schedule, cluster);
    if (backup_may_be_on(NODE_AT(schedule->root, "spec", "suspend")) ||
        !TEXT_AT(schedule->root, "spec", "schedule").len)
        return "is suspended, or has no schedule";
    if (object_annotation_is(cluster, HIBERNATION, "on"))
        return "cannot back up a Cluster that hibernates";
    return missing ? str_format(arena, "needs %s, which the Cluster lacks", missing).ptr : NULL;
}

static const struct object *cluster_of(const struct backups *backups, const struct object *schedule)
{
    return backups_first(backups, schedule->owner,
                         backup_name_key(GROUP, "Cluster", schedule->id.namespace,
                                         TEXT_AT(schedule->root, "spec", "cluster", "name")));
}

static bool fills_archive(struct arena *arena, const struct object *schedule, const struct object *cluster)
{
    return !why_idle(arena, schedule, cluster) && !str_is(method_of(schedule), "volumeSnapshot");
}

static void file(struct backups *backups, const struct object *object)
{
    if (!str_is(object->id.kind, "ScheduledBackup"))
        return;
    const struct object *cluster = cluster_of(backups, object);
    backups_file(backups,
                 (struct backup_key){by_cluster, object->id.namespace,
                                     TEXT_AT(object->root, "spec", "cluster", "name")},
                 object);
    if (cluster && fills_archive(backups->arena, object, cluster))
        backups_file(backups, archive_written(backups, cluster, str_is(method_of(object), "plugin")),
                     cluster);
}

static void find_backup(struct inquiry *inquiry)
{
    const struct backup_question *claim = inquiry->claim;
    const struct object *cluster = claim->maker;
    if (!backup_object_is(cluster, GROUP, "Cluster"))
        return;
    struct backup_cursor schedules =
        backups_filed(inquiry->backups, claim->owner,
                      (struct backup_key){by_cluster, cluster->id.namespace, cluster->id.name});
    for (const struct object *schedule; (schedule = backups_next(&schedules));) {
        const char *idle = why_idle(inquiry->arena, schedule, cluster);
        if (!idle && str_is(method_of(schedule), "volumeSnapshot") &&
            !disks_snapshots_outlive(disks_driver(claim->volume, claim->class)))
            idle = "takes volume snapshots, which may stay in the cluster";
        if (idle)
            inquiry_no_backup(inquiry, schedule, "%s", idle);
        if (idle || !inquiry_backed_up(inquiry, schedule))
            continue;
        inquiry_assume_namespace(inquiry, schedule);
        if (fills_archive(inquiry->arena, schedule, cluster))
            inquiry_assume_store(
                inquiry,
                archive_written(inquiry->backups, cluster, str_is(method_of(schedule), "plugin")).detail);
    }
    if (NODE_AT(cluster->root, "spec", "backup", "barmanObjectStore") ||
        plugin_of(cluster, STR(BARMAN_PLUGIN)))
        inquiry_no_backup(inquiry, cluster, "archives its WAL, but no ScheduledBackup takes a base backup");
}

static bool blocks_itself(const struct backups *backups, const struct object *cluster)
{
    return reads_own_archive(backups, cluster) && !object_annotation_is(cluster, SKIP_CHECK, "enabled");
}

static void find_restore(struct inquiry *inquiry)
{
    const struct object *cluster = inquiry->claim->maker;
    if (!backup_object_is(cluster, GROUP, "Cluster") || !recovery_of(cluster))
        return;
    const struct node *snapshot = NODE_AT(recovery_of(cluster), "volumeSnapshots", "storage");
    struct backup_key read = archive_read(inquiry->backups, cluster);
    if (snapshot)
        snapshots_follow(inquiry, cluster->id.namespace, TEXT_AT(snapshot, "name"));
    else if (!read.name.len)
        inquiry_no_restore(inquiry, cluster,
                           "recovers from no object store, and a new cluster has no Backup objects");
    else if (blocks_itself(inquiry->backups, cluster))
        inquiry_no_restore(inquiry, cluster,
                           "would archive into the folder that it recovers from, which stops the recovery");
    else if (!backups_first(inquiry->backups, inquiry->claim->owner, read))
        inquiry_no_restore(inquiry, cluster, "recovers from %.*s, which no backup in sight writes to",
                           SV(read.name));
    else if (inquiry_restored(
                 inquiry, cluster,
                 reads_own_archive(inquiry->backups, cluster) ? NULL : "the backup of another Cluster") &&
             NODE_AT(recovery_of(cluster), "recoveryTarget"))
        inquiry_assume(inquiry, "the point that recoveryTarget picks is the one to come back");
}

static void examine_cluster(const struct backups *backups, const struct object *cluster,
                            struct backup_faults *faults)
{
    const struct node *source = NODE_AT(recovery_of(cluster), "source");
    if (node_text(source).len && !text_is_unknown(node_text(source)) && !recovery_source(cluster))
        backup_fault(backups->arena, faults, cluster, source, "Name an entry of spec.externalClusters.",
                     "recovers from %.*s, which spec.externalClusters does not have", SV(node_text(source)));
    else if (blocks_itself(backups, cluster))
        backup_fault(backups->arena, faults, cluster, source,
                     "Archive under a new serverName. If the Cluster is to go on with its own archive, set "
                     "the annotation " SKIP_CHECK ": enabled.",
                     "recovers from %.*s and archives there too, so the recovery stops at an archive that is "
                     "not empty",
                     SV(archive_read(backups, cluster).name));
}

/* CloudNativePG reads seconds first, and the weekday may be left out. So "0 0 21 * *" is a good daily
 * schedule, and only a * in the place of the hour shows that ordinary cron was meant. */
static bool is_ordinary_cron(struct str schedule)
{
    size_t count = 0;
    bool has_every_hour = false;
    for (struct str word; str_next_part(&schedule, ' ', &word);)
        if (word.len && ++count == 3)
            has_every_hour = str_is(word, "*");
    return count == 5 && has_every_hour;
}

static void examine_schedule(const struct backups *backups, const struct object *schedule,
                             struct backup_faults *faults)
{
    const struct object *cluster = cluster_of(backups, schedule);
    const struct node *times = NODE_AT(schedule->root, "spec", "schedule");
    const char *missing = cluster && !text_is_unknown(method_of(schedule))
                              ? missing_part(backups->arena, schedule, cluster)
                              : NULL;
    if (backup_may_be_on(NODE_AT(schedule->root, "spec", "suspend")))
        return;
    if (missing)
        backup_fault(backups->arena, faults, schedule, NODE_AT(schedule->root, "spec", "method"),
                     "Set spec.method to what the Cluster has, or add the missing part to the Cluster.",
                     "fails each time: its method %.*s needs %s, which the Cluster %.*s lacks",
                     SV(method_of(schedule)), missing, SV(cluster->id.name));
    if (is_ordinary_cron(node_text(times)) && !text_is_unknown(node_text(times)))
        backup_fault(backups->arena, faults, schedule, times,
                     "Put a field for the seconds in front, such as 0.",
                     "has the schedule \"%.*s\" of five fields, and CloudNativePG reads the first as seconds",
                     SV(node_text(times)));
}

static void examine(const struct backups *backups, const struct object *object, struct backup_faults *faults)
{
    if (backup_object_is(object, GROUP, "Cluster"))
        examine_cluster(backups, object, faults);
    else if (backup_object_is(object, GROUP, "ScheduledBackup"))
        examine_schedule(backups, object, faults);
}

const struct backup_tool backup_tool_cloudnative_pg = {
    .name = "cloudnative-pg",
    .title = "CloudNativePG",
    .repository = "cloudnative-pg/cloudnative-pg",
    .version = "commit a95a534d of 2026-08-21",
    .files = KEYS("api/v1/scheduledbackup_types.go", "api/v1/cluster_types.go",
                  "internal/controller/backup_controller.go", "pkg/management/postgres/restore.go"),
    .backed_up = "A ScheduledBackup that is not suspended names the Cluster, and the Cluster has what its "
                 "method needs. "
                 "The method `volumeSnapshot` counts only on a cloud's disks.",
    .restored =
        "`bootstrap.recovery.source` reads the store and `serverName` that the Cluster archives to, and the "
        "annotation `" SKIP_CHECK "` is `enabled`. Without that annotation the recovery stops.",
    .notes = KEYS(
        "A recovery from the previous `serverName` would bring back old data, so the answer is `manual`.",
        "The plugin `" BARMAN_PLUGIN "` was read in cloudnative-pg/plugin-barman-cloud 0.14.0, "
        "`internal/cnpgi/operator/config/config.go`. "
        "ObjectStores that are in sight are compared by their path and endpoint, and others by name."),
    .kinds =
        (const struct backup_kind[]){{GROUP, "ScheduledBackup",
                                      KEYS("spec.cluster", "spec.method", "spec.pluginConfiguration.name",
                                           "spec.schedule", "spec.suspend")},
                                     {GROUP, "Cluster"},
                                     {STORE_GROUP, "ObjectStore"},
                                     {0}},
    .links =
        (const struct backup_link[]){
            {"ScheduledBackup", KEYS("spec", "cluster", "name"), GROUP, "Cluster"},
            {"Cluster", KEYS("spec", "plugins", "[]", "parameters", "barmanObjectName"), STORE_GROUP,
             "ObjectStore"},
            {"Cluster", KEYS("spec", "externalClusters", "[]", "plugin", "parameters", "barmanObjectName"),
             STORE_GROUP, "ObjectStore"},
            {0}},
    .file = file,
    .find_backup = find_backup,
    .find_restore = find_restore,
    .examine = examine,
};
