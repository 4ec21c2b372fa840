# Which policies are a backup.
claims:
  first: [SnapshotPolicy/first, manual]
  second: [none, empty]
  unscheduled: [none, empty]
  suspended: [none, empty]
  resting: [none, empty]
  chosen: [SnapshotPolicy/chosen, manual]
  labelled: [SnapshotPolicy/by-label, manual]
  far: [none, empty]
findings:
- backup-broken SnapshotPolicy/first does not back up the claim second
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: first, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: second, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: first, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: first}}, {pvc: {name: second}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: first, namespace: shop}
spec: {policyRef: {name: first}, schedule: {cron: H * * * *}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unscheduled, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: unscheduled, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: unscheduled}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: suspended, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: suspended, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: suspended}}], suspend: true}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: suspended, namespace: shop}
spec: {policyRef: {name: suspended}, schedule: {cron: H * * * *}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: resting, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: resting, namespace: shop}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: resting}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: resting, namespace: shop}
spec: {policyRef: {name: resting}, schedule: {cron: H * * * *, suspend: true}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: chosen, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: chosen, namespace: shop, labels: {run: hourly}}
spec: {repository: {kind: ClusterRepository, name: nas}, sources: [{pvc: {name: chosen}}]}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: hourly, namespace: shop}
spec: {policySelector: {matchLabels: {run: hourly}}, schedule: {cron: H * * * *}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: labelled, namespace: shop, labels: {keep: all}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: far, namespace: other, labels: {keep: all}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotPolicy
metadata: {name: by-label, namespace: shop}
spec:
  repository: {kind: ClusterRepository, name: nas}
  sources:
  - {pvcSelector: {namespaceSelector: {matchNames: [shop]}, labelSelector: {matchLabels: {keep: all}}}}
---
apiVersion: kopiur.home-operations.com/v1alpha1
kind: SnapshotSchedule
metadata: {name: by-label, namespace: shop}
spec: {policyRef: {name: by-label}, schedule: {cron: H * * * *}}
