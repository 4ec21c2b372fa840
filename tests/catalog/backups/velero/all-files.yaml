# The server's flag has every volume of a running pod copied.
claims:
  mounted: [Schedule/nightly, manual]
  excluded: [none, empty]
  labelled: [none, empty]
  unmounted: [none, empty]
  stopped: [none, empty]
  task: [none, empty]
  on-host: [none, local]
  local-path: [none, empty]
  scratch: [none, empty]
  left-out: [none, empty]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: velero, namespace: velero}
spec:
  selector: {matchLabels: {app: velero}}
  template:
    metadata: {labels: {app: velero}}
    spec: {containers: [{name: main, image: 'example.org/app:1', args: [server, --default-volumes-to-fs-backup]}]}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [s*], excludedNamespaces: [scratch]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: mounted, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: excluded, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: labelled, namespace: shop, labels: {velero.io/exclude-from-backup: 'true'}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: on-host}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: on-host}
  hostPath: {path: /srv}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: on-host, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: on-host
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local-path}
provisioner: rancher.io/local-path
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: local-path, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: local-path}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {backup.velero.io/backup-volumes-excludes: v-excluded}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes:
      - {name: v-mounted, persistentVolumeClaim: {claimName: mounted}}
      - {name: v-excluded, persistentVolumeClaim: {claimName: excluded}}
      - {name: v-labelled, persistentVolumeClaim: {claimName: labelled}}
      - {name: v-on-host, persistentVolumeClaim: {claimName: on-host}}
      - {name: v-local-path, persistentVolumeClaim: {claimName: local-path}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unmounted, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: stopped, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stopped, namespace: shop}
spec:
  replicas: 0
  selector: {matchLabels: {app: stopped}}
  template:
    metadata: {labels: {app: stopped}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes: [{name: v-stopped, persistentVolumeClaim: {claimName: stopped}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: task, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: task, namespace: shop}
spec:
  schedule: '@daily'
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: task}}
        spec:
          containers: [{name: main, image: 'example.org/app:1'}]
          volumes: [{name: v-task, persistentVolumeClaim: {claimName: task}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: scratch, namespace: scratch}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: scratch}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes: [{name: v-scratch, persistentVolumeClaim: {claimName: scratch}}]
---
apiVersion: v1
kind: Namespace
metadata: {name: spare, labels: {velero.io/exclude-from-backup: 'true'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: left-out, namespace: spare}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: spare}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes: [{name: v-left-out, persistentVolumeClaim: {claimName: left-out}}]
