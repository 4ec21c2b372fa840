apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: vm}
spec:
  dataVolumeTemplates:
  - {metadata: {name: vm-root}, spec: {storage: {resources: {requests: {storage: 30Gi}}}}}
  - {metadata: {name: vm-home}, spec: {pvc: {accessModes: [ReadWriteMany]}}}
expect:
  vm-root: {size: 30Gi, deleted: deleted, removed: kept, smaller: ignored}
  vm-home: {modes: [ReadWriteMany]}
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata: {name: image, labels: {os: debian}}
spec: {storage: {storageClassName: ssd}}
expect:
  image: {class: ssd, labels: {os: debian}, deleted: deleted, smaller: refused}
