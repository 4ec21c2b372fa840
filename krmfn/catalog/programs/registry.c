#include "catalog/programs/descriptor.h"

const struct program *const programs[] = {
    &program_postgresql,
    &program_mysql,
    &program_mariadb,
    &program_mongodb,
    &program_redis,
    &program_valkey,
    &program_elasticsearch,
    &program_opensearch,
    &program_rabbitmq,
    &program_kafka,
    &program_etcd,
    &program_influxdb,
    &program_meilisearch,
    &program_nextcloud,
    &program_qdrant,
    &program_harbor,
    NULL,
};
