size: 20Gi
replicas: 1
image: postgres:16
