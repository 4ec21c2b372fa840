# The server has all that both methods need.
claims:
  files: [Schedule/files, manual]
  moved: [Schedule/moved, manual]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: velero, namespace: velero, labels: {helm.sh/chart: velero-10.0.0}}
spec:
  selector: {matchLabels: {app: velero}}
  template:
    metadata: {labels: {app: velero}}
    spec:
      containers: [{name: velero, image: 'example.org/velero:1', args: [server, --features=EnableCSI]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: node-agent, namespace: velero}
spec:
  selector: {matchLabels: {app: node-agent}}
  template:
    metadata: {labels: {app: node-agent}}
    spec:
      containers: [{name: agent, image: 'example.org/velero:1'}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: files, namespace: files}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: files, namespace: files}
spec:
  selector: {matchLabels: {app: files}}
  template:
    metadata: {labels: {app: files}}
    spec:
      containers: [{name: main, image: 'example.org/app:1'}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: files}}]
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: files, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [files], defaultVolumesToFsBackup: true}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: moved, namespace: moved}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {name: moved, namespace: velero}
spec: {schedule: 0 2 * * *, template: {includedNamespaces: [moved], snapshotMoveData: true}}
