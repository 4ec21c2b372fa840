apiVersion: opensearch.org/v1
kind: OpenSearchCluster
metadata: {name: find}
spec:
  nodePools:
  - {component: masters, replicas: 2}
  - {component: hot, replicas: 1, diskSize: 90Gi, persistence: {pvc: {storageClass: nvme}}}
  - {component: router, replicas: 1, persistence: {emptyDir: {}}}
expect:
  data-find-masters-0: {size: 30Gi, deleted: kept}
  data-find-masters-1: {}
  data-find-hot-0: {size: 90Gi, class: nvme, smaller: stuck, otherClass: refused}
---
apiVersion: opensearch.opster.io/v1
kind: OpenSearchCluster
metadata: {name: old}
spec: {nodePools: [{component: all, replicas: 1}]}
expect: {data-old-all-0: {otherClass: ignored}}
