# The class got its selector after the first volume was made. A lock has no volumeAttributes to show that.
claims:
  older: [none, local]
  newer: [RecurringJob/weekly, manual]
lock: {older: RecurringJob/weekly}
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {name: weekly, namespace: longhorn-system}
spec: {task: backup, cron: 0 2 * * *}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: weekly}
provisioner: driver.longhorn.io
parameters: {recurringJobSelector: '[{"name":"weekly"}]'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: older, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: weekly
  volumeName: older
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: older}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  storageClassName: weekly
  csi: {driver: driver.longhorn.io, volumeHandle: older, volumeAttributes: {numberOfReplicas: '2'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: newer, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: weekly
  volumeName: newer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: newer}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  storageClassName: weekly
  csi: {driver: driver.longhorn.io, volumeHandle: newer, volumeAttributes: {recurringJobSelector: '[{"name":"weekly"}]'}}
