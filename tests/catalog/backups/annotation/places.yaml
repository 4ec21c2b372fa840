# Where the annotation counts.
claims:
  claim: [snapshots on the NAS, manual]
  denied: [none, empty]
  tool-first: [ReplicationSource/tool-first, manual]
  on-volume: [tape, found]
  on-node: [rsync, manual]
  data-db-0: [a nightly dump, manual]
  cache-db-0: [none, empty]
  pg-1: [pg_dump, manual]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim, namespace: shop, annotations: {claimpin.dev/backup: snapshots on the NAS}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: denied, namespace: shop, annotations: {claimpin.dev/backup: none}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: tool-first, namespace: shop, annotations: {claimpin.dev/backup: tape}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {name: tool-first, namespace: shop}
spec: {sourcePVC: tool-first, trigger: {schedule: 0 * * * *}, restic: {repository: tool-first}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: on-volume, annotations: {claimpin.dev/backup: tape}}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: on-volume}
  nfs: {server: nas.example.org, path: /a}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: on-volume, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: on-volume
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: on-node, annotations: {claimpin.dev/backup: rsync}}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {namespace: shop, name: on-node}
  hostPath: {path: /srv}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: on-node, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: on-node
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop, annotations: {claimpin.dev/backup: a nightly dump}}
spec:
  volumeClaimTemplates:
  - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {metadata: {name: cache, annotations: {claimpin.dev/backup: none}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: main, image: 'example.org/app:1'}]}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: pg, namespace: shop, annotations: {claimpin.dev/backup: pg_dump}}
spec: {instances: 1, storage: {size: 1Gi}}
