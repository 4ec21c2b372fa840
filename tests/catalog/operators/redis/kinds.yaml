apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: Redis
metadata: {name: r}
spec: {storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}}
expect:
  r-r-0: {size: 1Gi, deleted: deleted, by: operator}
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisReplication
metadata: {name: r}
spec: {clusterSize: 2, storage: {keepAfterDelete: true, volumeClaimTemplate: {}}}
expect: {r-r-0: {deleted: kept}, r-r-1: {}}
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: RedisCluster
metadata: {name: c}
spec:
  clusterSize: 1
  persistenceEnabled: true
  redisLeader: {replicas: 2}
  storage: {nodeConfVolume: true, volumeClaimTemplate: {}, nodeConfVolumeClaimTemplate: {spec: {storageClassName: hdd}}}
expect:
  c-leader-c-leader-0: {deleted: deleted, scaled: kept}
  c-leader-c-leader-1: {}
  node-conf-c-leader-0: {class: hdd}
  node-conf-c-leader-1: {}
  c-follower-c-follower-0: {}
  node-conf-c-follower-0: {}
