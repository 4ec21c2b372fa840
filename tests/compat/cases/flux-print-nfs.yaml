# The patches are printed.
call: flux < app.yaml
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
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop, namespace: shop}
    spec:
      selector: {matchLabels: {app: shop}}
      template:
        metadata: {labels: {app: shop}}
        spec:
          containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
          volumes: [{name: data, persistentVolumeClaim: {claimName: orders}}]
--- # the answer
exit: 0
stdout:
  yaml:
  - postRenderers:
    - kustomize:
        patches:
        - patch:
            apiVersion: v1
            kind: PersistentVolume
            metadata:
              name: disk
              annotations:
                kustomize.toolkit.fluxcd.io/ssa: Merge
                kustomize.toolkit.fluxcd.io/prune: disabled
                helm.sh/resource-policy: keep
            spec: {claimRef: null}
        - patch:
            apiVersion: v1
            kind: PersistentVolumeClaim
            metadata:
              name: orders
              namespace: shop
              annotations:
                kustomize.toolkit.fluxcd.io/ssa: Merge
                kustomize.toolkit.fluxcd.io/prune: disabled
                helm.sh/resource-policy: keep
            spec: {volumeName: disk}
        - target: {group: apps, kind: Deployment, name: shop, namespace: shop}
          patch: [{op: add, path: /spec/strategy, value: {type: Recreate}}]
        - patch: {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop, namespace: shop}}
stderr: {text: [notice reservation-dropped, notice strategy-changed, notice volume-name-added]}
findings:
- {rule: volume-name-added, severity: notice, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: reservation-dropped, severity: notice, object: {kind: PersistentVolume, namespace: '', name: disk}}
- {rule: strategy-changed, severity: notice, object: {kind: Deployment, namespace: shop, name: shop}}
edited by: [annotations, claim-ref, strategy, volume-name]
