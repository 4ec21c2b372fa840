#include "catalog/operators/descriptor.h"

#define DATA(at)                                                                         \
    .count = at "instances", .is_frozen = true, .spec = at "datadirVolumeClaimTemplate", \
    .default_size = "'2Gi'", .pod_labels = at "podLabels", .pod_annotations = at "podAnnotations"

const struct operator_info operator_mysql = {
    "mysql",
    "MySQL Operator",
    "mysql/mysql-operator",
    "9.1.0-2.2.2 (aec777a)",
    KEYS("mysqloperator/controller/innodbcluster/cluster_objects.py",
         "mysqloperator/controller/innodbcluster/cluster_api.py"),
    KINDS({"mysql.oracle.com", "InnoDBCluster", NULL,
           PARTS({.series = "data", .name = "datadir-{name}-{n}", DATA("spec.")},
                 {.each = "spec.readReplicas[]",
                  .series = "data of {.name}",
                  .name = "datadir-{name}-{.name}-{n}",
                  DATA(".")})}),
};
