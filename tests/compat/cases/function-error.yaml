# A failed run gives the items back.
call: < app.yaml
files:
  app.yaml: |
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items:
    - apiVersion: v1
      kind: PersistentVolume
      metadata: {name: disk}
      spec:
        capacity: {storage: 1Gi}
        accessModes: [ReadWriteOnce]
        csi: {driver: disk.example.com, volumeHandle: disk}
        storageClassName: ssd
        claimRef: {namespace: shop, name: orders}
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: orders, namespace: shop}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: ssd
    functionConfig:
      apiVersion: claimpin.dev/v1
      kind: StoragePolicy
      metadata: {name: test}
      spec: {pins: [{claim: order, volumeName: disk}]}
--- # the answer
exit: 1
stdout:
  yaml:
  - apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items:
    - apiVersion: v1
      kind: PersistentVolume
      metadata: {name: disk}
      spec:
        capacity: {storage: 1Gi}
        accessModes: [ReadWriteOnce]
        csi: {driver: disk.example.com, volumeHandle: disk}
        storageClassName: ssd
        claimRef: {namespace: shop, name: orders}
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: orders, namespace: shop}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: ssd
    functionConfig:
      apiVersion: claimpin.dev/v1
      kind: StoragePolicy
      metadata: {name: test}
      spec: {pins: [{claim: order, volumeName: disk}]}
  results:
  - {message: '...', severity: error, tags: {rule: unmatched}}
  - message: '...'
    severity: info
    resourceRef: {apiVersion: v1, kind: PersistentVolumeClaim, name: orders, namespace: shop}
    tags: {rule: volume-name-added}
  - message: '...'
    severity: info
    resourceRef: {apiVersion: v1, kind: PersistentVolume, name: disk}
    tags: {rule: claim-ref-kept}
stderr: {text: [error unmatched, notice claim-ref-kept, notice volume-name-added]}
findings:
- {rule: unmatched, severity: error, object: {kind: '', namespace: '', name: ''}}
- {rule: volume-name-added, severity: notice, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: claim-ref-kept, severity: notice, object: {kind: PersistentVolume, namespace: '', name: disk}}
