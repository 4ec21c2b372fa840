# The claim gets its volume's class.
call: < app.yaml
files:
  app.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      capacity: {storage: 1Gi}
      accessModes: [ReadWriteOnce]
      csi: {driver: disk.example.com, volumeHandle: disk}
      storageClassName: ssd
      claimRef: {namespace: shop, name: orders}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders, namespace: shop}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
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
stderr: {text: [notice claim-ref-kept, notice class-added, notice volume-name-added]}
findings:
- {rule: class-added, severity: notice, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: volume-name-added, severity: notice, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: claim-ref-kept, severity: notice, object: {kind: PersistentVolume, namespace: '', name: disk}}
edited by: [annotations, volume-name]
