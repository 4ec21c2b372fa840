# A claim with a mistyped annotation; nothing is written.
call: harvest dump.yaml
files:
  dump.yaml: |
    apiVersion: v1
    kind: List
    items:
    - apiVersion: v1
      kind: PersistentVolume
      metadata: {name: disk, uid: uid-disk, resourceVersion: '7'}
      spec:
        capacity: {storage: 1Gi}
        accessModes: [ReadWriteOnce]
        csi: {driver: disk.example.com, volumeHandle: disk}
        storageClassName: ssd
        claimRef: {namespace: shop, name: orders, uid: uid-orders}
        persistentVolumeReclaimPolicy: Retain
      status: {phase: Bound}
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: orders
        namespace: shop
        uid: uid-orders
        resourceVersion: '7'
        annotations: {claimpin.dev/skipp: 'true'}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: ssd
        volumeName: disk
      status: {phase: Bound}
--- # the answer
exit: 1
stderr: {text: [error bad-annotation, notice claim-ref-kept]}
findings:
- {rule: bad-annotation, severity: error, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: claim-ref-kept, severity: notice, object: {kind: PersistentVolume, namespace: '', name: disk}}
