/* A VolumeSnapshot that names a claim is taken anew on a new cluster, of a claim that is empty. */
#include "catalog/backups/snapshots.h"

#include "catalog/backups/disks.h"
#include "kube/workload.h"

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

/* The spec of the DataVolume that makes the claim, or NULL. */
static const struct node *data_volume_of(const struct backup_question *claim)
{
    if (backup_object_is(claim->maker, IMPORT_GROUP, "DataVolume"))
        return NODE_AT(claim->maker->root, "spec");
    const struct node *templates = backup_object_is(claim->maker, "kubevirt.io", "VirtualMachine")
                                       ? NODE_AT(claim->maker->root, "spec", "dataVolumeTemplates")
                                       : NULL;
    for (size_t i = 0; i < node_items(templates); i++)
        if (str_equal(template_name(node_item(templates, i)), claim->name))
            return NODE_AT(node_item(templates, i), "spec");
    return NULL;
}

/* The other sources are a blank image, an upload, or a claim or snapshot of the old cluster. */
static void follow_import(struct inquiry *inquiry, const struct object *by, const struct node *spec)
{
    for (const char *const *key = KEYS("http", "registry", "s3", "gcs", "imageio", "vddk"); *key; key++)
        if (NODE_AT(spec, "source", *key))
            inquiry_restored(inquiry, by, "an imported image");
    if (spec)
        inquiry_no_restore(inquiry, by, "imports no image from outside the cluster");
}

static void find_restore(struct inquiry *inquiry)
{
    const struct node *source = NODE_AT(inquiry->spec, "dataSourceRef");
    source = source ? source : NODE_AT(inquiry->spec, "dataSource");
    if (str_is(TEXT_AT(source, "kind"), "VolumeSnapshot") && str_is(TEXT_AT(source, "apiGroup"), GROUP))
        snapshots_follow(inquiry, str_or(TEXT_AT(source, "namespace"), inquiry->claim->namespace),
                         TEXT_AT(source, "name"));
    const struct object *import = inquiry_populator(inquiry, IMPORT_GROUP, "VolumeImportSource");
    if (import)
        follow_import(inquiry, import, NODE_AT(import->root, "spec"));
    follow_import(inquiry, inquiry->claim->maker, data_volume_of(inquiry->claim));
}

const struct backup_tool backup_tool_snapshots = {
    .name = "snapshots",
    .title = "Snapshots and imports",
    .reach = REACH_NONE,
    .repository = "kubernetes-csi/external-snapshotter",
    .version = "snapshot.storage.k8s.io/v1",
    .files = KEYS("client/apis/volumesnapshot/v1/types.go"),
    .backed_up = "Never. A VolumeSnapshot is taken once.",
    .restored = "The claim's data source is a VolumeSnapshot whose VolumeSnapshotContent is in the manifests "
                "and has a `snapshotHandle` "
                "outside the cluster's own disks. Or KubeVirt's importer fills the claim from outside the "
                "cluster, for a VolumeImportSource or a DataVolume.",
    .kinds = (const struct backup_kind[]){{GROUP, "VolumeSnapshot"},
                                          {GROUP, "VolumeSnapshotContent"},
                                          {IMPORT_GROUP, "VolumeImportSource", .is_populator = true},
                                          {0}},
    .find_restore = find_restore,
};
