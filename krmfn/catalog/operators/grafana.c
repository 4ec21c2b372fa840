#include "catalog/operators/descriptor.h"

const struct operator_info operator_grafana = {
    "grafana",
    "Grafana Operator",
    "grafana/grafana-operator",
    "5.24.0 (60d3ebd2)",
    KEYS("controllers/resources/resources.go", "controllers/reconcilers/grafana/pvc_reconciler.go"),
    KINDS({"grafana.integreatly.org", "Grafana", NULL,
           PARTS({.when = "spec.persistentVolumeClaim",
                  .series = "data",
                  .name = "{name}-pvc",
                  CLAIM_TEMPLATE("spec.persistentVolumeClaim"),
                  .with_resource = {DELETED_ALWAYS},
                  .smaller = REACTION_STUCK,
                  .other_class = REACTION_STUCK})}),
};
