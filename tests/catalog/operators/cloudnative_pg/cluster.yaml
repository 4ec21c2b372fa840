apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: shop}
spec:
  instances: 2
  inheritedMetadata:
    labels: {tier: gold}
    annotations: {k8up.io/backup: "false"}
  storage: {size: 8Gi, storageClass: ssd}
  walStorage:
    pvcTemplate:
      accessModes: [ReadWriteOncePod]
      storageClassName: nvme
      resources: {requests: {storage: 1Gi}}
  tablespaces:
  - {name: Cold_Rows, storage: {size: 50Gi}}
expect:
  shop-1:
    key: data/1
    size: 8Gi
    class: ssd
    modes: [ReadWriteOnce]
    labels: {tier: gold, cnpg.io/cluster: shop, cnpg.io/instanceName: shop-1, cnpg.io/pvcRole: PG_DATA}
    annotations: {k8up.io/backup: "false"}
    deleted: deleted
    by: owner
    keepBy: null
    scaled: deleted
    smaller: refused
    otherClass: ignored
    live: [shop-7]
  shop-2: {key: data/2}
  shop-1-wal: {size: 1Gi, class: nvme, modes: [ReadWriteOncePod], removed: refused, live: [shop-7-wal]}
  shop-2-wal: {}
  shop-1-tbs-cold-rows: {size: 50Gi, class: null, removed: refused}
  shop-2-tbs-cold-rows: {}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: size-wins}
spec:
  storage:
    size: 3Gi
    pvcTemplate: {resources: {requests: {storage: 1Gi}}, volumeName: disk}
expect:
  size-wins-1:
    spec: {resources: {requests: {storage: 3Gi}}, volumeName: disk, accessModes: [ReadWriteOnce]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: later}
spec: {instances: "${INSTANCES}", storage: {size: 1Gi}}
expect:
  later-1: {}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: shop-7, labels: {cnpg.io/cluster: shop}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: shop-7-wal}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: shop-uploads}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: shop-8, labels: {cnpg.io/cluster: another}}}
