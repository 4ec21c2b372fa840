# A data source is followed to where its bytes are.
claims:
  cloud: [none, restored]
  rook: [none, empty]
  longhorn-backup: [none, restored]
  longhorn-snapshot: [none, empty]
  retaken: [none, empty]
  unseen: [none, empty]
  image: [none, restored]
  blank: [none, empty]
  unknown: [none, empty]
  clone: [none, restored]
  clone-of-clone: [none, restored]
  empty-clone: [none, empty]
  hen: [none, empty]
  egg: [none, empty]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cloud, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: cloud}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: cloud, namespace: shop}
spec: {source: {volumeSnapshotContentName: cloud}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: cloud}
spec: {driver: ebs.csi.aws.com, source: {snapshotHandle: snap-1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: rook, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: rook}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: rook, namespace: shop}
spec: {source: {volumeSnapshotContentName: rook}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: rook}
spec: {driver: rook-ceph.rbd.csi.ceph.com, source: {snapshotHandle: '0001'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: longhorn-backup, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: longhorn-backup}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: longhorn-backup, namespace: shop}
spec: {source: {volumeSnapshotContentName: longhorn-backup}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: longhorn-backup}
spec: {driver: driver.longhorn.io, source: {snapshotHandle: 'bak://v/b'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: longhorn-snapshot, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: longhorn-snapshot}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: longhorn-snapshot, namespace: shop}
spec: {source: {volumeSnapshotContentName: longhorn-snapshot}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: longhorn-snapshot}
spec: {driver: driver.longhorn.io, source: {snapshotHandle: 'snap://v/s'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: retaken, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: retaken}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {name: retaken, namespace: shop}
spec: {source: {persistentVolumeClaimName: rook}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unseen, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: by-hand}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: image, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: cdi.kubevirt.io, kind: VolumeImportSource, name: image}
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: VolumeImportSource
metadata: {name: image, namespace: shop}
spec: {source: {http: {url: 'https://example.org/disk.img'}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: blank, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: cdi.kubevirt.io, kind: VolumeImportSource, name: blank}
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: VolumeImportSource
metadata: {name: blank, namespace: shop}
spec: {source: {blank: {}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unknown, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: example.org, kind: Filler, name: x}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: clone-of-clone, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: clone}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: clone, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: cloud}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: empty-clone, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: rook}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: hen, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: egg}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: egg, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: hen}
