#include "catalog/operators/descriptor.h"

/* In the order of the manual. */
#define OPERATORS(X)      \
    X(clickhouse)         \
    X(cloudnative_pg)     \
    X(crunchy)            \
    X(dragonfly)          \
    X(eck)                \
    X(grafana)            \
    X(kubevirt)           \
    X(mariadb)            \
    X(minio)              \
    X(mongodb_community)  \
    X(mysql)              \
    X(opensearch)         \
    X(percona_mongodb)    \
    X(percona_mysql)      \
    X(percona_postgresql) \
    X(percona_xtradb)     \
    X(prometheus)         \
    X(rabbitmq)           \
    X(redis)              \
    X(rook)               \
    X(strimzi)            \
    X(victoria_metrics)   \
    X(zalando)

#define DECLARE(id) extern const struct operator_info operator_##id;
#define LIST(id) &operator_##id,

OPERATORS(DECLARE)

const struct operator_info *const operator_catalog[] = {OPERATORS(LIST) NULL};
