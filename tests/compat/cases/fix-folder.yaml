# A pair across folders; the claim takes its kustomization's namespace.
call: fix repo
files:
  repo/storage/disk.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      capacity: {storage: 1Gi}
      accessModes: [ReadWriteOnce]
      csi: {driver: disk.example.com, volumeHandle: disk}
      storageClassName: ssd
      claimRef: {namespace: shop, name: orders}
  repo/shop/claim.yml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
      storageClassName: ssd
  repo/shop/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    namespace: shop
    resources: [claim.yml]
  repo/storage/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources: [disk.yaml]
--- # the answer
exit: 0
stderr: {text: [notice claim-ref-kept, notice volume-name-added]}
findings:
- {rule: volume-name-added, severity: notice, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: claim-ref-kept, severity: notice, object: {kind: PersistentVolume, namespace: '', name: disk}}
edited by: [annotations, volume-name]
files:
  repo/shop/claim.yml:
    yaml:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: orders
        annotations:
          kustomize.toolkit.fluxcd.io/ssa: Merge
          kustomize.toolkit.fluxcd.io/prune: disabled
          helm.sh/resource-policy: keep
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: ssd
        volumeName: disk
  repo/storage/disk.yaml:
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
