apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: db}
spec:
  replicas: 2
  galera: {enabled: true}
  storage: {size: 6Gi, storageClassName: ssd}
expect:
  storage-db-0: {size: 6Gi, class: ssd, deleted: kept, smaller: refused}
  storage-db-1: {}
  galera-db-0: {size: 100Mi, class: null}
  galera-db-1: {}
---
apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata: {name: one}
spec:
  galera: {enabled: true, config: {reuseStorageVolume: true}}
  storage:
    pvcRetentionPolicy: {whenDeleted: Delete}
    volumeClaimTemplate: {metadata: {annotations: {a: b}}, storageClassName: hdd}
expect:
  storage-one-0: {spec: {storageClassName: hdd, accessModes: [ReadWriteOnce]}, annotations: {a: b}, deleted: deleted}
---
{apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: {name: e}, spec: {storage: {ephemeral: true}}, expect: {}}
