apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: pg
spec:
  interval: 1h
  chart:
    spec:
      chart: ./examples/flux-repository/charts/pg
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  values:
    image: postgres:16
    replicas: 3
