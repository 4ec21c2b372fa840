# What outside the Schedule decides: its location, and its resource policies.
claims:
  default: [none, empty]
  named: [Schedule/named, manual]
  filtered: [none, empty]
  forced: [Schedule/forced, manual]
lock: {forced: none}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: old, namespace: velero}
spec: {default: true, accessMode: ReadOnly}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {name: new, namespace: velero}
spec: {accessMode: ReadWrite}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: default, namespace: default}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: default, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [default], snapshotMoveData: true}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: named, namespace: named}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: named, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [named], snapshotMoveData: true, storageLocation: new}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: filtered, namespace: filtered}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: filtered, namespace: velero}
spec:
  schedule: 0 2 * * *
  template: {includedNamespaces: [filtered], snapshotMoveData: true, storageLocation: new, resourcePolicy: {name: no-claims}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: no-claims, namespace: velero}
data:
  policy.yaml: |
    version: v1
    includeExcludePolicy: {excludedNamespaceScopedResources: [persistentvolumeclaims]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: forced, namespace: forced}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: forced, namespace: velero}
spec:
  schedule: 0 2 * * *
  template:
    includedNamespaces: [forced]
    snapshotVolumes: false
    snapshotMoveData: true
    storageLocation: new
    resourcePolicy: {name: snapshots}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: snapshots, namespace: velero}
data:
  policy.yaml: |
    version: v1
    volumePolicies: [{conditions: {capacity: '0,10Gi'}, action: {type: snapshot}}]
