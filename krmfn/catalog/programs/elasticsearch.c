#include "catalog/programs/descriptor.h"

#define LAST_MINOR .why = "a major version reads only the files of the last minor versions before it"

const struct program program_elasticsearch = {
    .name = "Elasticsearch",
    .families = FAMILIES({"official",
                          "library/elasticsearch,elasticsearch/elasticsearch,elasticsearch/"
                          "elasticsearch-oss,elastic/elasticsearch",
                          .folders = {{"/usr/share/elasticsearch/data"}}, .folder_variables = "path.data"},
                         {"Bitnami", BITNAMI("elasticsearch"), .folders = {{"/bitnami/elasticsearch/data"}},
                          .folder_variables = "ELASTICSEARCH_DATA_DIR_LIST"}),
    .resources = RESOURCES({"elasticsearch.k8s.elastic.co", "Elasticsearch", .version = "version"}),
    .steps = STEPS(
        {STEP_FAILS, MOVE_SKIP, .why = "a major version reads only the indices of the one before it",
         .way = "Go through the last minor version of each major version, and reindex old indices on each."},
        {STEP_FAILS, .from = {.before = "7.17"}, .to = {"8"}, LAST_MINOR,
         .way = "Run Elasticsearch 7.17 on the files first."},
        {STEP_FAILS, .from = {.before = "8.18"}, .to = {"9", "9.1"}, LAST_MINOR,
         .way = "Run Elasticsearch 8.18 on the files first."},
        {STEP_FAILS, .from = {.before = "8.19"}, .to = {"9.1"}, LAST_MINOR,
         .way = "Run Elasticsearch 8.19 on the files first."},
        {STEP_NEEDS_CARE, MOVE_FORWARD,
         .why = "a node refuses indices that were created two major versions ago",
         .way = "Take a snapshot, and reindex what the deprecation API lists, on the old version."},
        {STEP_FAILS, MOVE_DOWN, .why = "a node refuses the files of any later release", .way = WAY_BACK}),
    .servers = "elasticsearch,eswrapper",
    .folder_flags = "-Epath.data",
    .settings_paths = "/usr/share/elasticsearch/config/elasticsearch.yml,/opt/bitnami/elasticsearch/config",
    .sources = {"https://www.elastic.co/docs/deploy-manage/upgrade/prepare-to-upgrade",
                "https://github.com/elastic/elasticsearch/blob/main/server/src/main/java/org/elasticsearch/"
                "env/NodeMetadata.java"},
};
