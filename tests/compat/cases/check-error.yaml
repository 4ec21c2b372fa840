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
stdout: {text: [error unmatched]}
findings: [{rule: unmatched, severity: error, object: {kind: '', namespace: '', name: ''}}]
