#include "catalog/operators/descriptor.h"

#define TEMPLATES "spec.statefulSet.spec.volumeClaimTemplates"
#define VOLUME(members, suffix, template)                                                    \
    .series = template suffix, .name = template "-{name}" suffix "-{n}", .count = (members), \
    .is_frozen = true, .smaller = REACTION_STUCK, .other_class = REACTION_STUCK,             \
    POD_METADATA("spec.statefulSet.spec.template.metadata")
#define DEFAULT(members, suffix, template, size)                                                          \
    {                                                                                                     \
        .when = members " and !" TEMPLATES ".metadata.name=" template, VOLUME(members, suffix, template), \
        .default_size = (size)                                                                            \
    }
/* The user's templates are merged with the operator's two by name. */
#define SET(members, suffix)                                                                           \
    DEFAULT(members, suffix, "data-volume", "'10G'"), DEFAULT(members, suffix, "logs-volume", "'2G'"), \
    {                                                                                                  \
        .each = TEMPLATES "[]", .when = (members), VOLUME(members, suffix, "{.metadata.name}"),        \
        CLAIM_TEMPLATE(""), .default_size = ".metadata.name=logs-volume?'2G'|'10G'"                    \
    }

const struct operator_info operator_mongodb_community = {
    "mongodb_community",
    "MongoDB Community Operator",
    "mongodb/mongodb-kubernetes-operator",
    "0.13.0 (f6a53c96)",
    KEYS("controllers/construct/mongodbstatefulset.go", "controllers/replica_set_controller.go",
         "pkg/util/merge/merge_statefulset.go"),
    KINDS({"mongodbcommunity.mongodb.com", "MongoDBCommunity", NULL,
           PARTS(SET("spec.members", ""), SET("spec.arbiters", "-arb"))}),
    KEYS("The operator drops a `persistentVolumeClaimRetentionPolicy` in `spec.statefulSet`, so the claims "
         "are always kept."),
};
