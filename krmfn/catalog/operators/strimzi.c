#include "catalog/operators/descriptor.h"

#define POOL "{metadata.labels[strimzi.io/cluster]}-{name}"
#define NO_POOLS "!metadata.annotations[strimzi.io/node-pools]=enabled"
#define DELETE_CLAIM(storage) storage ".deleteClaim=true", "set deleteClaim to false"
/* When a pool goes and its Kafka stays, the operator deletes the pool's claims itself. */
#define VOLUME(at, storage, is_pool)                                                                    \
    .count = at "replicas", .size = storage ".size", .class = storage ".class",                         \
    .match_labels = storage ".selector", .labels = at "template.persistentVolumeClaim.metadata.labels", \
    .annotations = at "template.persistentVolumeClaim.metadata.annotations",                            \
    .with_resource = {DELETE_CLAIM(storage), .by_operator = (is_pool)},                                 \
    .on_scale_down = {DELETE_CLAIM(storage)}, .on_removal = {DELETE_CLAIM(storage)},                    \
    POD_METADATA(at "template.pod.metadata")

const struct operator_info operator_strimzi = {
    "strimzi",
    "Strimzi",
    "strimzi/strimzi-kafka-operator",
    "1.3.0-SNAPSHOT (8541da1e33), and 0.45.2 for a Kafka without node pools",
    KEYS("model/PersistentVolumeClaimUtils.java", "model/KafkaPool.java",
         "model/nodepools/VirtualNodePoolConverter.java", "operator/assembly/PvcReconciler.java"),
    KINDS({"kafka.strimzi.io", "KafkaNodePool", NULL,
           PARTS({.when = "spec.storage.type=persistent-claim",
                  .series = "data",
                  .name = "data-" POOL "-*",
                  VOLUME("spec.", "spec.storage", true)},
                 {.each = "spec.storage.volumes[]",
                  .when = ".type=persistent-claim",
                  .series = "volume {.id}",
                  .name = "data-{.id}-" POOL "-*",
                  VOLUME("spec.", "", true)})},
          {"kafka.strimzi.io", "Kafka", "strimzi.io/cluster",
           PARTS({.when = "spec.kafka.storage.type=persistent-claim and " NO_POOLS,
                  .series = "data",
                  .name = "data-{name}-kafka-{n}",
                  VOLUME("spec.kafka.", "spec.kafka.storage", false)},
                 {.each = "spec.kafka.storage.volumes[]",
                  .when = ".type=persistent-claim and " NO_POOLS,
                  .series = "volume {.id}",
                  .name = "data-{.id}-{name}-kafka-{n}",
                  VOLUME("spec.kafka.", "", false)},
                 {.when = "spec.zookeeper.storage.type=persistent-claim",
                  .series = "zookeeper",
                  .name = "data-{name}-zookeeper-{n}",
                  VOLUME("spec.zookeeper.", "spec.zookeeper.storage", false)})}),
    KEYS("CLUSTER is the pool's label `strimzi.io/cluster`. The `*` is a node's id, which is unique across "
         "all pools of a cluster.",
         "The storage in a Kafka counts only without the annotation `strimzi.io/node-pools: enabled`. Since "
         "0.48 the operator ignores that storage in any case, so remove it when you upgrade."),
};
