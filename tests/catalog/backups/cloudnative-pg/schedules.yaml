# Which ScheduledBackups are a backup.
claims:
  store-1: [ScheduledBackup/store, manual]
  store-1-wal: [ScheduledBackup/store, manual]
  plugin-1: [ScheduledBackup/plugin, manual]
  only-wal-1: [none, empty]
  suspended-1: [none, empty]
  asleep-1: [none, empty]
  no-method-1: [none, empty]
  snapshots-1: [none, empty]
  cloud-1: [ScheduledBackup/cloud, manual]
  five-1: [ScheduledBackup/five, manual]
findings:
- backup-broken ScheduledBackup/no-method needs spec.backup.barmanObjectStore
- backup-broken ScheduledBackup/five as seconds
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: store, namespace: shop}
spec:
  instances: 1
  storage: {size: 1Gi}
  backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}
  walStorage: {size: 1Gi}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: store, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: store}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: plugin, namespace: shop}
spec:
  instances: 1
  storage: {size: 1Gi}
  plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: s3}}]
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: plugin, namespace: shop}
spec:
  schedule: 0 0 2 * * *
  cluster: {name: plugin}
  method: plugin
  pluginConfiguration: {name: barman-cloud.cloudnative-pg.io}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: only-wal, namespace: shop}
spec: {instances: 1, storage: {size: 1Gi}, backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: suspended, namespace: shop}
spec: {instances: 1, storage: {size: 1Gi}, backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: suspended, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: suspended}, suspend: true}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: asleep, namespace: shop, annotations: {cnpg.io/hibernation: 'on'}}
spec: {instances: 1, storage: {size: 1Gi}, backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: asleep, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: asleep}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: no-method, namespace: shop}
spec:
  instances: 1
  storage: {size: 1Gi}
  plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: s3}}]
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: no-method, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: no-method}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: snapshots, namespace: shop}
spec: {instances: 1, storage: {size: 1Gi}, backup: {volumeSnapshot: {className: ceph}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: snapshots, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: snapshots}, method: volumeSnapshot}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: ebs}
provisioner: ebs.csi.aws.com
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: cloud, namespace: shop}
spec: {instances: 1, storage: {size: 1Gi, storageClass: ebs}, backup: {volumeSnapshot: {className: ebs}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: cloud, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: cloud}, method: volumeSnapshot}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: five, namespace: shop}
spec: {instances: 1, storage: {size: 1Gi}, backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: five, namespace: shop}
spec: {schedule: 0 2 * * *, cluster: {name: five}}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: without-weekday, namespace: shop}
spec: {schedule: 0 40 23 * *, cluster: {name: five}}
