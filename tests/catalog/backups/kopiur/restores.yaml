# Which Restores fill a claim.
claims:
  filled: [SnapshotPolicy/filled, restored]
  unwritten: [none, empty]
  crossed: [SnapshotPolicy/crossed, manual]
  other-repo: [SnapshotPolicy/other-repo, manual]
  into: [SnapshotPolicy/into, restored]
  waiting: [SnapshotPolicy/waiting, manual]
findings:
- backup-broken Restore/crossed does not back that claim up
- backup-broken Restore/waiting is no populator
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: filled, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: filled}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: filled, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: filled}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: filled, namespace: shop}
spec: {policyRef: {name: filled}, schedule: {cron: H * * * *}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: filled, namespace: shop}
spec: {source: {fromPolicy: {name: filled}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unwritten, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: unwritten}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: unwritten, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: unwritten}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: unwritten, namespace: shop}
spec: {source: {fromPolicy: {name: unwritten}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: crossed, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: crossed}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: crossed, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: crossed}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: crossed, namespace: shop}
spec: {policyRef: {name: crossed}, schedule: {cron: H * * * *}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: crossed, namespace: shop}
spec: {source: {fromPolicy: {name: filled}}, target: {populator: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-repo, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: other-repo}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: other-repo, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: other-repo}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: other-repo, namespace: shop}
spec: {policyRef: {name: other-repo}, schedule: {cron: H * * * *}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: other-repo, namespace: shop}
spec:
  source: {fromPolicy: {name: other-repo}}
  target: {populator: {}}
  repository: {kind: ClusterRepository, name: old}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: into, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: into, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: into}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: into, namespace: shop}
spec: {policyRef: {name: into}, schedule: {cron: H * * * *}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: into, namespace: shop}
spec: {source: {fromPolicy: {name: into}}, target: {pvcRef: {name: into}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: waiting, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: kopiur.home-operations.com, kind: Restore, name: waiting}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: waiting, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: waiting}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: waiting, namespace: shop}
spec: {policyRef: {name: waiting}, schedule: {cron: H * * * *}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Restore
metadata: {name: waiting, namespace: shop}
spec: {source: {fromPolicy: {name: waiting}}, target: {pvcRef: {name: waiting}}}
