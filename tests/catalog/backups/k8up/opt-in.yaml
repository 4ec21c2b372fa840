# The operator is set to take only claims that ask for it.
claims:
  plain: [none, empty]
  asked: [Schedule/nightly, manual]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: k8up, namespace: k8up}
spec:
  selector: {matchLabels: {app: k8up}}
  template:
    metadata: {labels: {app: k8up}}
    spec:
      containers:
      - {name: main, image: 'example.org/app:1', env: [{name: BACKUP_SKIP_WITHOUT_ANNOTATION, value: 'true'}]}
---
apiVersion: k8up.io/v1
kind: Schedule
metadata: {name: nightly, namespace: shop}
spec: {backup: {schedule: '@daily'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: plain, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: asked, namespace: shop, annotations: {k8up.io/backup: 'true'}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
