apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {name: acid-db}
spec: {numberOfInstances: 2, volume: {size: 5Gi, storageClass: ""}}
expect:
  pgdata-acid-db-0:
    size: 5Gi
    class: null
    deleted: deleted
    by: operator
    keepBy: turn off the operator's enable_persistent_volume_claim_deletion
    assumes: the Zalando operator has its default settings
    scaled: kept
  pgdata-acid-db-1: {}
