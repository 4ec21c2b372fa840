# The share was made by hand and holds the only copy of the photos.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: pv-photos
spec:
  capacity:
    storage: 500Gi
  accessModes: [ReadWriteOnce]
  storageClassName: static
  persistentVolumeReclaimPolicy: Delete
  claimRef:
    namespace: photos
    name: photos-data
  nfs:
    server: nas.example.org
    path: /photos
