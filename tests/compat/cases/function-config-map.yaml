# A ConfigMap reads like --set.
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
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: {protect: helm, flux.ssa: none}
--- # the answer
exit: 0
stdout:
  yaml:
  - apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items:
    - apiVersion: v1
      kind: PersistentVolume
      metadata: {name: disk, annotations: {helm.sh/resource-policy: keep}}
      spec:
        capacity: {storage: 1Gi}
        accessModes: [ReadWriteOnce]
        csi: {driver: disk.example.com, volumeHandle: disk}
        storageClassName: ssd
        claimRef: {namespace: shop, name: orders}
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: orders, namespace: shop, annotations: {helm.sh/resource-policy: keep}}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: ssd
        volumeName: disk
    functionConfig:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
      data: {protect: helm, flux.ssa: none}
  results:
  - message: '...'
    severity: info
    resourceRef: {apiVersion: v1, kind: PersistentVolumeClaim, name: orders, namespace: shop}
    tags: {rule: volume-name-added}
  - message: '...'
    severity: info
    resourceRef: {apiVersion: v1, kind: PersistentVolume, name: disk}
    tags: {rule: claim-ref-kept}
stderr: {text: [notice claim-ref-kept, notice volume-name-added]}
findings:
- {rule: volume-name-added, severity: notice, object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}}
- {rule: claim-ref-kept, severity: notice, object: {kind: PersistentVolume, namespace: '', name: disk}}
edited by: [annotations, volume-name]
