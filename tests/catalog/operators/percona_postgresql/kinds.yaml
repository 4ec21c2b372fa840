apiVersion: pgv2.percona.com/v2
kind: PerconaPGCluster
metadata: {name: pg}
spec:
  metadata: {labels: {tier: gold, team: a}}
  instances:
  - replicas: 2
    metadata: {labels: {team: b}}
    dataVolumeClaimSpec: {resources: {requests: {storage: 5Gi}}}
  - name: big
    dataVolumeClaimSpec: {}
    walVolumeClaimSpec: {storageClassName: nvme}
    tablespaceVolumes: [{name: cold, dataVolumeClaimSpec: {storageClassName: hdd}}]
  backups:
    pgbackrest:
      repos:
      - {name: repo1, volume: {volumeClaimSpec: {resources: {requests: {storage: 7Gi}}}}}
      - {name: repo2, s3: {bucket: b}}
expect:
  pg-00-*-pgdata: {count: 2, size: 5Gi, deleted: kept, scaled: kept}
  pg-big-*-pgdata: {}
  pg-big-*-pgwal: {deleted: kept}
  pg-big-*-cold-tablespace: {deleted: kept}
  pg-repo1: {deleted: kept}
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGCluster
metadata: {name: tidy, finalizers: [percona.com/delete-ssl, percona.com/delete-pvc]}
spec: {instances: [{name: a, dataVolumeClaimSpec: {}}]}
expect:
  tidy-a-*-pgdata: {deleted: deleted, by: operator, keepBy: remove the finalizer percona.com/delete-pvc}
---
apiVersion: pgv2.percona.com/v2
kind: PerconaPGCluster
metadata: {name: feed}
spec:
  logicalReplicas: [{name: reports, dataVolumeClaimSpec: {resources: {requests: {storage: 2Gi}}}}]
  proxy: {pgBouncer: {sidecarPVCs: [{name: logs}]}}
doubt: it takes over claims that exist, or its sidecars have claims
expect:
  feed-lr-reports-pgdata: {size: 2Gi, deleted: deleted, removed: deleted}
