apiVersion: minio.min.io/v2
kind: Tenant
metadata: {name: s3}
spec:
  pools:
  - name: pool-0
    servers: 2
    volumesPerServer: 2
    volumeClaimTemplate: {metadata: {name: data}, spec: {resources: {requests: {storage: 1Ti}}}}
  - {servers: 1, volumesPerServer: 1, volumeClaimTemplate: {spec: {}}}
expect:
  data0-s3-pool-0-0: {size: 1Ti, deleted: kept}
  data0-s3-pool-0-1: {}
  data1-s3-pool-0-0: {}
  data1-s3-pool-0-1: {}
  0-s3-ss-1-0: {}
