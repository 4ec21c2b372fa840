# The report is written under -q too.
call: -q < app.yaml
env: {CLAIMPIN_REPORT: findings.txt}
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
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
      storageClassName: ssd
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
files: {findings.txt: {text: [notice claim-ref-kept, notice volume-name-added]}}
