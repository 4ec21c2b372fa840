# Which destinations fill a claim.
claims:
  filled: [ReplicationSource/filled, restored]
  copy: [none, restored]
  dropped: [ReplicationSource/dropped, manual]
  direct: [ReplicationSource/direct, manual]
  crossed: [ReplicationSource/crossed, manual]
  unwritten: [none, empty]
  resting: [ReplicationSource/resting, manual]
  into: [ReplicationSource/into, restored]
  deadlock: [ReplicationSource/deadlock, manual]
findings:
- backup-broken PersistentVolumeClaim/dropped the API server drops
- backup-broken ReplicationDestination/direct copyMethod Direct
- backup-broken ReplicationDestination/crossed another repository
- backup-broken ReplicationDestination/deadlock stays Pending
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: filled, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: filled}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: filled, namespace: shop}
spec: {sourcePVC: filled, trigger: {schedule: 0 * * * *}, restic: {repository: filled}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: filled, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: filled, copyMethod: Snapshot}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: copy, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: filled}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: dropped, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: volsync.backube, kind: ReplicationDestination, name: dropped}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: dropped, namespace: shop}
spec: {sourcePVC: dropped, trigger: {schedule: 0 * * * *}, restic: {repository: dropped}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: dropped, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: dropped, copyMethod: Snapshot}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: direct, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: direct}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: direct, namespace: shop}
spec: {sourcePVC: direct, trigger: {schedule: 0 * * * *}, restic: {repository: direct}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: direct, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: direct, copyMethod: Direct}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: crossed, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: crossed}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: crossed, namespace: shop}
spec: {sourcePVC: crossed, trigger: {schedule: 0 * * * *}, restic: {repository: crossed}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: crossed, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: filled, copyMethod: Snapshot}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unwritten, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: unwritten}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: unwritten, namespace: shop}
spec: {sourcePVC: unwritten, trigger: {schedule: 0 * * * *}, restic: {repository: unwritten}, paused: true}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: unwritten, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: unwritten, copyMethod: Snapshot}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: resting, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: resting}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: resting, namespace: shop}
spec: {sourcePVC: resting, trigger: {schedule: 0 * * * *}, restic: {repository: resting}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: resting, namespace: shop}
spec: {trigger: {manual: once}, paused: true, restic: {repository: resting, copyMethod: Snapshot}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: into, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: into, namespace: shop}
spec: {sourcePVC: into, trigger: {schedule: 0 * * * *}, restic: {repository: into}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: into, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: into, copyMethod: Direct, destinationPVC: into}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: deadlock, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: deadlock}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: deadlock, namespace: shop}
spec: {sourcePVC: deadlock, trigger: {schedule: 0 * * * *}, restic: {repository: deadlock}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: deadlock, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: deadlock, copyMethod: Snapshot, destinationPVC: deadlock}}
