apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main}
spec:
  replicas: 2
  shards: 2
  storage:
    volumeClaimTemplate:
      spec: {storageClassName: ssd, resources: {requests: {storage: 40Gi}}}
expect:
  prometheus-main-db-prometheus-main-0:
    {size: 40Gi, class: ssd, modes: [ReadWriteOnce], deleted: kept, scaled: kept, removed: kept, smaller: new set}
  prometheus-main-db-prometheus-main-1: {}
  prometheus-main-db-prometheus-main-shard-1-0: {key: data-shard-1/0}
  prometheus-main-db-prometheus-main-shard-1-1: {}
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: named}
spec:
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
  storage:
    volumeClaimTemplate:
      metadata: {name: tsdb, labels: {tier: gold}}
expect:
  tsdb-prometheus-named-0:
    key: data/0
    labels: {tier: gold, prometheus: named}
    deleted: deleted
    keepBy: set spec.persistentVolumeClaimRetentionPolicy.whenDeleted to Retain
    scaled: kept
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: in-memory}
spec: {storage: {emptyDir: {}, volumeClaimTemplate: {}}}
expect: {}
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: no-storage}
spec: {replicas: 2}
expect: {}
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: PrometheusAgent
metadata: {name: edge}
spec: {shards: 2, storage: {volumeClaimTemplate: {}}}
expect:
  prom-agent-edge-db-prom-agent-edge-0: {}
  prom-agent-edge-db-prom-agent-edge-shard-1-0: {}
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: {name: main}
spec:
  persistentVolumeClaimRetentionPolicy: {whenDeleted: "${POLICY}", whenScaled: Delete}
  storage: {volumeClaimTemplate: {}}
expect:
  alertmanager-main-db-alertmanager-main-0:
    deleted: deleted
    assumes: a variable in the resource tells its operator to delete claims
    scaled: deleted
---
apiVersion: monitoring.coreos.com/v1
kind: ThanosRuler
metadata: {name: rules}
spec: {replicas: 0, storage: {volumeClaimTemplate: {}}}
expect:
  thanos-ruler-rules-data-thanos-ruler-rules-0: {deleted: kept}
