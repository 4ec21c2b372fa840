apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: ceph}
spec:
  mon: {volumeClaimTemplate: {spec: {storageClassName: gp3}}}
  storage:
    storageClassDeviceSets:
    - name: set1
      count: 2
      volumeClaimTemplates: [{spec: {volumeMode: Block, resources: {requests: {storage: 1Ti}}}}]
expect:
  rook-ceph-mon-*: {count: 3, size: 10Gi, class: gp3, deleted: deleted, live: [rook-ceph-mon-d]}
  set1-data-0*: {size: 1Ti, deleted: deleted, scaled: kept, live: [set1-data-0xq2zt, set1-data-124567]}
  set1-data-1*: {}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {name: disks}
spec: {mon: {count: 3}, storage: {useAllNodes: true, useAllDevices: true}}
expect: {}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: rook-ceph-mon-d}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: set1-data-0xq2zt}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: set1-data-124567}}
