apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: m}
spec:
  storageMetadata: {annotations: {a: b}}
  storage: {storageClassName: ssd, resources: {requests: {storage: 20Gi}}}
expect:
  vmsingle-m: {size: 20Gi, class: ssd, annotations: {a: b}, deleted: kept, smaller: ignored}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMSingle
metadata: {name: legacy}
spec: {useLegacyNaming: true, removePvcAfterDelete: true, storage: {resources: {requests: {storage: 1Gi}}}}
expect:
  legacy: {deleted: deleted, key: data/0}
---
{apiVersion: operator.victoriametrics.com/v1beta1, kind: VMSingle, metadata: {name: e}, spec: {storage: {}}, expect: {}}
---
apiVersion: operator.victoriametrics.com/v1
kind: VLSingle
metadata: {name: l}
spec: {storage: {resources: {requests: {storage: 1Gi}}}}
expect: {vlsingle-l: {deleted: deleted}}
---
apiVersion: operator.victoriametrics.com/v1
kind: VTSingle
metadata: {name: t}
spec: {storage: {resources: {requests: {storage: 1Gi}}}}
expect: {vtsingle-t: {deleted: deleted}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VLogs
metadata: {name: old}
spec: {storage: {resources: {requests: {storage: 1Gi}}}}
expect: {vlogs-old: {deleted: kept}}
