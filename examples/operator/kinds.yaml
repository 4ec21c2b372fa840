apiVersion: example.org/v1
kind: Notebook
metadata: {name: notes}
spec: {replicas: 2, storage: {size: 5Gi}}
expect:
  data-notes-0: {size: 5Gi, deleted: deleted, scaled: kept}
  data-notes-1: {}
