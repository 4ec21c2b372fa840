# What the release wrote is stale under another setting.
call: flux -f app.yaml --release release.yaml --check --set protect=helm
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
  release.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: shop, namespace: shop}
    spec:
      interval: 1h
      chart:
        spec: {chart: shop, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}
      postRenderers: [{kustomize: {patches: [{patch: "# claimpin: claim-ref, annotations\napiVersion: v1\nkind: PersistentVolume\nmetadata:\n  name: disk\n  annotations:\n    kustomize.toolkit.fluxcd.io/ssa: Merge\n    kustomize.toolkit.fluxcd.io/prune: disabled\n    helm.sh/resource-policy: keep\nspec:\n  claimRef: null\n"}, {patch: "# claimpin: volume-name, annotations\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: orders\n  namespace: shop\n  annotations:\n    kustomize.toolkit.fluxcd.io/ssa: Merge\n    kustomize.toolkit.fluxcd.io/prune: disabled\n    helm.sh/resource-policy: keep\nspec:\n  volumeName: disk\n"}, {target: {group: apps, kind: Deployment, name: shop, namespace: shop}, patch: "# claimpin: strategy\n- {op: add, path: /spec/strategy, value: {type: Recreate}}\n"}, {patch: "# claimpin: fails the build if the chart renames it\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: shop\n  namespace: shop\n"}]}}, {kustomize: {images: [{name: app, newTag: v2}]}}]
--- # the answer
exit: 1
stderr:
  text:
  - error flux-stale
  - notice claim-ref-kept
  - notice strategy-changed
  - notice volume-name-added
findings:
- {rule: volume-name-added, severity: notice, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: claim-ref-kept, severity: notice, object: {kind: PersistentVolume, namespace: '', name: disk}}
- {rule: strategy-changed, severity: notice, object: {kind: Deployment, namespace: shop, name: shop}}
- {rule: flux-stale, severity: error, object: {kind: '', namespace: '', name: ''}}
