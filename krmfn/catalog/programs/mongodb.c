#include "catalog/programs/descriptor.h"

const struct program program_mongodb = {
    .name = "MongoDB",
    .families = FAMILIES(
        {"official", "library/mongo", .folders = {{"/data/db", .is_volume = true}}},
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
              {STEP_NEEDS_CARE, MOVE_FORWARD,
               .why = "the new version starts only if featureCompatibilityVersion is that of the old one",
               .way = "Run setFeatureCompatibilityVersion on the old version first."},
              {STEP_FAILS, MOVE_BACK, .why = "a release refuses a later featureCompatibilityVersion",
               .way = "Keep the newer version, or lower featureCompatibilityVersion on it first."}),
    .servers = "mongod",
    .folder_flags = "--dbpath",
    .settings_paths = "/opt/bitnami/mongodb/conf",
    .secrets = {"MONGO_INITDB_ROOT_PASSWORD,MONGODB_INITDB_ROOT_PASSWORD,MONGODB_ROOT_PASSWORD",
                "MONGODB_PASSWORD", "MONGODB_EXTRA_PASSWORDS"},
    .sources = {"https://www.mongodb.com/docs/manual/release-notes/8.0-upgrade-standalone/"},
    .is_tested = true,
};
