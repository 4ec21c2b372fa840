# A policy that runs, and still takes no snapshot.
claims:
  open: [SnapshotPolicy/open, manual]
  suspended: [none, empty]
  read-only: [none, empty]
  barred: [none, empty]
  spread: [SnapshotPolicy/spread, manual]
  far: [none, empty]
findings:
- backup-broken SnapshotPolicy/far another namespace, other
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: all, namespace: shop}
spec: {policySelector: {matchLabels: {run: hourly}}, schedule: {cron: H * * * *}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: ClusterRepository
metadata: {name: open}
spec: {allowedNamespaces: {list: [shop]}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: ClusterRepository
metadata: {name: suspended}
spec: {allowedNamespaces: {all: true}, suspend: true}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: ClusterRepository
metadata: {name: barred}
spec: {allowedNamespaces: {list: [other]}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: Repository
metadata: {name: read-only, namespace: shop}
spec: {mode: ReadOnly}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: open, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: open, namespace: shop, labels: {run: hourly}}
spec: {repository: {kind: ClusterRepository, name: open}, sources: [{pvc: {name: open}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: suspended, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: suspended, namespace: shop, labels: {run: hourly}}
spec: {repository: {kind: ClusterRepository, name: suspended}, sources: [{pvc: {name: suspended}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: barred, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: barred, namespace: shop, labels: {run: hourly}}
spec: {repository: {kind: ClusterRepository, name: barred}, sources: [{pvc: {name: barred}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: read-only, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: read-only, namespace: shop, labels: {run: hourly}}
spec: {repository: {name: read-only}, sources: [{pvc: {name: read-only}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: spread, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: spread, namespace: shop, labels: {run: hourly}}
spec: {repositories: [{name: read-only}, {kind: ClusterRepository, name: open}], sources: [{pvc: {name: spread}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: far, namespace: shop, labels: {keep: far}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: far, namespace: shop, labels: {run: hourly}}
spec:
  repository: {kind: ClusterRepository, name: open}
  sources: [{pvcSelector: {namespaceSelector: {matchNames: [shop, other]}, labelSelector: {matchLabels: {keep: far}}}}]
