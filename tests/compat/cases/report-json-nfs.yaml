# The fields of findings and of the edits set and remove.
call: --format json -f app.yaml
files:
  app.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      capacity: {storage: 1Gi}
      accessModes: [ReadWriteOnce]
      nfs: {server: files.example.com, path: /disk}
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
      nfs: {server: files.example.com, path: /disk}
      storageClassName: ssd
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
stderr:
  report:
    findings:
    - rule: volume-name-added
      severity: notice
      message: '...'
      remedy: '...'
      file: app.yaml
      line: 11
      object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}
    - rule: reservation-dropped
      severity: notice
      message: '...'
      remedy: '...'
      file: app.yaml
      line: 1
      object: {kind: PersistentVolume, namespace: '', name: disk}
    edits:
    - op: set
      file: app.yaml
      line: 11
      object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}
      path: [spec, volumeName]
      value: disk
      rule: volume-name
      reason: '...'
    - op: remove
      file: app.yaml
      line: 1
      object: {kind: PersistentVolume, namespace: '', name: disk}
      path: [spec, claimRef]
      rule: claim-ref
      reason: '...'
    - op: set
      file: app.yaml
      line: 11
      object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}
      path: [metadata, annotations, kustomize.toolkit.fluxcd.io/ssa]
      value: Merge
      rule: annotations
      reason: '...'
    - op: set
      file: app.yaml
      line: 11
      object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}
      path: [metadata, annotations, kustomize.toolkit.fluxcd.io/prune]
      value: disabled
      rule: annotations
      reason: '...'
    - op: set
      file: app.yaml
      line: 11
      object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}
      path: [metadata, annotations, helm.sh/resource-policy]
      value: keep
      rule: annotations
      reason: '...'
    - op: set
      file: app.yaml
      line: 1
      object: {kind: PersistentVolume, namespace: '', name: disk}
      path: [metadata, annotations, kustomize.toolkit.fluxcd.io/ssa]
      value: Merge
      rule: annotations
      reason: '...'
    - op: set
      file: app.yaml
      line: 1
      object: {kind: PersistentVolume, namespace: '', name: disk}
      path: [metadata, annotations, kustomize.toolkit.fluxcd.io/prune]
      value: disabled
      rule: annotations
      reason: '...'
    - op: set
      file: app.yaml
      line: 1
      object: {kind: PersistentVolume, namespace: '', name: disk}
      path: [metadata, annotations, helm.sh/resource-policy]
      value: keep
      rule: annotations
      reason: '...'
