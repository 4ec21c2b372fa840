apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: brokers, labels: {strimzi.io/cluster: bus}}
spec:
  replicas: 3
  storage:
    type: jbod
    volumes:
    - {id: 0, type: persistent-claim, size: 100Gi, class: ssd, deleteClaim: true}
    - {id: 1, type: persistent-claim, size: 9Gi, selector: {disk: big}}
    - {id: 2, type: ephemeral}
expect:
  data-0-bus-brokers-*:
    count: 3
    size: 100Gi
    class: ssd
    deleted: deleted
    by: operator
    scaled: deleted
    removed: deleted
    live: [data-0-bus-brokers-4]
  data-1-bus-brokers-*:
    count: 3
    deleted: kept
    spec: {resources: {requests: {storage: 9Gi}}, selector: {matchLabels: {disk: big}}, accessModes: [ReadWriteOnce]}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: control, labels: {strimzi.io/cluster: bus}}
spec: {replicas: 1, storage: {type: persistent-claim, size: 1Gi}}
expect: {data-bus-control-*: {deleted: kept}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: old}
spec:
  kafka: {replicas: 1, storage: {type: persistent-claim, size: 8Gi, deleteClaim: true}}
  zookeeper: {replicas: 1, storage: {type: persistent-claim, size: 1Gi}}
expect:
  data-old-kafka-0: {size: 8Gi, deleted: deleted, by: owner, keepBy: set deleteClaim to false}
  data-old-zookeeper-0: {deleted: kept}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: jbod}
spec: {kafka: {replicas: 1, storage: {type: jbod, volumes: [{id: 3, type: persistent-claim, size: 8Gi}]}}}
expect: {data-3-jbod-kafka-0: {}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: bus, annotations: {strimzi.io/node-pools: enabled}}
spec: {kafka: {replicas: 3, storage: {type: persistent-claim, size: 8Gi}}}
expect: {}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-0-bus-brokers-4}}
