/* A volume on a dead node's disk binds as well as any other, and holds nothing. */
#include "catalog/backups/disks.h"

#include "kube/names.h"
#include "yaml/trim.h"

/* Drivers that serve the disks of the cluster's nodes. */
static const char *const local_drivers[] = {
    "ceph.rook.io/*",
    "csi-hostpath*",
    "directpv-min-io",
    "driver.longhorn.io",
    "hostpath.csi.k8s.io",
    "io.openebs.csi-mayastor",
    "kubevirt.io.hostpath-provisioner",
    "linstor.csi.linbit.com",
    "miroir.home-operations.com",
    "openebs.io/local",
    "org.democratic-csi.local-hostpath",
    "pxd.portworx.com",
    "rancher.io/local-path",
    "topolvm.*",
    NULL,
};

/* Rook puts its operator's namespace in front of the name of Ceph's driver. The bare name is the driver for a
 * Ceph cluster that runs elsewhere. */
static const char *const local_endings[] = {".csi.ceph.com", ".csi.openebs.io", NULL};
static const char *const outside_drivers[] = {"cephfs.csi.ceph.com", "nfs.csi.ceph.com", "rbd.csi.ceph.com",
                                              NULL};

static const char *const cloud_drivers[] = {
    "blockvolume.csi.oraclecloud.com",
    "cinder.csi.openstack.org",
    "csi.scaleway.com",
    "disk.csi.azure.com",
    "diskplugin.csi.alibabacloud.com",
    "dobs.csi.digitalocean.com",
    "ebs.csi.aws.com",
    "ebs.csi.eks.amazonaws.com",
    "kubernetes.io/aws-ebs",
    "kubernetes.io/azure-disk",
    "kubernetes.io/gce-pd",
    "pd.csi.storage.gke.io",
    NULL,
};

struct str disks_driver(const struct object *volume, const struct object *class)
{
    const struct node *spec = volume ? NODE_AT(volume->root, "spec") : NULL;
    struct str driver = str_or(TEXT_AT(spec, "csi", "driver"), TEXT_AT(spec, "flexVolume", "driver"));
    if (volume)
        return str_or(driver, node_text(object_annotation(volume, PROVISIONED_BY)));
    return class ? TEXT_AT(class->root, "provisioner") : STR("");
}

bool disks_driver_is_local(struct str driver)
{
    for (const char *const *ending = local_endings; *ending; ending++)
        if (str_ends(driver, *ending))
            return !str_in(driver, outside_drivers);
    return key_is_listed(driver, local_drivers);
}

bool disks_host_is_inside(struct str host)
{
    return str_ends(host, ".svc") || str_contains(host, ".svc.");
}

static bool is_tied_to_host(const struct node *spec)
{
    const struct node *terms = NODE_AT(spec, "nodeAffinity", "required", "nodeSelectorTerms");
    for (size_t i = 0; i < node_items(terms); i++) {
        const struct node *expressions = NODE_AT(node_item(terms, i), "matchExpressions");
        for (size_t n = 0; n < node_items(expressions); n++)
            if (str_is(TEXT_AT(node_item(expressions, n), "key"), "kubernetes.io/hostname"))
                return true;
    }
    return false;
}

bool disks_hold_volume(const struct object *volume)
{
    const struct node *spec = NODE_AT(volume->root, "spec");
    return NODE_AT(spec, "hostPath") || NODE_AT(spec, "local") ||
           disks_driver_is_local(disks_driver(volume, NULL)) ||
           (NODE_AT(spec, "csi") && is_tied_to_host(spec)) ||
           disks_host_is_inside(TEXT_AT(spec, "nfs", "server")) ||
           disks_host_is_inside(TEXT_AT(spec, "csi", "volumeAttributes", "server"));
}

bool disks_snapshots_outlive(struct str driver)
{
    return str_in(driver, cloud_drivers);
}
