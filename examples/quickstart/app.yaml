apiVersion: v1
kind: PersistentVolume
metadata:
  name: pv-wiki
spec:
  capacity:
    storage: 10Gi
  accessModes: [ReadWriteOnce]
  storageClassName: static
  claimRef:
    namespace: wiki
    name: wiki-data
  nfs:
    server: nas.example.org
    path: /wiki
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: wiki-data
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: static
  resources:
    requests:
      storage: 10Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wiki
spec:
  selector:
    matchLabels:
      app: wiki
  template:
    metadata:
      labels:
        app: wiki
    spec:
      containers:
        - name: app
          image: example.org/wiki:1
          volumeMounts:
            - name: data
              mountPath: /data
            - name: uploads
              mountPath: /uploads
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: wiki-data
        - name: uploads
          emptyDir: {}
