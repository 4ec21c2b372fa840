#include "catalog/operators/descriptor.h"

const struct operator_info operator_minio = {
    "minio",
    "MinIO Operator",
    "minio/operator",
    "7.1.1 (0ee2c254)",
    KEYS("pkg/resources/statefulsets/minio-statefulset.go", "pkg/apis/minio.min.io/v2/names.go",
         "pkg/controller/pvc.go"),
    KINDS({"minio.min.io",
           "Tenant",
           "v1.min.io/tenant",
           PARTS({.each = "spec.pools[]",
                  .when = ".volumeClaimTemplate",
                  .repeat = ".volumesPerServer",
                  .series = "drive {k} of {.name|'ss-{i}'}",
                  .name = "{.volumeClaimTemplate.metadata.name}{k}-{name}-{.name|'ss-{i}'}-{n}",
                  .count = ".servers",
                  POD_METADATA(""),
                  CLAIM_TEMPLATE(".volumeClaimTemplate")}),
           {"spec.sideCars.volumeClaimTemplates", "its sidecars have claim templates"}}),
    KEYS("A claim's name starts with the name of the pool's template. K is the number of the drive."),
};
