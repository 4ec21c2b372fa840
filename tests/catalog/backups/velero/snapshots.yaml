# A snapshot counts if it leaves the cluster.
claims:
  stays: [none, empty]
  cloud: [Schedule/nightly, manual]
  moved: [Schedule/mover, manual]
  paused: [none, empty]
  no-volumes: [none, empty]
  no-claims: [none, empty]
  picked: [Schedule/some, manual]
  by-pod: [Schedule/some, manual]
  passed: [none, empty]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: ceph}
provisioner: rook-ceph.rbd.csi.ceph.com
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: ebs}
provisioner: ebs.csi.aws.com
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: nightly, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [shop]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: stays, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ceph}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cloud, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: mover, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [a], snapshotMoveData: true}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: moved, namespace: a}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ceph}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: paused, namespace: velero}
spec: {schedule: 0 2 * * *, paused: true, template: {includedNamespaces: [b]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: paused, namespace: b}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: no-volumes, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [c], includeClusterResources: false}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: no-volumes, namespace: c}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: no-claims, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [d], excludedResources: [pvc]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: no-claims, namespace: d}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: some, namespace: velero}
spec:
  schedule: 0 2 * * *
  template: {includedNamespaces: [e], orLabelSelectors: [{matchLabels: {keep: it}}, {matchLabels: {app: web}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: picked, namespace: e, labels: {keep: it}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: by-pod, namespace: e}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: e}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes: [{name: v-by-pod, persistentVolumeClaim: {claimName: by-pod}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: passed, namespace: e}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: ebs}
