apiVersion: ps.percona.com/v1
kind: PerconaServerMySQL
metadata: {name: db}
spec: {mysql: {size: 2, volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 3Gi}}}}}}
expect:
  datadir-db-mysql-0: {size: 3Gi, deleted: kept}
  datadir-db-mysql-1: {}
---
apiVersion: ps.percona.com/v1
kind: PerconaServerMySQL
metadata: {name: tidy, finalizers: [percona.com/delete-mysql-pvc]}
spec: {mysql: {size: 1, volumeSpec: {persistentVolumeClaim: {}}}}
expect:
  datadir-tidy-mysql-0: {deleted: deleted, by: operator, scaled: kept}
