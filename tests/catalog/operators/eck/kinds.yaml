apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: logs}
spec:
  nodeSets:
  - {name: plain, count: 2}
  - name: hot
    count: 1
    volumeClaimTemplates: [{metadata: {name: elasticsearch-data}, spec: {resources: {requests: {storage: 9Gi}}}}]
  - name: memory
    count: 1
    podTemplate: {spec: {volumes: [{name: elasticsearch-data, emptyDir: {}}]}}
expect:
  elasticsearch-data-logs-es-hot-0: {size: 9Gi, deleted: deleted, smaller: refused, otherClass: refused}
  elasticsearch-data-logs-es-plain-0: {size: 1Gi, key: elasticsearch-data of plain/0}
  elasticsearch-data-logs-es-plain-1: {}
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: odd}
spec:
  volumeClaimDeletePolicy: DeleteOnScaledownOnly
  nodeSets:
  - name: a
    count: 1
    podTemplate: {spec: {containers: [{name: elasticsearch, volumeMounts: [{name: mounted}]}]}}
    volumeClaimTemplates: [{metadata: {name: mounted}}, {metadata: {name: spare}}]
expect:
  mounted-odd-es-a-0: {deleted: kept, scaled: deleted, removed: deleted}
  spare-odd-es-a-0:
    flaw: no container of the node set a mounts the template spare, and the operator mounts only one that is called
      elasticsearch-data
