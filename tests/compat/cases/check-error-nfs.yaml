# A pin that matches nothing fails it, and nothing is written.
call: check --pin order=disk --file app.yaml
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
exit: 1
stdout: {text: [error unmatched, warning claim-ref]}
findings:
- {rule: unmatched, severity: error, object: {kind: '', namespace: '', name: ''}}
- {rule: claim-ref, severity: warning, object: {kind: PersistentVolume, namespace: '', name: disk}}
