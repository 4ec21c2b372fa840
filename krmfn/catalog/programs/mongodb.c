#include "catalog/programs/descriptor.h"

#define LATER_FEATURES                                              \
    .why = "a release refuses a later featureCompatibilityVersion", \
    .way = "Keep the newer version, or lower featureCompatibilityVersion on it first."

const struct program program_mongodb = {
    .name = "MongoDB",
    .families = FAMILIES(
        {"official", "library/mongo", .folders = {{"/data/db", .is_volume = true}}, .users = "999"},
        {"vendors'",
         "mongodb/mongodb-community-server,mongodb/mongodb-enterprise-server,percona/percona-server-mongodb",
         .folders = {{"/data/db"}}},
        {"Bitnami", BITNAMI("mongodb") "," BITNAMI("mongodb-sharded"),
         .folders = {{"/bitnami/mongodb/data/db"}}}),
    .resources = RESOURCES({"mongodbcommunity.mongodb.com", "MongoDBCommunity", .version = "version"},
                           {"psmdb.percona.com", "PerconaServerMongoDB", "image"}),
    .series = "3.0,3.2,3.4,3.6,4.0,4.2,4.4,5",
    .steps =
        STEPS({STEP_FAILS, MOVE_SKIP, .why = "a release reads only the files of the series before it",
               .way = "Go through each series in turn, and run setFeatureCompatibilityVersion on each before "
                      "the next."},
              /* The tag 8 is outside this range, since it may mean 8.0. */
              {STEP_FAILS, .from = {.before = "8"}, .to = {"8.1", "8.99"},
               .why = "a minor release reads no files from before its major version",
               .way = "Run MongoDB 8.0 on the files first, and setFeatureCompatibilityVersion on it."},
              {STEP_NEEDS_CARE, MOVE_FORWARD,
               .why = "the new version starts only if featureCompatibilityVersion is that of the old one",
               .way = "Run setFeatureCompatibilityVersion on the old version first."},
              {STEP_FAILS, MOVE_BACK, LATER_FEATURES},
              {STEP_FAILS, MOVE_DOWN, .from = {"8.1"}, .to = {"8", "8.1"}, LATER_FEATURES}),
    .servers = "mongod",
    .folder_flags = "--dbpath",
    .settings_paths = "/opt/bitnami/mongodb/conf",
    .secrets = {"MONGO_INITDB_ROOT_PASSWORD,MONGODB_INITDB_ROOT_PASSWORD,MONGODB_ROOT_PASSWORD",
                "MONGODB_PASSWORD", "MONGODB_EXTRA_PASSWORDS",
                "MONGO_INITDB_ROOT_USERNAME,MONGODB_INITDB_ROOT_USERNAME,MONGODB_ROOT_USER"},
    .sources = {"https://www.mongodb.com/docs/manual/release-notes/8.0-upgrade-standalone/",
                "https://www.mongodb.com/docs/manual/release-notes/8.2-upgrade-standalone/"},
    .is_tested = true,
};
