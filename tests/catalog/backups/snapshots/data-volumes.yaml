# A DataVolume imports its image again, unless the source was in the old cluster.
claims:
  image: [none, restored]
  uploaded: [none, empty]
  root: [none, restored]
  scratch: [none, empty]
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata: {name: image, namespace: shop}
spec: {source: {http: {url: 'https://example.org/disk.img'}}, storage: {resources: {requests: {storage: 1Gi}}}}
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata: {name: uploaded, namespace: shop}
spec: {source: {upload: {}}, storage: {resources: {requests: {storage: 1Gi}}}}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: box, namespace: shop}
spec:
  dataVolumeTemplates:
  - metadata: {name: root}
    spec: {source: {registry: {url: 'docker://example.org/os'}}, storage: {resources: {requests: {storage: 1Gi}}}}
  - metadata: {name: scratch}
    spec: {source: {blank: {}}, storage: {resources: {requests: {storage: 1Gi}}}}
