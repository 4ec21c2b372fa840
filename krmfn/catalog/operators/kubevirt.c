#include "catalog/operators/descriptor.h"

#define DATA_VOLUME(at)                                                       \
    .spec = at "spec.pvc|" at "spec.storage", .labels = at "metadata.labels", \
    .annotations = at "metadata.annotations", .with_resource = {DELETED_ALWAYS}

const struct operator_info operator_kubevirt = {
    "kubevirt",
    "KubeVirt and its Containerized Data Importer",
    "kubevirt/kubevirt and kubevirt/containerized-data-importer",
    "1.9.0-beta.0 (d923fdb815) and 1.66.0 (c07cdb6fb)",
    KEYS("pkg/virt-controller/watch/vm/vm.go", "pkg/virt-controller/watch/util/util.go",
         "pkg/controller/datavolume/controller-base.go", "pkg/apiserver/webhooks/datavolume-validate.go"),
    KINDS({"kubevirt.io", "VirtualMachine", NULL,
           PARTS({.each = "spec.dataVolumeTemplates[]",
                  .series = "disk {.metadata.name}",
                  .name = "{.metadata.name}",
                  DATA_VOLUME(".")})},
          {"cdi.kubevirt.io", "DataVolume", NULL,
           PARTS({.series = "disk",
                  .name = "{name}",
                  DATA_VOLUME(""),
                  .smaller = REACTION_REFUSED,
                  .other_class = REACTION_REFUSED,
                  .is_frozen = true})}),
    KEYS("No part of a DataVolume's spec can change, so a larger size is refused too."),
};
