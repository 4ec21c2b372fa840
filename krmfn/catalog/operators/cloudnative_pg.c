#include "catalog/operators/descriptor.h"
#include "yaml/value.h"

#define VOLUME(field, role)                                                                           \
    .count = "spec.instances", .first = "'1'", .renumbers = true, .spec = field ".pvcTemplate",       \
    .size = field ".size", .class = field ".storageClass", .labels = "spec.inheritedMetadata.labels", \
    .annotations = "spec.inheritedMetadata.annotations",                                              \
    .own_labels = "cnpg.io/instanceName={name}-{n},cnpg.io/pvcRole=" role,                            \
    .with_resource = {DELETED_ALWAYS}, .on_scale_down = {DELETED_ALWAYS, .spares_data = true},        \
    .smaller = REACTION_REFUSED, POD_METADATA("spec.inheritedMetadata"),                              \
    .pod_stopped = "metadata.annotations[cnpg.io/hibernation]=on"

/* PostgreSQL allows capitals, _ and $ in the name of a tablespace, and Kubernetes does not. */
static const struct node *tablespaces(struct arena *arena, const struct node *root)
{
    const struct node *written = NODE_AT(root, "spec", "tablespaces");
    struct node *items = value_list(arena);
    for (size_t i = 0; i < node_items(written); i++) {
        struct str name = TEXT_AT(node_item(written, i), "name");
        struct buf plain = {0};
        for (size_t at = 0; at < name.len; at++)
            if (char_in(name.ptr[at], "_$"))
                buf_char(&plain, !at && name.ptr[at] == '_' ? '1' : '-');
            else
                buf_char(&plain, char_lower(name.ptr[at]));
        struct node *item = value_entry(arena, "storage", NODE_AT(node_item(written, i), "storage"));
        value_put_text(arena, item, "tablespace", buf_finish(&plain, arena));
        value_push(arena, items, item);
    }
    return items;
}

const struct operator_info operator_cloudnative_pg = {
    "cloudnative_pg",
    "CloudNativePG",
    "cloudnative-pg/cloudnative-pg",
    "1.30.0 (a95a534db)",
    KEYS("pkg/reconciler/persistentvolumeclaim/build.go",
         "pkg/reconciler/persistentvolumeclaim/calculator.go", "internal/controller/cluster_scale.go",
         "internal/webhook/v1/cluster_webhook.go"),
    KINDS({"postgresql.cnpg.io", "Cluster", "cnpg.io/cluster",
           PARTS({.series = "data",
                  .name = "{name}-{n}",
                  .pod_volume = "pgdata",
                  VOLUME("spec.storage", "PG_DATA")},
                 {.when = "spec.walStorage",
                  .series = "wal",
                  .name = "{name}-{n}-wal",
                  .pod_volume = "pg-wal",
                  VOLUME("spec.walStorage", "PG_WAL"),
                  .removal_refused = "walStorage cannot be taken away once it is set"},
                 {.items = tablespaces,
                  .series = "tablespace {.tablespace}",
                  .name = "{name}-{n}-tbs-{.tablespace}",
                  .pod_volume = "tbs-{.tablespace}",
                  VOLUME(".storage", "PG_TABLESPACE"),
                  .removal_refused = "a tablespace cannot be taken away once it is made"})}),
    KEYS(
        "An instance that is made again may get a higher number, so the claims of a running Cluster need not "
        "count from 1. A dump gives the real names."),
};
