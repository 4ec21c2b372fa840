# Which recoveries bring the data back.
claims:
  own-1: [ScheduledBackup/own, restored]
  blocked-1: [ScheduledBackup/blocked, manual]
  previous-1: [ScheduledBackup/previous, manual]
  source-name-1: [ScheduledBackup/source-name, manual]
  plugin-1: [ScheduledBackup/plugin, restored]
  copy-1: [none, restored]
  no-base-1: [none, empty]
  from-backup-1: [none, empty]
  no-source-1: [none, empty]
findings:
- 'backup-broken Cluster/blocked s3://example/pg/blocked'
- backup-broken Cluster/no-source externalClusters
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: own, namespace: shop, annotations: {cnpg.io/skipEmptyWalArchiveCheck: enabled}}
spec:
  instances: 1
  storage: {size: 1Gi}
  backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}
  bootstrap: {recovery: {source: before}}
  externalClusters: [{name: before, barmanObjectStore: {destinationPath: 's3://example/pg/', serverName: own}}]
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: own, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: own}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: blocked, namespace: shop}
spec:
  instances: 1
  storage: {size: 1Gi}
  backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}
  bootstrap: {recovery: {source: before}}
  externalClusters: [{name: before, barmanObjectStore: {destinationPath: 's3://example/pg', serverName: blocked}}]
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: blocked, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: blocked}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: previous, namespace: shop}
spec:
  instances: 1
  storage: {size: 1Gi}
  backup: {barmanObjectStore: {destinationPath: 's3://example/pg', serverName: v2}}
  bootstrap: {recovery: {source: before}}
  externalClusters: [{name: before, barmanObjectStore: {destinationPath: 's3://example/pg', serverName: v1}}]
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: previous, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: previous}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: source-name, namespace: shop, annotations: {cnpg.io/skipEmptyWalArchiveCheck: enabled}}
spec:
  instances: 1
  storage: {size: 1Gi}
  backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}
  bootstrap: {recovery: {source: before}}
  externalClusters: [{name: before, barmanObjectStore: {destinationPath: 's3://example/pg'}}]
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {name: source-name, namespace: shop}
spec: {schedule: 0 0 2 * * *, cluster: {name: source-name}}
---
apiVersion: barmancloud.cnpg.io/v1
kind: ObjectStore
metadata: {name: write, namespace: shop}
spec: {configuration: {destinationPath: 's3://example/plugin'}}
---
apiVersion: barmancloud.cnpg.io/v1
kind: ObjectStore
metadata: {name: read, namespace: shop}
spec: {configuration: {destinationPath: 's3://example/plugin'}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: plugin, namespace: shop, annotations: {cnpg.io/skipEmptyWalArchiveCheck: enabled}}
spec:
  instances: 1
  storage: {size: 1Gi}
  plugins: [{name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: write}}]
  bootstrap: {recovery: {source: before}}
  externalClusters:
  - {name: before, plugin: {name: barman-cloud.cloudnative-pg.io, parameters: {barmanObjectName: read}}}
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
metadata: {name: copy, namespace: shop}
spec:
  instances: 1
  storage: {size: 1Gi}
  bootstrap: {recovery: {source: before}}
  externalClusters: [{name: before, barmanObjectStore: {destinationPath: 's3://example/pg', serverName: own}}]
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: no-base, namespace: shop, annotations: {cnpg.io/skipEmptyWalArchiveCheck: enabled}}
spec:
  instances: 1
  storage: {size: 1Gi}
  backup: {barmanObjectStore: {destinationPath: 's3://example/pg'}}
  bootstrap: {recovery: {source: before}}
  externalClusters: [{name: before, barmanObjectStore: {destinationPath: 's3://example/pg', serverName: no-base}}]
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: from-backup, namespace: shop}
spec: {instances: 1, storage: {size: 1Gi}, bootstrap: {recovery: {backup: {name: monday}}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: no-source, namespace: shop}
spec: {instances: 1, storage: {size: 1Gi}, bootstrap: {recovery: {source: before}}}
