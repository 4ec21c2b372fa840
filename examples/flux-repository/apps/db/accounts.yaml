apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: accounts
spec:
  instances: 1
  storage:
    size: 10Gi
  backup:
    barmanObjectStore:
      destinationPath: s3://backups/accounts
      s3Credentials:
        inheritFromIAMRole: true
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata:
  name: nightly
spec:
  schedule: 0 0 3 * * *
  cluster:
    name: accounts
