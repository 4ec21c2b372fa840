apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: {name: boards}
spec:
  persistentVolumeClaim:
    metadata: {labels: {tier: gold}}
    spec: {storageClassName: ssd, resources: {requests: {storage: 4Gi}}}
expect:
  boards-pvc: {size: 4Gi, class: ssd, labels: {tier: gold}, deleted: deleted, removed: kept, smaller: stuck}
---
{apiVersion: grafana.integreatly.org/v1beta1, kind: Grafana, metadata: {name: bare}, spec: {}, expect: {}}
---
apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: {name: labelled, labels: {tier: silver}}
spec: {persistentVolumeClaim: {metadata: {labels: {tier: gold, team: a}}}}
expect:
  labelled-pvc: {labels: {tier: silver, team: a}}
---
apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: {name: elsewhere}
spec: {external: {url: 'https://example.org'}, persistentVolumeClaim: {}}
expect: {}
