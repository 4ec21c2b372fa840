# Which job has a volume.
claims:
  default: [RecurringJob/nightly, manual]
  only-source: [RecurringJob/nightly, manual]
  by-job: [RecurringJob/weekly, manual]
  by-group: [RecurringJob/weekly, manual]
  snapshots: [none, empty]
  by-class: [RecurringJob/weekly, manual]
  class-snapshots: [none, empty]
  ignored: [none, empty]
  other-driver: [none, empty]
  static: [RecurringJob/nightly, manual]
  static-own: [none, local]
  seeded: [RecurringJob/nightly, manual]
findings:
- backup-broken PersistentVolumeClaim/ignored without the label recurring-job.longhorn.io/source
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {name: nightly, namespace: longhorn-system}
spec: {task: backup, cron: 0 2 * * *, groups: [default]}
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {name: weekly, namespace: longhorn-system}
spec: {task: backup-force-create, cron: 0 2 * * *, groups: [big]}
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {name: snap, namespace: longhorn-system}
spec: {task: snapshot, cron: 0 2 * * *}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: weekly}
provisioner: driver.longhorn.io
parameters: {recurringJobSelector: '[{"name":"big","isGroup":true}]'}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: snap}
provisioner: driver.longhorn.io
parameters: {recurringJobSelector: '[{"name":"snap","isGroup":false}]'}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: ceph}
provisioner: rook-ceph.rbd.csi.ceph.com
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: default, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: longhorn}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: only-source, namespace: shop, labels: {recurring-job.longhorn.io/source: enabled}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: longhorn}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: by-job
  namespace: shop
  labels: {recurring-job.longhorn.io/source: enabled, recurring-job.longhorn.io/weekly: enabled}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: snap}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: by-group
  namespace: shop
  labels: {recurring-job.longhorn.io/source: enabled, recurring-job-group.longhorn.io/big: enabled}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: longhorn}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: snapshots
  namespace: shop
  labels: {recurring-job.longhorn.io/source: enabled, recurring-job.longhorn.io/snap: enabled}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: longhorn}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: by-class, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: weekly}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: class-snapshots, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: snap}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ignored, namespace: shop, labels: {recurring-job.longhorn.io/weekly: enabled}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: snap}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-driver, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ceph}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: static}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: static}
  csi: {driver: driver.longhorn.io, volumeHandle: a}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: static, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: static
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: static-own}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: static-own}
  csi: {driver: driver.longhorn.io, volumeHandle: b}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: static-own, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: static-own
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {name: b, namespace: longhorn-system, labels: {recurring-job.longhorn.io/snap: enabled}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: seeded}
provisioner: driver.longhorn.io
parameters: {fromBackup: 's3://example@region/?backup=b&volume=v'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: seeded, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: seeded}
