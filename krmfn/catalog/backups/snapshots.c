/* A VolumeSnapshot that names a claim is taken anew on a new cluster, of a claim that is empty. */
#include "catalog/backups/snapshots.h"

#include "catalog/backups/disks.h"

#define GROUP "snapshot.storage.k8s.io"
#define IMPORT_GROUP "cdi.kubevirt.io"

/* Longhorn's handles tell a backup from a snapshot. */
static bool outlives_cluster(const struct object *content)
{
    struct str handle = TEXT_AT(content->root, "spec", "source", "snapshotHandle");
    return str_starts(handle, "bak://") || str_starts(handle, "bs://") ||
           (handle.len && !disks_driver_is_local(TEXT_AT(content->root, "spec", "driver")));
}

bool snapshots_follow(struct inquiry *inquiry, struct str namespace, struct str name)
{
    const struct object *snapshot = inquiry_find(inquiry, GROUP, "VolumeSnapshot", namespace, name);
    if (!snapshot)
        return inquiry_no_restore(inquiry, NULL, "VolumeSnapshot/%.*s is not in sight", SV(name));
    struct str content_name = TEXT_AT(snapshot->root, "spec", "source", "volumeSnapshotContentName");
    const struct object *content =
        inquiry_find(inquiry, GROUP, "VolumeSnapshotContent", STR(""), content_name);
    if (!content || content->origin == ORIGIN_DUMP)
        return inquiry_no_restore(
            inquiry, snapshot,
            "has no VolumeSnapshotContent in the manifests, so a new cluster lacks its data");
    if (!outlives_cluster(content))
        return inquiry_no_restore(inquiry, snapshot,
                                  "has no snapshotHandle that outlives the cluster's own disks");
    return inquiry_restored(inquiry, snapshot, "one fixed snapshot");
}

static void find_restore(struct inquiry *inquiry)
{
    const struct node *source = NODE_AT(inquiry->spec, "dataSourceRef");
    source = source ? source : NODE_AT(inquiry->spec, "dataSource");
    if (str_is(TEXT_AT(source, "kind"), "VolumeSnapshot") && str_is(TEXT_AT(source, "apiGroup"), GROUP))
        snapshots_follow(inquiry, str_or(TEXT_AT(source, "namespace"), inquiry->claim->namespace),
                         TEXT_AT(source, "name"));
    const struct object *import = inquiry_populator(inquiry, IMPORT_GROUP, "VolumeImportSource");
    if (import && NODE_AT(import->root, "spec", "source", "blank"))
        inquiry_no_restore(inquiry, import, "makes a blank image");
    else if (import)
        inquiry_restored(inquiry, import, "an imported image");
}

const struct backup_tool backup_tool_snapshots = {
    .name = "snapshots",
    .title = "Snapshots and imports",
    .repository = "kubernetes-csi/external-snapshotter",
    .version = "snapshot.storage.k8s.io/v1",
    .files = KEYS("client/apis/volumesnapshot/v1/types.go"),
    .backed_up = "Never. A VolumeSnapshot is taken once.",
    .restored = "The claim's data source is a VolumeSnapshot whose VolumeSnapshotContent is in the manifests "
                "and has a `snapshotHandle` "
                "outside the cluster's own disks, or a VolumeImportSource of KubeVirt's importer.",
    .kinds = (const struct backup_kind[]){{GROUP, "VolumeSnapshot"},
                                          {GROUP, "VolumeSnapshotContent"},
                                          {IMPORT_GROUP, "VolumeImportSource", .is_populator = true},
                                          {0}},
    .find_restore = find_restore,
};
