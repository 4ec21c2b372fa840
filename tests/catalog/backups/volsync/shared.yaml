# Two claims write to one place. Secrets of one name in two namespaces are two Secrets.
claims:
  one: [ReplicationSource/one, manual]
  two: [ReplicationSource/two, manual]
  abroad: [ReplicationSource/abroad, manual]
  left: [none, empty]
  right: [none, empty]
lock: {left: ReplicationSource/left, right: ReplicationSource/right}
findings:
- backup-broken ReplicationSource/one same repository as ReplicationSource/two
- backup-broken ReplicationSource/two same repository as ReplicationSource/one
- backup-broken ReplicationSource/left same repository as ReplicationSource/right
- backup-broken ReplicationSource/right same repository as ReplicationSource/left
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: one, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: volsync.backube, kind: ReplicationDestination, name: one}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: one, namespace: shop}
spec: {sourcePVC: one, trigger: {schedule: 0 * * * *}, restic: {repository: restic}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationDestination
metadata: {name: one, namespace: shop}
spec: {trigger: {manual: once}, restic: {repository: restic, copyMethod: Snapshot}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: two, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: two, namespace: shop}
spec: {sourcePVC: two, trigger: {schedule: 0 * * * *}, restic: {repository: restic}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: abroad, namespace: other}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: abroad, namespace: other}
spec: {sourcePVC: abroad, trigger: {schedule: 0 * * * *}, restic: {repository: restic}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: left, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: left, namespace: shop}
spec:
  sourcePVC: left
  trigger: {schedule: 0 * * * *}
  rclone: {rcloneConfig: rclone, rcloneConfigSection: bucket, rcloneDestPath: a}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: right, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: right, namespace: shop}
spec:
  sourcePVC: right
  trigger: {schedule: 0 * * * *}
  rclone: {rcloneConfig: rclone, rcloneConfigSection: bucket, rcloneDestPath: a}
