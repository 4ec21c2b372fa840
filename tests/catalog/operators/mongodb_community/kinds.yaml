apiVersion: mongodbcommunity.mongodb.com/v1
kind: MongoDBCommunity
metadata: {name: docs}
spec: {members: 1, arbiters: 1}
expect:
  data-volume-docs-0: {size: 10G, deleted: kept}
  logs-volume-docs-0: {size: 2G}
  data-volume-docs-arb-0: {}
  logs-volume-docs-arb-0: {}
---
apiVersion: mongodbcommunity.mongodb.com/v1
kind: MongoDBCommunity
metadata: {name: own}
spec:
  members: 1
  arbiters: 1
  statefulSet:
    spec: {volumeClaimTemplates: [{metadata: {name: logs-volume}, spec: {storageClassName: hdd}}]}
expect:
  data-volume-own-0: {class: null}
  logs-volume-own-0: {size: 2G, class: hdd}
  data-volume-own-arb-0: {}
  logs-volume-own-arb-0: {class: hdd}
---
apiVersion: mongodbcommunity.mongodb.com/v1
kind: MongoDBCommunity
metadata: {name: alone}
spec: {members: 1, arbiters: 0}
expect: {data-volume-alone-0: {}, logs-volume-alone-0: {}}
---
apiVersion: mongodbcommunity.mongodb.com/v1
kind: MongoDBCommunity
metadata: {name: policy}
spec:
  members: 1
  statefulSet: {spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete}}}
expect: {data-volume-policy-0: {deleted: kept, scaled: kept}, logs-volume-policy-0: {}}
