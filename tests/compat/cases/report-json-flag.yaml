# A finding about a flag has no place, and a failed run has no edits.
call: --format json --pin order=disk -f app.yaml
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
exit: 1
stderr:
  report:
    findings:
    - rule: unmatched
      severity: error
      message: '...'
      remedy: '...'
      file: ''
      line: 0
      object: {kind: '', namespace: '', name: ''}
    - rule: volume-name-added
      severity: notice
      message: '...'
      remedy: '...'
      file: app.yaml
      line: 11
      object: {kind: PersistentVolumeClaim, namespace: shop, name: orders}
    - rule: claim-ref-kept
      severity: notice
      message: '...'
      remedy: '...'
      file: app.yaml
      line: 9
      object: {kind: PersistentVolume, namespace: '', name: disk}
    edits: []
