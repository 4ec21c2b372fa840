# Whose snapshots a Restore reads, where a policy has several claims.
claims:
  selected: [SnapshotPolicy/group, restored]
  no-target: [SnapshotPolicy/group, restored]
  unselected: [none, empty]
  own-path: [SnapshotPolicy/group, restored]
  other-path: [SnapshotPolicy/group, manual]
  first: [SnapshotPolicy/pair, manual]
  second: [none, empty]
  copy: [none, restored]
findings:
- backup-broken SnapshotPolicy/pair does not back up the claim second
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: all, namespace: shop}
spec: {policySelector: {matchLabels: {run: hourly}}, schedule: {cron: H * * * *}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: group, namespace: shop, labels: {run: hourly}}
spec:
  repository: {kind: ClusterRepository, name: nas}
  sources: [{pvcSelector: {labelSelector: {matchLabels: {keep: all}}}}]
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: pair, namespace: shop, labels: {run: hourly}}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: first}}, {pvc: {name: second}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selected, namespace: shop, labels: {keep: all}}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: selected}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: selected, namespace: shop}
spec: {source: {fromPolicy: {name: group}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unselected, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: unselected}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: unselected, namespace: shop}
spec: {source: {fromPolicy: {name: group}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: own-path, namespace: shop, labels: {keep: all}}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: own-path}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: own-path, namespace: shop}
spec: {source: {fromPolicy: {name: group, sourcePath: /pvc/own-path}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-path, namespace: shop, labels: {keep: all}}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: other-path}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: other-path, namespace: shop}
spec: {source: {fromPolicy: {name: group, sourcePath: /pvc/selected}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: first, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: second, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: second}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: second, namespace: shop}
spec: {source: {fromPolicy: {name: pair}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: copy, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: copy}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: copy, namespace: shop}
spec: {source: {fromPolicy: {name: pair}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: no-target, namespace: shop, labels: {keep: all}}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: no-target}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: no-target, namespace: shop}
spec: {source: {fromPolicy: {name: group}}}
