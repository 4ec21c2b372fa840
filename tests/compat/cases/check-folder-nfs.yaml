# The same as hazards.
call: check repo
files:
  repo/storage/disk.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      capacity: {storage: 1Gi}
      accessModes: [ReadWriteOnce]
      nfs: {server: files.example.com, path: /disk}
      storageClassName: ssd
      claimRef: {namespace: shop, name: orders}
  repo/shop/claim.yml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders}
    spec:
      accessModes: [ReadWriteOnce]
      resources: {requests: {storage: 1Gi}}
      storageClassName: ssd
  repo/shop/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    namespace: shop
    resources: [claim.yml]
  repo/storage/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    resources: [disk.yaml]
--- # the answer
exit: 1
stdout: {text: [warning claim-ref]}
findings:
- {rule: claim-ref, severity: warning, object: {kind: PersistentVolume, namespace: '', name: disk}}
