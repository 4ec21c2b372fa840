#include "catalog/operators/descriptor.h"

#define VOLUME(part, template)                                                                           \
    .when = "spec." part ".persistentVolumeClaimSpec", .series = (part), .name = template "-{name}-{n}", \
    .count = "spec.replicas", .is_frozen = true, POD_METADATA("spec"),                                   \
    .spec = "spec." part ".persistentVolumeClaimSpec"

const struct operator_info operator_dragonfly = {
    "dragonfly",
    "Dragonfly Operator",
    "dragonflydb/dragonfly-operator",
    "1.6.1 (b28637d)",
    KEYS("internal/resources/resources.go", "internal/controller/dragonfly_instance.go"),
    KINDS({"dragonflydb.io", "Dragonfly", "app",
           PARTS({VOLUME("snapshot", "df")}, {VOLUME("tiering", "tiering")})}),
};
