# An empty list of selectors takes every claim that has files.
claims:
  files: [Schedule/nightly, manual]
  disk: [none, empty]
---
apiVersion: k8up.io/v1
kind: Schedule
metadata: {name: nightly, namespace: shop}
spec: {backup: {schedule: '@daily', labelSelectors: []}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: files, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: disk, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeMode: Block}
