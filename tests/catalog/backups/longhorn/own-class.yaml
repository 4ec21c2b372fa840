# Longhorn's chart has its class in a ConfigMap.
claims:
  named: [RecurringJob/weekly, manual]
  unnamed: [RecurringJob/weekly, manual]
  no-target: [none, empty]
  seeded: [none, restored]
lock: {named: none, unnamed: none, no-target: RecurringJob/weekly}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: longhorn-storageclass, namespace: longhorn-system}
data:
  storageclass.yaml: |
    kind: StorageClass
    apiVersion: storage.k8s.io/v1
    metadata:
      name: longhorn
      annotations: {storageclass.kubernetes.io/is-default-class: "true"}
    provisioner: driver.longhorn.io
    parameters: {recurringJobSelector: '[{"name":"weekly","isGroup":false}]'}
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {name: weekly, namespace: longhorn-system}
spec: {task: backup, cron: 0 2 * * *}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: named, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: longhorn}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unnamed, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata: {name: unset, namespace: longhorn-system}
spec: {backupTargetURL: ''}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: no-target}
provisioner: driver.longhorn.io
parameters: {backupTargetName: unset, recurringJobSelector: '[{"name":"weekly"}]'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: no-target, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: no-target}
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
