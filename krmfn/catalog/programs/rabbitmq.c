#include "catalog/programs/descriptor.h"

#define FLAGS                                                           \
    .why = "a node starts only if the older feature flags are enabled", \
    .way = "Run rabbitmqctl enable_feature_flag all on the old version first."

const struct program program_rabbitmq = {
    .name = "RabbitMQ",
    .families = FAMILIES({"official", "library/rabbitmq", .folders = {{"/var/lib/rabbitmq/mnesia"}},
                          .folder_variables = "RABBITMQ_MNESIA_DIR,RABBITMQ_MNESIA_BASE", .users = "999,100"},
                         {"Bitnami", BITNAMI("rabbitmq"),
                          .folders = {{"/opt/bitnami/rabbitmq/var/lib/rabbitmq/mnesia"},
                                      {"/bitnami/rabbitmq/mnesia", "3.8.4"}},
                          .folder_variables = "RABBITMQ_MNESIA_DIR,RABBITMQ_MNESIA_BASE"}),
    .resources = RESOURCES({"rabbitmq.com", "RabbitmqCluster", "image"}),
    .has_minor_series = true,
    .steps =
        STEPS({STEP_NEEDS_CARE, MOVE_FORWARD, .from = {"3.13"}, .to = {.before = "4.3"}, FLAGS},
              {STEP_NEEDS_CARE, MOVE_FORWARD, .from = {"3.7.18"}, .to = {.before = "3.11"}, FLAGS},
              {STEP_FAILS, MOVE_SKIP, .why = "the new version requires feature flags that the old one lacks",
               .way = "Go through each series in turn (3.13 may go straight to 4.2), and run rabbitmqctl "
                      "enable_feature_flag all on each."},
              {STEP_NEEDS_CARE, MOVE_FORWARD, FLAGS},
              {STEP_FAILS, MOVE_BACK, .why = "a node refuses feature flags that it does not know",
               .way = WAY_BACK}),
    .servers = "rabbitmq-server",
    .settings_paths = "/etc/rabbitmq/rabbitmq-env.conf",
    .secrets = {"RABBITMQ_DEFAULT_PASS,RABBITMQ_PASSWORD", "RABBITMQ_DEFAULT_USER,RABBITMQ_USERNAME"},
    .sources = {"https://www.rabbitmq.com/docs/upgrade"},
};
