# Which sources are a backup.
claims:
  hourly: [ReplicationSource/hourly, manual]
  always: [ReplicationSource/always, manual]
  paused: [none, empty]
  once: [none, empty]
  peer: [none, empty]
  no-mover: [none, empty]
  twice: [ReplicationSource/twice-b, manual]
  elsewhere: [none, empty]
findings:
- backup-broken ReplicationSource/no-mover has no mover
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: hourly, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: hourly, namespace: shop}
spec: {sourcePVC: hourly, trigger: {schedule: 0 * * * *}, restic: {repository: hourly}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: always, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: always, namespace: shop}
spec: {sourcePVC: always, restic: {repository: always}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: paused, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: paused, namespace: shop}
spec: {sourcePVC: paused, trigger: {schedule: 0 * * * *}, restic: {repository: paused}, paused: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: once, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: once, namespace: shop}
spec: {sourcePVC: once, trigger: {manual: now, schedule: 0 * * * *}, restic: {repository: once}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: peer, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: peer, namespace: shop}
spec: {sourcePVC: peer, trigger: {schedule: 0 * * * *}, rsyncTLS: {address: peer.example.org}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: no-mover, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: no-mover, namespace: shop}
spec: {sourcePVC: no-mover, trigger: {schedule: 0 * * * *}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: twice, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: twice-a, namespace: shop}
spec: {sourcePVC: twice, trigger: {schedule: 0 * * * *}, restic: {repository: twice-a}, paused: true}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: twice-b, namespace: shop}
spec: {sourcePVC: twice, trigger: {schedule: 0 * * * *}, restic: {repository: twice-b}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: elsewhere, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: elsewhere, namespace: other}
spec: {sourcePVC: elsewhere, trigger: {schedule: 0 * * * *}, restic: {repository: elsewhere}}
