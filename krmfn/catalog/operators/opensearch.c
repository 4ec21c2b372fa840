#include "catalog/operators/descriptor.h"

#define NODE_POOLS(reaction)                              \
    PARTS({.each = "spec.nodePools[]",                    \
           .when = "!.persistence or .persistence.pvc",   \
           .series = "data of {.component}",              \
           .name = "data-{name}-{.component}-{n}",        \
           .count = ".replicas",                          \
           .size = ".diskSize",                           \
           .class = ".persistence.pvc.storageClass",      \
           .modes = ".persistence.pvc.accessModes",       \
           .default_size = "'30Gi'",                      \
           .labels = ".persistence.pvc.labels",           \
           .annotations = ".persistence.pvc.annotations", \
           POD_METADATA(""),                              \
           .smaller = REACTION_STUCK,                     \
           .other_class = (reaction)})

const struct operator_info operator_opensearch = {
    "opensearch",
    "OpenSearch Operator",
    "opensearch-project/opensearch-k8s-operator",
    "3.0.0-alpha (ef6502ab)",
    KEYS("opensearch-operator/pkg/builders/cluster.go", "opensearch-operator/pkg/reconcilers/cluster.go",
         "opensearch-operator/webhook/opensearch_cluster_webhook.go"),
    KINDS({"opensearch.org", "OpenSearchCluster", "opensearch.org/opensearch-cluster",
           NODE_POOLS(REACTION_REFUSED)},
          {"opensearch.opster.io", "OpenSearchCluster", NULL, NODE_POOLS(REACTION_IGNORED)}),
    KEYS("The first row is for the API group `opensearch.org`, and the second for the older "
         "`opensearch.opster.io`.",
         "The claim `NAME-bootstrap-data`, which a cluster has only while it first forms, is not listed."),
};
