# Text is the form of a file with any other name.
call: check --format text --report findings.txt app.yaml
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
files: {findings.txt: {}}
