#include "catalog/operators/descriptor.h"

#define MONITOR "spec.mon.volumeClaimTemplate.spec"

const struct operator_info operator_rook = {
    "rook",
    "Rook",
    "rook/rook",
    "1.20.0-alpha.0 (d0c3b9ce6)",
    KEYS("pkg/operator/ceph/cluster/osd/deviceSet.go", "pkg/operator/ceph/cluster/mon/spec.go",
         "pkg/operator/ceph/cluster/mon/health.go"),
    KINDS({"ceph.rook.io",
           "CephCluster",
           NULL,
           PARTS({.when = "spec.mon.volumeClaimTemplate",
                  .series = "monitor",
                  .name = "rook-ceph-mon-*",
                  .count = "spec.mon.count|'3'",
                  .size = MONITOR ".resources.requests.storage",
                  .class = MONITOR ".storageClassName",
                  .default_size = "'10Gi'",
                  .with_resource = {DELETED_ALWAYS},
                  .on_scale_down = {DELETED_ALWAYS, .spares_data = true}},
                 {.each = "spec.storage.storageClassDeviceSets[].volumeClaimTemplates[]",
                  .series = "{.metadata.name|'data'} of {^name}",
                  .name = "{^name}-{.metadata.name|'data'}-{n}*",
                  .count = "^count",
                  CLAIM_TEMPLATE(""),
                  .with_resource = {DELETED_ALWAYS}}),
           {"spec.mon.zones.volumeClaimTemplate or spec.mon.stretchCluster.zones.volumeClaimTemplate or "
            "spec.storage.volumeClaimTemplates or spec.storage.nodes.volumeClaimTemplates",
            "its zones or nodes have claim templates of their own"}}),
    KEYS("A CephCluster on the nodes' own disks makes no claims.",
         "Rook turns a dot in a device set's name into a hyphen, and claimpin does not. In a dump, such "
         "claims are known by their owner references."),
};
