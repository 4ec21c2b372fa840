apiVersion: mysql.oracle.com/v2
kind: InnoDBCluster
metadata: {name: db}
spec:
  instances: 2
  datadirVolumeClaimTemplate: {resources: {requests: {storage: 40Gi}}}
  readReplicas: [{name: reports, instances: 1}]
expect:
  datadir-db-0: {size: 40Gi, deleted: kept}
  datadir-db-1: {}
  datadir-db-reports-0: {size: 2Gi}
