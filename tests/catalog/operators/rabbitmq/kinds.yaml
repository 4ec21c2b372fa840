apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: mq}
expect:
  persistence-mq-server-0: {size: 10Gi, deleted: deleted, scaled: kept, smaller: stuck}
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: none}
spec: {persistence: {storage: "0"}}
expect: {}
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: own}
spec:
  override:
    statefulSet:
      spec:
        volumeClaimTemplates:
        - {metadata: {name: persistence}, spec: {resources: {requests: {storage: 3Gi}}}}
        - {metadata: {name: wal}, spec: {}}
expect:
  persistence-own-server-0: {size: 3Gi, key: persistence/0}
  wal-own-server-0: {deleted: deleted}
---
apiVersion: rabbitmq.com/v1beta1
kind: RabbitmqCluster
metadata: {name: two}
spec: {replicas: 1, override: {statefulSet: {spec: {replicas: 2}}}}
expect: {persistence-two-server-0: {}, persistence-two-server-1: {}}
