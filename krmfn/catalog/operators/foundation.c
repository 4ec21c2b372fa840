/* Rook's part was read in rook/rook 1.20.0-alpha.0 (d0c3b9ce6), under pkg/operator/ceph: file/filesystem.go,
 * file/controller.go, pool/controller.go, object/objectstore.go and object/bucket/provisioner.go. */
#include "catalog/operators/foundation.h"

#include "kube/pod.h"

#define DRIVER STR("driver")

static bool is_of(const struct object *object, const char *group, const char *kind)
{
    return str_is(object->id.kind, kind) && str_starts(object->id.api_version, group);
}

static bool says(const struct object *object, const char *key)
{
    return str_is(TEXT_AT(object->root, "spec", key), "true");
}

static struct foundation rook_foundation(const struct object *object)
{
    struct subject id = object->id;
    if (is_of(object, "ceph.rook.io/", "CephCluster"))
        return (struct foundation){KEY(id.kind, id.namespace),
                                   "Rook stops Ceph as soon as the cluster has no pool or file system left"};
    if (is_of(object, "ceph.rook.io/", "CephBlockPool"))
        return (struct foundation){
            KEY(id.kind, id.namespace, str_or(TEXT_AT(object->root, "spec", "name"), id.name)),
            object_annotation_is(object, "rook.io/force-deletion", "true")
                ? "Rook deletes the pool with every image in it, because of rook.io/force-deletion"
                : "the pool stays Terminating while it has images, and goes with the last one",
            .destroys_data = object_annotation_is(object, "rook.io/force-deletion", "true")};
    if (is_of(object, "ceph.rook.io/", "CephFilesystem") &&
        (says(object, "preserveFilesystemOnDelete") || says(object, "preservePoolsOnDelete")))
        return (struct foundation){
            KEY(id.kind, id.namespace, id.name),
            "Ceph keeps the data, but Rook may take the file system down, and then nothing can mount it"};
    if (is_of(object, "ceph.rook.io/", "CephFilesystem"))
        return (struct foundation){
            KEY(id.kind, id.namespace, id.name),
            "Rook may delete the file system with all its data, since preserveFilesystemOnDelete is not true",
            .destroys_data = true};
    if (is_of(object, "ceph.rook.io/", "CephObjectStore"))
        return (struct foundation){
            KEY(id.kind, id.namespace, id.name),
            says(object, "preservePoolsOnDelete")
                ? "Ceph keeps the pools, but Rook may stop the gateway to the buckets"
                : "Rook may delete its pools with every bucket, since preservePoolsOnDelete is not true",
            .destroys_data = !says(object, "preservePoolsOnDelete")};
    return (struct foundation){0};
}

/* These provisioners come without a CSIDriver, so only their container tells. */
static struct str provisioner_in(const struct node *container)
{
    const struct node *variables = NODE_AT(container, "env");
    for (size_t i = 0; i < node_items(variables); i++)
        if (str_is(TEXT_AT(node_item(variables, i), "name"), "PROVISIONER_NAME"))
            return TEXT_AT(node_item(variables, i), "value");
    for (const char *const *key = KEYS("command", "args"); *key; key++) {
        const struct node *words = NODE_AT(container, *key);
        for (size_t i = 0; i < node_items(words); i++) {
            struct str flag = node_text(node_item(words, i));
            struct str value = i + 1 < node_items(words) ? node_text(node_item(words, i + 1)) : STR("");
            str_cut(flag, '=', &flag, &value);
            if (str_in(flag, KEYS("--provisioner-name", "-provisioner")))
                return value;
        }
    }
    struct str image = TEXT_AT(container, "image");
    if (str_contains(image, "/local-path-provisioner"))
        return STR("rancher.io/local-path");
    if (str_contains(image, "/provisioner-localpv"))
        return STR("openebs.io/local");
    return str_contains(image, "longhorn-manager") && str_is(TEXT_AT(container, "name"), "longhorn-manager")
               ? STR("driver.longhorn.io")
               : STR("");
}

struct foundation foundation_of(const struct object *object)
{
    if (is_of(object, "storage.k8s.io/", "CSIDriver"))
        return (struct foundation){KEY(DRIVER, object->id.name),
                                   "without its driver, no pod that starts can mount a volume",
                                   .is_replaceable = true};
    bool may_provision = object->kind == KIND_DEPLOYMENT || object->kind == KIND_DAEMON_SET ||
                         object->kind == KIND_STATEFUL_SET;
    const struct node *containers = may_provision ? NODE_AT(pod_spec(object), "containers") : NULL;
    for (size_t i = 0; i < node_items(containers); i++) {
        struct str name = provisioner_in(node_item(containers, i));
        if (name.len)
            return (struct foundation){
                KEY(DRIVER, name),
                "nothing makes, serves or cleans up the volumes of its provisioner any more",
                .is_replaceable = true};
    }
    return rook_foundation(object);
}

size_t supply_footings(const struct object *supply, struct key keys[FOOTINGS_MAX])
{
    const struct node *csi = NODE_AT(supply->root, "spec", "csi");
    bool is_class = supply->kind == KIND_STORAGE_CLASS;
    struct str driver = is_class ? TEXT_AT(supply->root, "provisioner") : TEXT_AT(csi, "driver");
    const struct node *settings =
        is_class ? NODE_AT(supply->root, "parameters") : NODE_AT(csi, "volumeAttributes");
    struct str cluster = TEXT_AT(settings, "clusterID");
    size_t count = 0;
    if (driver.len)
        keys[count++] = KEY(DRIVER, driver);
    if (str_ends(driver, "rbd.csi.ceph.com"))
        keys[count++] = KEY(STR("CephBlockPool"), cluster, TEXT_AT(settings, "pool"));
    else if (str_ends(driver, ".csi.ceph.com"))
        keys[count++] = KEY(STR("CephFilesystem"), cluster, TEXT_AT(settings, "fsName"));
    else if (str_ends(driver, "ceph.rook.io/bucket"))
        keys[count++] = KEY(STR("CephObjectStore"), cluster = TEXT_AT(settings, "objectStoreNamespace"),
                            TEXT_AT(settings, "objectStoreName"));
    if (count > 1)
        keys[count++] = KEY(STR("CephCluster"), cluster);
    return count;
}

bool is_bucket_claim(const struct object *object)
{
    return is_of(object, "objectbucket.io/", "ObjectBucketClaim");
}

/* A class that names a bucket only grants access to it. */
bool bucket_goes_with_claim(const struct object *class)
{
    return !class || !(str_is(TEXT_AT(class->root, "reclaimPolicy"), "Retain") ||
                       TEXT_AT(class->root, "parameters", "bucketName").len);
}
