apiVersion: operator.victoriametrics.com/v1beta1
kind: VMCluster
metadata: {name: m}
spec:
  vmstorage:
    replicaCount: 2
    storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 50Gi}}}}}
    claimTemplates: [{metadata: {name: extra}}]
  vmselect:
    cacheMountPath: /cache
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
    storage: {volumeClaimTemplate: {}}
expect:
  vmstorage-db-vmstorage-m-0: {size: 50Gi, deleted: kept}
  vmstorage-db-vmstorage-m-1: {}
  extra-vmstorage-m-0: {}
  extra-vmstorage-m-1: {}
  vmselect-cachedir-vmselect-m-0: {deleted: deleted}
---
apiVersion: operator.victoriametrics.com/v1
kind: VLCluster
metadata: {name: l}
spec:
  useLegacyNaming: true
  vlstorage: {storage: {volumeClaimTemplate: {metadata: {name: disk}}}, claimTemplates: [{metadata: {name: extra}}]}
expect: {disk-l-vlstorage-0: {}, extra-l-vlstorage-0: {}}
---
apiVersion: operator.victoriametrics.com/v1
kind: VTCluster
metadata: {name: t}
spec:
  storage: {storage: {volumeClaimTemplate: {}}, claimTemplates: [{metadata: {name: extra}}]}
expect: {vtstorage-db-vtstorage-t-0: {}, extra-vtstorage-t-0: {}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAlertmanager
metadata: {name: a}
spec: {storage: {volumeClaimTemplate: {}}}
expect: {vmalertmanager-a-db-vmalertmanager-a-0: {deleted: kept}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: g}
spec: {statefulMode: true, shardCount: 2, statefulStorage: {volumeClaimTemplate: {}}}
expect: {persistent-queue-data-vmagent-g-0-0: {}, persistent-queue-data-vmagent-g-1-0: {}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: one}
spec: {statefulMode: true, statefulStorage: {volumeClaimTemplate: {}}}
expect: {persistent-queue-data-vmagent-one-0: {}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMCluster
metadata: {name: no-path}
spec: {vmselect: {storage: {volumeClaimTemplate: {}}}}
expect: {vmselect-cachedir-vmselect-no-path-0: {deleted: kept}}
---
apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {name: on-nodes}
spec: {daemonSetMode: true, statefulMode: true, statefulStorage: {volumeClaimTemplate: {}}}
expect: {}
