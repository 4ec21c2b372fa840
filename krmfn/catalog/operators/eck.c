#include "catalog/operators/descriptor.h"

#define BEHAVIOUR                                                                     \
    .with_resource = {"!spec.volumeClaimDeletePolicy=DeleteOnScaledownOnly",          \
                      "set spec.volumeClaimDeletePolicy to DeleteOnScaledownOnly"},   \
    .on_scale_down = {DELETED_ALWAYS, .spares_data = true},                           \
    .on_removal = {DELETED_ALWAYS, .spares_data = true}, .smaller = REACTION_REFUSED, \
    .other_class = REACTION_REFUSED

const struct operator_info operator_eck = {
    "eck",
    "Elastic Cloud on Kubernetes",
    "elastic/cloud-on-k8s",
    "3.6.0-SNAPSHOT (7b93383d8)",
    KEYS("pkg/controller/common/defaults/pvc.go", "pkg/controller/elasticsearch/driver/stateful/pvc_owner.go",
         "pkg/controller/elasticsearch/driver/stateful/pvc_gc.go",
         "pkg/controller/elasticsearch/validation/volume_validation.go"),
    KINDS({"elasticsearch.k8s.elastic.co", "Elasticsearch", "elasticsearch.k8s.elastic.co/cluster-name",
           PARTS({.each = "spec.nodeSets[].volumeClaimTemplates[]",
                  .series = "{.metadata.name} of {^name}",
                  .name = "{.metadata.name}-{name}-es-{^name}-{n}",
                  .count = "^count",
                  .group = "{^name}",
                  CLAIM_TEMPLATE(""),
                  POD_METADATA("^podTemplate.metadata"),
                  BEHAVIOUR,
                  .flaw = {"!^volumeClaimTemplates.metadata.name=elasticsearch-data and "
                           "!^podTemplate.spec.containers.volumeMounts.name={.metadata.name}",
                           "no container of the node set {^name} mounts the template {.metadata.name}, and "
                           "the operator mounts only one that is called elasticsearch-data"}},
                 {.each = "spec.nodeSets[]",
                  .when = "!.volumeClaimTemplates and !.podTemplate.spec.volumes.name=elasticsearch-data",
                  .series = "elasticsearch-data of {.name}",
                  .name = "elasticsearch-data-{name}-es-{.name}-{n}",
                  .count = ".count",
                  .group = "{.name}",
                  .default_size = "'1Gi'",
                  POD_METADATA(".podTemplate.metadata"),
                  BEHAVIOUR})}),
    KEYS("The operator moves the shards off a node before it removes the node and its claims. So another "
         "class or a smaller size takes a node set with a new name."),
};
