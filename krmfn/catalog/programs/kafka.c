#include "catalog/programs/descriptor.h"

/* A setting of server.properties, with the variables that the images make of it. */
#define SETTING(property, variable) property ",KAFKA_" variable ",KAFKA_CFG_" variable
#define ZOOKEEPER SETTING("zookeeper.connect", "ZOOKEEPER_CONNECT") ",spec.zookeeper"
#define MIGRATION SETTING("zookeeper.metadata.migration.enable", "ZOOKEEPER_METADATA_MIGRATION_ENABLE")
#define KRAFT SETTING("process.roles", "PROCESS_ROLES")
#define MIGRATE "Migrate the cluster from ZooKeeper to KRaft on Kafka 3.9 first."

const struct program program_kafka = {
    .name = "Kafka",
    .families =
        FAMILIES({"official", "apache/kafka,apache/kafka-native", .folder_variables = "KAFKA_LOG_DIRS"},
                 {"Bitnami", BITNAMI("kafka"), .folders = {{"/bitnami/kafka/data"}},
                  .folder_variables = "KAFKA_CFG_LOG_DIRS"},
                 {"Confluent", "confluentinc/cp-kafka,confluentinc/cp-server", .has_other_numbers = true,
                  .folders = {{"/var/lib/kafka/data"}}, .folder_variables = "KAFKA_LOG_DIRS"}),
    .resources = RESOURCES({"kafka.strimzi.io", "Kafka", .version = "kafka.version"}),
    .has_minor_series = true,
    .steps = STEPS(
        {STEP_RUNS, .old_has = MIGRATION, .new_has = KRAFT, .why = "this ends a migration to KRaft"},
        {STEP_FAILS, .to = {"4"}, .old_has = ZOOKEEPER, .why = "Kafka 4 cannot use the metadata in ZooKeeper",
         .way = MIGRATE},
        {STEP_FAILS, .old_has = ZOOKEEPER, .new_has = KRAFT,
         .why = "KRaft cannot use the metadata in ZooKeeper", .way = MIGRATE},
        {STEP_FAILS, .from = {.before = "3.3"}, .to = {"4"},
         .why = "Kafka 4 needs KRaft metadata of 3.3 or later",
         .way = "Run Kafka 3.9 in KRaft mode on the files first."},
        {STEP_FAILS, .old_has = SETTING("controller.quorum.voters", "CONTROLLER_QUORUM_VOTERS"),
         .new_has = SETTING("controller.quorum.bootstrap.servers", "CONTROLLER_QUORUM_BOOTSTRAP_SERVERS"),
         .why = "files that were formatted for a static quorum name no voters",
         .way = "Keep controller.quorum.voters, until kraft.version has been raised to 1 on Kafka 4.1 or "
                "later."},
        {STEP_NEEDS_CARE, .from = {.before = "4"}, .to = {"4"}, .why = "Kafka 4 runs only in KRaft mode",
         .way = "If the cluster still uses ZooKeeper, migrate it on Kafka 3.9 first."},
        {STEP_FAILS, MOVE_BACK, .why = "a broker refuses a later metadata version",
         .way = "Keep the newer version, unless metadata.version was never raised past the older one."}),
    .servers = "kafka-server-start.sh,kafka-server-start",
    .settings_paths = "/opt/bitnami/kafka/config,/bitnami/kafka/config,/etc/kafka",
    .secrets = {"KAFKA_KRAFT_CLUSTER_ID,KAFKA_CLUSTER_ID,CLUSTER_ID"},
    .sources = {"https://kafka.apache.org/40/getting-started/upgrade/",
                "https://kafka.apache.org/40/getting-started/compatibility/"},
};
