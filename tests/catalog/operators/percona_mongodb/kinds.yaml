apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: m}
spec:
  replsets:
  - name: rs0
    size: 2
    volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 3Gi}}}}
    nonvoting: {enabled: true, size: 1}
    hidden: {enabled: true, size: 1, volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 8Gi}}}}}
  - {name: scratch, size: 1, volumeSpec: {emptyDir: {}}}
  sharding:
    enabled: true
    configsvrReplSet: {size: 1, volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 1Gi}}}}}
expect:
  mongod-data-m-rs0-0: {size: 3Gi, deleted: kept, scaled: kept, smaller: stuck}
  mongod-data-m-rs0-1: {}
  mongod-data-m-rs0-nv-0: {size: 3Gi}
  mongod-data-m-rs0-hidden-0: {size: 8Gi}
  mongod-data-m-cfg-0: {size: 1Gi}
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: tidy, finalizers: [percona.com/delete-psmdb-pvc]}
spec:
  replsets: [{name: rs0, size: 1, volumeSpec: {persistentVolumeClaim: {}}, sidecarPVCs: [{metadata: {name: x}}]}]
doubt: its sidecars, its search nodes or its config servers' extra members have claims
expect:
  mongod-data-tidy-rs0-0: {deleted: deleted, by: operator, scaled: deleted}
---
apiVersion: psmdb.percona.com/v1
kind: PerconaServerMongoDB
metadata: {name: searched}
spec: {search: {enabled: true}}
doubt: its sidecars, its search nodes or its config servers' extra members have claims
expect: {}
