apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: db, finalizers: [percona.com/delete-proxysql-pvc]}
spec:
  pxc: {size: 2, volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 6G}}}}}
  proxysql: {enabled: true, size: 1, volumeSpec: {persistentVolumeClaim: {}}}
expect:
  datadir-db-pxc-0: {size: 6G, deleted: kept, smaller: stuck}
  datadir-db-pxc-1: {}
  proxydata-db-proxysql-0: {deleted: deleted, removed: deleted}
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: old, finalizers: [delete-pxc-pvc]}
spec:
  pxc: {size: 1, volumeSpec: {persistentVolumeClaim: {}}}
  proxysql: {enabled: false, size: 1, volumeSpec: {persistentVolumeClaim: {}}}
expect:
  datadir-old-pxc-0: {deleted: deleted, by: operator}
