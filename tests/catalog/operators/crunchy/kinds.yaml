apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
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
  pg-00-*-pgdata:
    count: 2
    size: 5Gi
    labels: {tier: gold, team: b, postgres-operator.crunchydata.com/cluster: pg}
    deleted: deleted
    scaled: deleted
    live: [pg-00-x7kq-pgdata]
  pg-big-*-pgdata: {live: []}
  pg-big-*-pgwal: {class: nvme}
  pg-big-*-cold-tablespace: {class: hdd}
  pg-repo1: {size: 7Gi, deleted: deleted, removed: deleted}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: pg-00-x7kq-pgdata}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: pg-big-two-x7kq-pgdata}}
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {name: ui}
spec:
  userInterface: {pgAdmin: {dataVolumeClaimSpec: {resources: {requests: {storage: 1Gi}}}}}
  backups: {snapshots: {volumeSnapshotClassName: disks}}
doubt: it takes over claims that exist, or has a claim to take snapshots of
expect:
  ui-pgadmin: {size: 1Gi, deleted: deleted, removed: deleted}
