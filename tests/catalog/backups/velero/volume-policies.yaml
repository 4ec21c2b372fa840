# The first volume policy that matches chooses the method.
claims:
  cache: [none, empty]
  huge: [none, empty]
  share: [Schedule/nightly, manual]
  cloud: [Schedule/nightly, manual]
  untold: [none, empty]
  unseen: [none, empty]
lock: {share: none, cloud: none}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: policies, namespace: velero}
data:
  policies.yaml: |
    version: v1
    volumePolicies:
    - conditions: {storageClass: [cache]}
      action: {type: skip}
    - conditions: {capacity: "100Gi,"}
      action: {type: skip}
    - conditions: {csi: {driver: nfs.csi.k8s.io}}
      action: {type: fs-backup}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, namespace: velero}
spec:
  schedule: 0 2 * * *
  template: {includedNamespaces: [shop], resourcePolicy: {kind: configmap, name: policies}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: cache}
provisioner: ebs.csi.aws.com
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: ebs}
provisioner: ebs.csi.aws.com
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: nfs}
provisioner: nfs.csi.k8s.io
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cache, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: cache}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: huge, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Ti}}, storageClassName: ebs}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: share, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: nfs}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cloud, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: untold, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: unknown}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {backup.velero.io/backup-volumes: v-untold}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes:
      - {name: v-share, persistentVolumeClaim: {claimName: share}}
      - {name: v-untold, persistentVolumeClaim: {claimName: untold}}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: blind, namespace: velero}
spec:
  schedule: 0 2 * * *
  template: {includedNamespaces: [other], resourcePolicy: {kind: configmap, name: missing}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unseen, namespace: other}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
