# A Schedule takes the claims of its namespace.
claims:
  plain: [Schedule/nightly, manual]
  out: [none, empty]
  yes-is-no: [none, empty]
  single-pod: [none, empty]
  asked: [Schedule/nightly, manual]
  dumped: [Schedule/nightly, manual]
  one-of-two: [none, empty]
  two-of-two: [none, empty]
  picked: [Schedule/some, manual]
  passed: [none, empty]
  checked: [none, empty]
lock: {dumped: none}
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
metadata: {name: out, namespace: shop, annotations: {k8up.io/backup: 'false'}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: yes-is-no, namespace: shop, annotations: {k8up.io/backup: 'yes'}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: single-pod, namespace: shop}
spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: asked, namespace: shop, annotations: {k8up.io/backup: 'true'}}
spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: dumped, namespace: shop, annotations: {k8up.io/backup: 'false'}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: db, namespace: shop}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}, annotations: {k8up.io/backupcommand: pg_dumpall}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes: [{name: v-dumped, persistentVolumeClaim: {claimName: dumped}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: one-of-two, namespace: shop, annotations: {k8up.io/backup: 'false'}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: two-of-two, namespace: shop, annotations: {k8up.io/backup: 'false'}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: both, namespace: shop}
spec:
  selector: {matchLabels: {app: both}}
  template:
    metadata: {labels: {app: both}, annotations: {k8up.io/backupcommand: dump}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes:
      - {name: v-one-of-two, persistentVolumeClaim: {claimName: one-of-two}}
      - {name: v-two-of-two, persistentVolumeClaim: {claimName: two-of-two}}
---
apiVersion: k8up.io/v1
kind: Schedule
metadata: {name: some, namespace: other}
spec:
  backup:
    schedule: '@daily'
    labelSelectors: [{matchLabels: {tier: a}}, {matchExpressions: [{key: keep, operator: Exists}]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: picked, namespace: other, labels: {keep: it}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: passed, namespace: other, labels: {tier: b}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: k8up.io/v1
kind: Schedule
metadata: {name: only-checks, namespace: third}
spec: {check: {schedule: '@weekly'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: checked, namespace: third}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
