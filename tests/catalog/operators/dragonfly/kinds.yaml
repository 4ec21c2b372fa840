apiVersion: dragonflydb.io/v1alpha1
kind: Dragonfly
metadata: {name: kv}
spec:
  replicas: 2
  snapshot: {persistentVolumeClaimSpec: {resources: {requests: {storage: 2Gi}}}}
  tiering: {persistentVolumeClaimSpec: {storageClassName: nvme}}
expect:
  df-kv-0: {size: 2Gi, deleted: kept, smaller: ignored}
  df-kv-1: {}
  tiering-kv-0: {class: nvme}
  tiering-kv-1: {}
---
apiVersion: dragonflydb.io/v1alpha1
kind: Dragonfly
metadata: {name: borrows}
spec: {replicas: 1, snapshot: {existingPersistentVolumeClaimName: mine}}
expect: {}
