# The volume no longer matches its claim's selector.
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
      metadata: {name: orders, namespace: shop, uid: uid-orders, resourceVersion: '7'}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: ssd
        volumeName: disk
        selector: {matchLabels: {tier: gold}}
      status: {phase: Bound}
--- # the answer
exit: 0
stdout:
  yaml:
  - apiVersion: v1
    kind: PersistentVolume
    metadata:
      name: disk
      annotations:
        kustomize.toolkit.fluxcd.io/ssa: Merge
        kustomize.toolkit.fluxcd.io/prune: disabled
        helm.sh/resource-policy: keep
    spec:
      capacity: {storage: 1Gi}
      accessModes: [ReadWriteOnce]
      csi: {driver: disk.example.com, volumeHandle: disk}
      storageClassName: ssd
      persistentVolumeReclaimPolicy: Retain
      claimRef: {namespace: shop, name: orders}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: orders
      namespace: shop
      annotations:
        kustomize.toolkit.fluxcd.io/ssa: Merge
        kustomize.toolkit.fluxcd.io/prune: disabled
        helm.sh/resource-policy: keep
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
      storageClassName: ssd
      volumeName: disk
stderr: {text: [notice claim-ref-kept, notice selector-dropped]}
findings:
- {rule: selector-dropped, severity: notice, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: claim-ref-kept, severity: notice, object: {kind: PersistentVolume, namespace: '', name: disk}}
edited by: [annotations]
