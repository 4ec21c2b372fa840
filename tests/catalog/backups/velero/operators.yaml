# An operator's pods get their annotations from its resource.
claims:
  db-1: [Schedule/nightly, manual]
  db-1-wal: [none, empty]
  db-1-tbs-logs: [none, empty]
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [shop]}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: db, namespace: shop}
spec:
  instances: 1
  storage: {size: 1Gi}
  inheritedMetadata: {annotations: {backup.velero.io/backup-volumes: pgdata}}
  walStorage: {size: 1Gi}
  tablespaces: [{name: logs, storage: {size: 1Gi}}]
