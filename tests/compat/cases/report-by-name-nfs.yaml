# The name of the file chooses its form.
call: check --report findings.sarif app.yaml
files:
  app.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      capacity: {storage: 1Gi}
      accessModes: [ReadWriteOnce]
      nfs: {server: files.example.com, path: /disk}
      storageClassName: ssd
      claimRef: {namespace: shop, name: orders}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders, namespace: shop}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
      storageClassName: ssd
--- # the answer
exit: 1
stdout: {text: [warning claim-ref]}
files:
  findings.sarif:
    sarif:
      $schema: https://json.schemastore.org/sarif-2.1.0.json
      version: 2.1.0
      runs:
      - tool:
          driver:
            name: claimpin
            rules:
            - id: claim-ref
              shortDescription: {text: '...'}
              fullDescription: {text: '...'}
              help: {text: '...'}
        results:
        - ruleId: claim-ref
          level: warning
          message: {text: '...'}
          locations: [{physicalLocation: {artifactLocation: {uri: app.yaml}, region: {startLine: 9}}}]
