# When a source and a destination share a repository.
claims:
  same: [ReplicationSource/same, restored]
  apart: [ReplicationSource/apart, manual]
  synced: [ReplicationSource/synced, restored]
  astray: [ReplicationSource/astray, manual]
  known: [ReplicationSource/known, restored]
  stranger: [ReplicationSource/stranger, manual]
findings:
- backup-broken ReplicationDestination/apart another repository
- backup-broken ReplicationDestination/astray another repository
- backup-broken ReplicationDestination/stranger-dst another repository
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: same, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: same}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: same, namespace: shop}
spec: {sourcePVC: same, trigger: {schedule: 0 * * * *}, restic: {repository: same}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: same, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: same-read, copyMethod: Snapshot}}
---
apiVersion: v1
kind: Secret
metadata: {name: same, namespace: shop}
stringData: {RESTIC_REPOSITORY: 's3:example.org/same'}
---
apiVersion: v1
kind: Secret
metadata: {name: same-read, namespace: shop}
data: {RESTIC_REPOSITORY: czM6ZXhhbXBsZS5vcmcvc2FtZQ==}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: apart, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: apart}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: apart, namespace: shop}
spec: {sourcePVC: apart, trigger: {schedule: 0 * * * *}, restic: {repository: apart}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: apart, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: apart-read, copyMethod: Snapshot}}
---
apiVersion: v1
kind: Secret
metadata: {name: apart, namespace: shop}
stringData: {RESTIC_REPOSITORY: 's3:example.org/apart'}
---
apiVersion: v1
kind: Secret
metadata: {name: apart-read, namespace: shop}
stringData: {RESTIC_REPOSITORY: 's3:example.org/old'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: synced, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: synced}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: synced, namespace: shop}
spec:
  sourcePVC: synced
  trigger: {schedule: 0 * * * *}
  rclone: {rcloneConfig: rclone, rcloneConfigSection: bucket, rcloneDestPath: a}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: synced, namespace: shop}
spec:
  trigger: {manual: once}
  rclone: {copyMethod: Snapshot, rcloneConfig: rclone, rcloneConfigSection: bucket, rcloneDestPath: a}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: astray, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: astray}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: astray, namespace: shop}
spec:
  sourcePVC: astray
  trigger: {schedule: 0 * * * *}
  rclone: {rcloneConfig: rclone, rcloneConfigSection: bucket, rcloneDestPath: b}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: astray, namespace: shop}
spec:
  trigger: {manual: once}
  rclone: {copyMethod: Snapshot, rcloneConfig: rclone, rcloneConfigSection: bucket, rcloneDestPath: c}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: known, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: known-dst}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: known, namespace: shop}
spec: {sourcePVC: known, trigger: {schedule: 0 * * * *}, kopia: {repository: kopia}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: known-dst, namespace: shop}
spec:
  trigger: {manual: once}
  kopia: {repository: kopia, copyMethod: Snapshot, sourceIdentity: {sourceName: known}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: stranger, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: stranger-dst}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: stranger, namespace: shop}
spec: {sourcePVC: stranger, trigger: {schedule: 0 * * * *}, kopia: {repository: kopia}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: stranger-dst, namespace: shop}
spec: {trigger: {manual: once}, kopia: {repository: kopia, copyMethod: Snapshot}}
