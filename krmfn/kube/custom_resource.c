#include "kube/custom_resource.h"

#define ALWAYS ((const char *const[]){NULL})
#define PROMETHEUS_STORAGE KEYS("storage", "volumeClaimTemplate")

static const struct claim_maker makers[] = {
    {"postgresql.cnpg.io", "Cluster", ALWAYS, "cnpg.io/cluster"},
    {"acid.zalan.do", "postgresql", ALWAYS, "cluster-name"},
    {"postgres-operator.crunchydata.com", "PostgresCluster", ALWAYS},
    {"pgv2.percona.com", "PerconaPGCluster", ALWAYS},
    {"pxc.percona.com", "PerconaXtraDBCluster", ALWAYS},
    {"psmdb.percona.com", "PerconaServerMongoDB", ALWAYS},
    {"k8s.mariadb.com", "MariaDB", KEYS("storage")},
    {"mysql.oracle.com", "InnoDBCluster", ALWAYS},
    {"mongodbcommunity.mongodb.com", "MongoDBCommunity", ALWAYS},
    {"clickhouse.altinity.com", "ClickHouseInstallation", KEYS("templates", "volumeClaimTemplates"),
     "clickhouse.altinity.com/chi"},
    {"elasticsearch.k8s.elastic.co", "Elasticsearch", ALWAYS, "elasticsearch.k8s.elastic.co/cluster-name"},
    {"opensearch.opster.io", "OpenSearchCluster", ALWAYS},
    {"redis.redis.opstreelabs.in", "Redis", KEYS("storage")},
    {"redis.redis.opstreelabs.in", "RedisCluster", KEYS("storage")},
    {"redis.redis.opstreelabs.in", "RedisReplication", KEYS("storage")},
    {"dragonflydb.io", "Dragonfly", KEYS("snapshot", "persistentVolumeClaimSpec")},
    {"rabbitmq.com", "RabbitmqCluster", ALWAYS},
    {"kafka.strimzi.io", "Kafka", KEYS("kafka", "storage"), "strimzi.io/cluster", .leaves_claims = true},
    {"kafka.strimzi.io", "KafkaNodePool", KEYS("storage"), "strimzi.io/pool-name", .leaves_claims = true},
    {"monitoring.coreos.com", "Prometheus", PROMETHEUS_STORAGE, "prometheus", .leaves_claims = true},
    {"monitoring.coreos.com", "Alertmanager", PROMETHEUS_STORAGE, "alertmanager", .leaves_claims = true},
    {"monitoring.coreos.com", "ThanosRuler", PROMETHEUS_STORAGE, "thanos-ruler", .leaves_claims = true},
    {"operator.victoriametrics.com", "VMSingle", KEYS("storage")},
    {"operator.victoriametrics.com", "VLSingle", KEYS("storage")},
    {"operator.victoriametrics.com", "VMAlertmanager", KEYS("storage")},
    {"operator.victoriametrics.com", "VMCluster", KEYS("vmstorage", "storage")},
    {"grafana.integreatly.org", "Grafana", KEYS("persistentVolumeClaim")},
    {"minio.min.io", "Tenant", ALWAYS, "v1.min.io/tenant"},
    {"ceph.rook.io", "CephCluster", KEYS("storage", "storageClassDeviceSets")},
    {"kubevirt.io", "VirtualMachine", KEYS("dataVolumeTemplates")},
    {"cdi.kubevirt.io", "DataVolume", ALWAYS},

    {"helm.toolkit.fluxcd.io", "HelmRelease", ALWAYS, .is_applier = true, .is_followed = true},
    {"kustomize.toolkit.fluxcd.io", "Kustomization", ALWAYS, .is_applier = true, .is_followed = true},
    {"argoproj.io", "Application", ALWAYS, .is_applier = true, .is_followed = true},
    {"argoproj.io", "ApplicationSet", ALWAYS, .is_applier = true, .is_followed = true},
    {"fluxcd.controlplane.io", "ResourceSet", ALWAYS, .is_applier = true},
    {"helm.cattle.io", "HelmChart", ALWAYS, .is_applier = true},
};

/* Other projects' StatefulSets, whatever they are called. */
static const struct claim_maker with_templates = {"", "", KEYS("volumeClaimTemplates")};

static bool keeps_data(const struct claim_maker *maker, const struct node *root)
{
    const struct node *storage = node_at(NODE_AT(root, "spec"), maker->field);
    return storage && !str_is(TEXT_AT(storage, "type"), "ephemeral") &&
           !str_is(TEXT_AT(storage, "ephemeral"), "true");
}

const struct claim_maker *custom_resource_makes_claims(const struct node *root)
{
    struct str kind = TEXT_AT(root, "kind");
    struct str group = {0};
    struct str version;
    if (!str_cut(TEXT_AT(root, "apiVersion"), '/', &group, &version))
        return NULL;
    for (size_t i = 0; i < COUNT(makers); i++)
        if (str_is(kind, makers[i].kind) && str_is(group, makers[i].group))
            return keeps_data(&makers[i], root) ? &makers[i] : NULL;
    return node_items(node_at(NODE_AT(root, "spec"), with_templates.field)) ? &with_templates : NULL;
}
