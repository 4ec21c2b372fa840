#include "catalog/programs/descriptor.h"

const struct program program_etcd = {
    .name = "etcd",
    .families = FAMILIES({"official", "library/etcd,library/etcd-amd64,coreos/etcd,etcd-development/etcd",
                          .folder_variables = "ETCD_DATA_DIR"},
                         {"Bitnami", BITNAMI("etcd"), .folders = {{"/bitnami/etcd/data"}},
                          .folder_variables = "ETCD_DATA_DIR"}),
    .has_minor_series = true,
    .steps = STEPS({STEP_FAILS, MOVE_SKIP, .why = "an upgrade may not skip a minor version",
                    .way = "Go through the last patch release of each minor version in turn."},
                   {STEP_NEEDS_CARE, .from = {.before = "3.5.26"}, .to = {"3.6"},
                    .why = "older releases of 3.5 may leave removed members in the store that 3.6 reads",
                    .way = "Run etcd 3.5.26 or later on the files first."},
                   {STEP_FAILS, MOVE_BACK, .why = "a member refuses a later cluster version",
                    .way = "Keep the newer version, or run etcdctl downgrade enable on it first, one minor "
                           "version at a time."}),
    .servers = "etcd",
    .folder_flags = "--data-dir",
    .settings_paths = "/opt/bitnami/etcd/conf",
    .secrets = {"ETCD_ROOT_PASSWORD"},
    .sources = {"https://etcd.io/docs/v3.6/upgrades/upgrading-etcd/",
                "https://etcd.io/docs/v3.6/downgrades/downgrading-etcd/",
                "https://etcd.io/docs/v3.6/upgrades/upgrade_3_6/"},
};
