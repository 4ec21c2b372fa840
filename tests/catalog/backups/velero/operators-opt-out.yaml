# Each operator has its own place for its pods' annotations, and its own names for their volumes.
claims:
  pgdata-plain-0: [Schedule/shop, manual]
  pgdata-excluded-0: [none, empty]
  pgdata-stopped-0: [none, empty]
  asleep-1: [none, empty]
  vmsingle-metrics: [none, empty]
  pg-main-*-pgdata: [none, empty]
  pg-main-*-pgwal: [Schedule/shop, manual]
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: shop, namespace: velero}
spec:
  schedule: 0 2 * * *
  template: {includedNamespaces: [shop], defaultVolumesToFsBackup: true, snapshotVolumes: false}
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: plain, namespace: shop}
spec: {numberOfInstances: 1, volume: {size: 1Gi}}
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: excluded, namespace: shop}
spec: {numberOfInstances: 1, volume: {size: 1Gi}, podAnnotations: {backup.velero.io/backup-volumes-excludes: pgdata}}
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: stopped, namespace: shop}
spec: {numberOfInstances: 0, volume: {size: 1Gi}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: asleep, namespace: shop, annotations: {cnpg.io/hibernation: 'on'}}
spec: {instances: 1, storage: {size: 1Gi}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: metrics, namespace: shop}
spec:
  storage: {resources: {requests: {storage: 1Gi}}}
  podMetadata: {annotations: {backup.velero.io/backup-volumes-excludes: data}}
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: pg, namespace: shop}
spec:
  instances:
  - name: main
    metadata: {annotations: {backup.velero.io/backup-volumes-excludes: postgres-data}}
    dataVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}
    walVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}
