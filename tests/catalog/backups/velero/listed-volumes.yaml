# Files are copied from the volumes that a pod's annotation lists.
claims:
  listed: [Schedule/nightly, manual]
  unlisted: [none, empty]
  spaced: [none, empty]
  first: [Schedule/nightly, manual]
  by-claim: [none, empty]
  misplaced: [none, empty]
  data-db-0: [Schedule/nightly, manual]
findings:
- backup-broken Deployment/spaces does not list the volume v-spaced
- backup-broken Deployment/wrong does not list the volume v-by-claim
- backup-broken Deployment/outside only on a pod
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [shop]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: listed, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unlisted, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {backup.velero.io/backup-volumes: v-listed}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes:
      - {name: v-listed, persistentVolumeClaim: {claimName: listed}}
      - {name: v-unlisted, persistentVolumeClaim: {claimName: unlisted}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: first, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: spaced, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: spaces, namespace: shop}
spec:
  selector: {matchLabels: {app: spaces}}
  template:
    metadata: {labels: {app: spaces}, annotations: {backup.velero.io/backup-volumes: 'v-first, v-spaced'}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes:
      - {name: v-first, persistentVolumeClaim: {claimName: first}}
      - {name: v-spaced, persistentVolumeClaim: {claimName: spaced}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: by-claim, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wrong, namespace: shop}
spec:
  selector: {matchLabels: {app: wrong}}
  template:
    metadata: {labels: {app: wrong}, annotations: {backup.velero.io/backup-volumes: by-claim}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes: [{name: v-by-claim, persistentVolumeClaim: {claimName: by-claim}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: misplaced, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: outside, namespace: shop, annotations: {backup.velero.io/backup-volumes: v-misplaced}}
spec:
  selector: {matchLabels: {app: outside}}
  template:
    metadata: {labels: {app: outside}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes: [{name: v-misplaced, persistentVolumeClaim: {claimName: misplaced}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: no-claims, namespace: shop}
spec:
  selector: {matchLabels: {app: no-claims}}
  template:
    metadata: {labels: {app: no-claims}, annotations: {backup.velero.io/backup-volumes: data}}
    spec: {containers: [{name: main, image: 'example.org/app:1'}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  volumeClaimTemplates:
  - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}, annotations: {backup.velero.io/backup-volumes: data}}
    spec: {containers: [{name: main, image: 'example.org/app:1'}]}
