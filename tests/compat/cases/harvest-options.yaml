# Its options, all in one call.
call: harvest --file dump.yaml --config policy.yaml --set flux.ssa=none --namespace shop --format json --report report.json --strict --quiet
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
      status: {phase: Bound}
  policy.yaml: |
    apiVersion: claimpin.dev/v1
    kind: StoragePolicy
    metadata: {name: test}
    spec: {protect: [helm]}
--- # the answer
exit: 0
stdout:
  yaml:
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk, annotations: {helm.sh/resource-policy: keep}}
    spec:
      capacity: {storage: 1Gi}
      accessModes: [ReadWriteOnce]
      csi: {driver: disk.example.com, volumeHandle: disk}
      storageClassName: ssd
      persistentVolumeReclaimPolicy: Retain
      claimRef: {namespace: shop, name: orders}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders, namespace: shop, annotations: {helm.sh/resource-policy: keep}}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
      storageClassName: ssd
      volumeName: disk
stderr:
  report:
    findings: []
    edits:
    - op: set
      file: <harvest>
      line: 19
      object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}
      path: [metadata, annotations, helm.sh/resource-policy]
      value: keep
      rule: annotations
      reason: '...'
    - op: set
      file: <harvest>
      line: 1
      object: {kind: PersistentVolume, namespace: '', name: disk}
      path: [metadata, annotations, helm.sh/resource-policy]
      value: keep
      rule: annotations
      reason: '...'
files:
  report.json:
    report:
      findings:
      - rule: claim-ref-kept
        severity: notice
        message: '...'
        remedy: '...'
        file: <harvest>
        line: 15
        object: {kind: PersistentVolume, namespace: '', name: disk}
      edits:
      - op: set
        file: <harvest>
        line: 19
        object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}
        path: [metadata, annotations, helm.sh/resource-policy]
        value: keep
        rule: annotations
        reason: '...'
      - op: set
        file: <harvest>
        line: 1
        object: {kind: PersistentVolume, namespace: '', name: disk}
        path: [metadata, annotations, helm.sh/resource-policy]
        value: keep
        rule: annotations
        reason: '...'
