apiVersion: clickhouse.altinity.com/v1
kind: ClickHouseInstallation
metadata: {name: olap}
spec:
  defaults: {templates: {dataVolumeClaimTemplate: data}}
  configuration:
    clusters:
    - {name: main, layout: {shardsCount: 2, replicasCount: 2}}
    - {name: side, templates: {dataVolumeClaimTemplate: kept}}
  templates:
    volumeClaimTemplates:
    - {name: data, spec: {resources: {requests: {storage: 9Gi}}}}
    - {name: kept, reclaimPolicy: Retain, spec: {}}
    - {name: unused, spec: {}}
expect:
  data-chi-olap-main-0-0-0: {size: 9Gi, deleted: deleted, by: operator, scaled: deleted, removed: deleted}
  data-chi-olap-main-0-1-0: {}
  data-chi-olap-main-1-0-0: {}
  data-chi-olap-main-1-1-0: {}
  kept-chi-olap-side-0-0-0: {deleted: kept, scaled: kept}
---
apiVersion: clickhouse.altinity.com/v1
kind: ClickHouseInstallation
metadata: {name: listed}
spec:
  defaults: {storageManagement: {reclaimPolicy: Retain}}
  configuration: {clusters: [{name: c, layout: {shards: [{}, {}]}}]}
  templates:
    podTemplates: [{name: pod, spec: {containers: [{name: ch, volumeMounts: [{name: disk}]}]}}]
    volumeClaimTemplates: [{name: disk, spec: {}}]
doubt: it takes its layout from templates elsewhere, or lists its shards or replicas one by one
expect:
  disk-chi-listed-c-0-0-0: {deleted: kept}
