# Which volumes are on the cluster's own disks.
claims:
  rook: [none, local]
  ceph: [none, found]
  zfs: [none, local]
  one-node: [none, local]
  cloud: [none, found]
  inner-nfs: [none, local]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: rook}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: rook}
  csi: {driver: rook-ceph.cephfs.csi.ceph.com, volumeHandle: rook-ceph.cephfs.csi.ceph.com}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: rook, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: rook
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: ceph}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: ceph}
  csi: {driver: cephfs.csi.ceph.com, volumeHandle: cephfs.csi.ceph.com}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ceph, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: ceph
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: zfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: zfs}
  csi: {driver: zfs.csi.openebs.io, volumeHandle: zfs.csi.openebs.io}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: zfs, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: '', volumeName: zfs}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: one-node}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: one-node}
  csi: {driver: disks.example.org, volumeHandle: disks.example.org}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: one-node, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: one-node
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: cloud}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: cloud}
  csi: {driver: ebs.csi.aws.com, volumeHandle: ebs.csi.aws.com}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cloud, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: cloud
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: inner-nfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: inner-nfs}
  nfs: {server: nfs.storage.svc.cluster.local, path: /}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: inner-nfs, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: inner-nfs
