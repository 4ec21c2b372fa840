"""Whether the new image can read the old one's files."""

import pytest
from support import ROOT, stream
from support.manifests import manifest
from support.programs import PG, container, db, found, holder, messages, pod, summary
from support.shop import claim, deployment, policy, write
from support.upgrades import edited

ON_DATA = {"PGDATA": "/srv/db"}
FOLDERS = {
    "postgres": "/srv/db",
    "mysql": "/var/lib/mysql",
    "mariadb": "/var/lib/mysql",
    "mongo": "/data/db",
    "redis": "/data",
    "valkey": "/data",
    "elasticsearch": "/usr/share/elasticsearch/data",
    "opensearch": "/usr/share/opensearch/data",
    "rabbitmq": "/var/lib/rabbitmq",
    "kafka": "/var/lib/kafka/data",
    "qdrant": "/qdrant/storage",
    "etcd": "/var/lib/etcd",
    "influxdb": "/var/lib",
    "meilisearch": "/meili_data",
    "nextcloud": "/var/www/html",
}
ES, OS, MEILI = "docker.elastic.co/elasticsearch/elasticsearch", "opensearchproject/opensearch", "getmeili/meilisearch"


def running(image, env=None):
    name = image.split(":")[-2].split("/")[-1]
    return db(image, FOLDERS.get(name, "/srv/db"), ON_DATA | (env or {}))


def verdict(result):
    return [severity for severity, rule in found(result) if rule == "data-unreadable"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("postgres:16.4", "postgres:17.0", "warning"),
        ("postgres:16.4", "postgres:16.2-alpine", None),
        ("postgres:16", "postgres:16.4", None),
        ("postgres:9.5", "postgres:9.6", "warning"),
        ("postgres:16", "postgres:latest", None),
        ("postgres:16", "postgres:${TAG}", None),
        ("postgres:16", "mirror.gcr.io/library/postgres:17beta1@sha256:0a1b", "warning"),
        ("localhost:5000/postgres:16", "registry.example.org/hub/library/postgres:17", "warning"),
        ("postgres:16", "example.org/docker-remote/postgres:17", "warning"),
        ("arm64v8/postgres:16", "arm64v8/postgres:17", "warning"),
        ("supabase/postgres:15.1.0.147", "supabase/postgres:17.4.1.0", "warning"),
        ("example.org/tools/postgres:16", "example.org/tools/postgres:17", None),
        ("example.org/my-postgres:16", "example.org/my-postgres:17", None),
        ("example.org/notbitnami/postgresql:16", "example.org/notbitnami/postgresql:17", None),
        ("pgvector/pgvector:0.7.4-pg16", "pgvector/pgvector:1.0.0-pg16", None),
        ("timescale/timescaledb:2.17.0-pg16", "timescale/timescaledb:2.17.0-pg17", "warning"),
        ("postgres:16", "postgis/postgis:16-3.4", None),
        ("postgres:16", "pgautoupgrade/pgautoupgrade:17-alpine", "notice"),
        ("postgres:17", "pgautoupgrade/pgautoupgrade:16-alpine", "warning"),
        ("bitnami/postgresql:16.4.0", "bitnamilegacy/postgresql:16.4.0", None),
        ("bitnami/postgresql:16.4.0", "postgres:16.4", "warning"),
        ("postgres:16", "mysql:8.4", "warning"),
        ("mysql:5.7", "mysql:8.0", "notice"),
        ("mysql:5.7", "mysql:8", "warning"),
        ("mysql:8.0.40", "mysql:8.0.36", None),
        ("mysql:8.0.40", "mysql:8.0.30", "warning"),
        ("mysql:8.4", "mysql:26.7", "warning"),
        ("mysql:5.7", "mariadb:10.6", "notice"),
        ("mysql:8.0", "mariadb:11.4", "warning"),
        ("mariadb:10.11", "mysql:8.4", "warning"),
        ("mariadb:10.6", "mariadb:11.4", "notice"),
        ("mariadb:10.11", "mariadb:10.6", "warning"),
        ("mongo:4.2", "mongo:4.4", "notice"),
        ("mongo:4.2", "mongo:5.0", "warning"),
        ("mongo:4.4", "mongo:5", "notice"),
        ("mongo:7.0", "mongo:8.2", "warning"),
        ("mongo:7", "mongo:8", "notice"),
        ("mongo:8.0", "mongo:8.3", None),
        ("mongo:8.2", "mongo:8.0", "warning"),
        ("bitnami/redis:7.4.1", "bitnami/valkey:8.0.1", "warning"),
        ("redis:6.2", "redis:6.0", None),
        ("redis:7", "valkey/valkey:8", "warning"),
        ("redis:latest", "valkey/valkey:8", None),
        ("valkey/valkey:8.1", "redis:8.0", None),
        (f"{ES}:7.17.9", f"{ES}:8.15.0", "notice"),
        (f"{ES}:7.10.2", f"{ES}:8.15.0", "warning"),
        (f"{ES}:8.18.2", f"{ES}:9.1.0", "warning"),
        (f"{ES}:8.15.1", f"{ES}:8.15.0", "warning"),
        (f"{ES}:7.10.2", f"{OS}:1.3.0", "notice"),
        (f"{ES}:7.17.9", f"{OS}:2.19.0", "warning"),
        (f"{OS}:1.3.0", f"{OS}:3.0.0", "warning"),
        (f"{OS}:2.11.0", f"{OS}:2.19.0", None),
        ("rabbitmq:3.13-management", "rabbitmq:4.2-management", "notice"),
        ("rabbitmq:3.13", "rabbitmq:4.3", "warning"),
        ("rabbitmq:3.12", "rabbitmq:4.0", "warning"),
        ("rabbitmq:3.6", "rabbitmq:3.10", "warning"),
        ("rabbitmq:3.11", "rabbitmq:3.12", "notice"),
        ("rabbitmq:4.1", "rabbitmq:4.0", "warning"),
        ("apache/kafka:3.7.0", "apache/kafka:3.9.0", None),
        ("apache/kafka:3.9.0", "apache/kafka:4.0.0", "notice"),
        ("quay.io/coreos/etcd:v3.5.9", "quay.io/coreos/etcd:v3.6.0", "notice"),
        ("quay.io/coreos/etcd:v3.5.26", "quay.io/coreos/etcd:v3.6.0", None),
        ("quay.io/coreos/etcd:v3.4.9", "quay.io/coreos/etcd:v3.6.0", "warning"),
        ("influxdb:1.8", "influxdb:2.7", "warning"),
        ("influxdb:2.6", "influxdb:2.7", None),
        (f"{MEILI}:v1.11.1", f"{MEILI}:v1.11.3", None),
        (f"{MEILI}:v1.11.1", f"{MEILI}:v1.12.0", "warning"),
        (f"{MEILI}:v1.13.1", f"{MEILI}:v1.13.3", "warning"),
        ("nextcloud:29.0.4-apache", "nextcloud:30.0.1-fpm", None),
        ("nextcloud:29.0.4", "nextcloud:31.0.1", "warning"),
        ("nextcloud:29.0.4", "nextcloud:29.0.3", "warning"),
        ("qdrant/qdrant:v1.15.1", "qdrant/qdrant:v1.16.0", None),
        ("qdrant/qdrant:v1.15.1", "qdrant/qdrant:v1.17.0", "warning"),
        ("goharbor/harbor-db:v2.9.1", "goharbor/harbor-db:v2.13.0", None),
        ("goharbor/harbor-db:v2.8.6", "goharbor/harbor-db:v2.12.2", "warning"),
    ],
)
def test_steps(plan, old, new, expected):
    assert verdict(plan(running(old), running(new))) == ([expected] if expected else [])


ZOOKEEPER, KRAFT = {"KAFKA_ZOOKEEPER_CONNECT": "zk:2181"}, {"KAFKA_PROCESS_ROLES": "broker"}
MIGRATING = ZOOKEEPER | {"KAFKA_ZOOKEEPER_METADATA_MIGRATION_ENABLE": "true"}
REPMGR, HA = {"REPMGR_USERNAME": "repmgr"}, "bitnami/postgresql-repmgr:17.5.0"
CHECKED = REPMGR | {"POSTGRESQL_SR_CHECK_USERNAME": "sr_check_user"}
SEVERAL_NODES = {"cluster.initial_master_nodes": "db-0,db-1,db-2"}


@pytest.mark.parametrize(
    ("old", "old_env", "new", "new_env", "expected"),
    [
        ("mariadb:10.6", {}, "mariadb:11.4", {"MARIADB_AUTO_UPGRADE": "1"}, []),
        (f"{MEILI}:v1.13.1", {}, f"{MEILI}:v1.20.0", {"MEILI_UPGRADE_DB": "true"}, ["notice"]),
        (f"{MEILI}:v1.13.1", {}, f"{MEILI}:v1.20.0", {"MEILI_UPGRADE_DB": "false"}, ["warning"]),
        (f"{MEILI}:v1.11.1", {}, f"{MEILI}:v1.20.0", {"MEILI_UPGRADE_DB": "true"}, ["warning"]),
        ("influxdb:1.8", {}, "influxdb:2.7", {"DOCKER_INFLUXDB_INIT_MODE": "upgrade"}, ["notice"]),
        ("influxdb:1.8", {}, "influxdb:2.7", {"DOCKER_INFLUXDB_INIT_MODE": "setup"}, ["warning"]),
        ("apache/kafka:3.9.0", ZOOKEEPER, "apache/kafka:3.9.0", KRAFT, ["warning"]),
        ("apache/kafka:3.9.0", MIGRATING, "apache/kafka:3.9.0", KRAFT, []),
        ("apache/kafka:3.9.0", ZOOKEEPER, "apache/kafka:4.0.0", ZOOKEEPER, ["warning"]),
        (HA, REPMGR, HA, CHECKED, ["warning"]),
        (HA, REPMGR, HA, REPMGR | {"POSTGRESQL_SR_CHECK_USERNAME": "repmgr"}, []),
        (HA, CHECKED, HA, CHECKED, []),
        (f"{OS}:2.11.0", SEVERAL_NODES, f"{OS}:3.0.0", SEVERAL_NODES, ["warning"]),
        (f"{OS}:2.19.0", SEVERAL_NODES, f"{OS}:3.0.0", SEVERAL_NODES, ["notice"]),
        (f"{OS}:2.11.0", {}, f"{OS}:3.0.0", {}, ["notice"]),
    ],
)
def test_steps_that_depend_on_a_setting(plan, old, old_env, new, new_env, expected):
    assert verdict(plan(running(old, old_env), running(new, new_env))) == expected


@pytest.mark.parametrize(
    ("plugin", "switch", "expected"),
    [
        ("mysql_native_password", "OFF", ["warning"]),
        ("mysql_native_password", "ON", []),
        ("sha256_password", "OFF", []),
    ],
)
def test_a_setting_with_one_value(plan, plugin, switch, expected):
    old = db("mysql:8.0", "/var/lib/mysql", args=[f"--default-authentication-plugin={plugin}"])
    new = db("mysql:8.4", "/var/lib/mysql", args=[f"--mysql-native-password={switch}"])
    assert verdict(plan(old, new)) == expected


def test_a_version_after_a_word_in_the_tag(plan):
    old, new = (db(f"lscr.io/linuxserver/nextcloud:version-{major}.0.1", "/config") for major in (28, 30))
    assert verdict(plan(old, new)) == ["warning"]


def test_a_setting_in_a_mounted_file(plan):
    def broker(line):
        volumes = [{"name": "settings", "configMap": {"name": "db"}}]
        settings = holder("ConfigMap", **{"server.properties": f"# a comment\n{line}=db-0:9093\n"})
        return [settings, pod(container("bitnami/kafka:3.9.0", "/bitnami/kafka"), volumes=volumes)]

    static, dynamic = broker("controller.quorum.voters"), broker("controller.quorum.bootstrap.servers")
    assert (verdict(plan(static, dynamic)), verdict(plan(dynamic, dynamic))) == (["warning"], [])


def test_one_finding_names_the_claim_both_images_and_the_way(plan):
    old, new = (
        pod(container(v, PG), container(v, PG, name="cron"), replicas=3) for v in ("postgres:16.4", "postgres:17")
    )
    result = plan(old, new)
    assert found(result) == [("warning", "data-unreadable")]
    for part in ("shop/data-db-0", "PostgreSQL 16.4 (postgres:16.4)", "PostgreSQL 17 (postgres:17)", "pg_upgrade"):
        assert part in messages(result)
    assert "cannot use the files" in summary(result)


@pytest.mark.parametrize(
    ("init", "expected"),
    [
        (container("pgautoupgrade/pgautoupgrade:17-alpine", PG, name="up"), "notice"),
        (container("example.org/tools:1", PG, name="up", command=["sh", "-c", "cd /; pg_upgrade --link"]), "notice"),
        (container("pgautoupgrade/pgautoupgrade:16-alpine", PG, name="up"), "warning"),
        (container("pgautoupgrade/pgautoupgrade:17-alpine", name="up"), "warning"),
        (container("busybox", PG, name="up", command=["chown", "-R", "999", PG]), "warning"),
    ],
)
def test_an_init_container_may_upgrade_the_files(plan, init, expected):
    assert verdict(plan(db("postgres:16"), pod(container("postgres:17", PG), initContainers=[init]))) == [expected]


def test_a_client_of_the_program_keeps_no_files_of_it(plan):
    old, new = (db(v, "/backups", command=["sh", "-c", "pg_dump -U postgres"]) for v in ("postgres:16", "postgres:17"))
    assert found(plan(old, new)) == []


def test_a_server_whose_folder_is_in_a_file_is_taken_to_use_its_claim(plan):
    old, new = (db(v, "/srv", command=["redis-server", "/etc/redis.conf"]) for v in ("redis:7.4", "redis:7.2"))
    assert verdict(plan(old, new)) == ["warning"]


def on_claim(image, name="web", claim_name="orders", container_name="main"):
    return edited(
        deployment(name, claim_name), "spec template spec containers", [container(image, PG, name=container_name)]
    )


def test_another_workload_takes_the_claim_over(plan):
    new = on_claim("postgis/postgis:17-3.5", "geo", container_name="server")
    assert verdict(plan([claim("orders"), on_claim("postgres:16")], [claim("orders"), new])) == ["warning"]


def test_a_new_claim_has_no_old_files_unless_it_is_a_clone(plan):
    old, new = [claim("orders"), on_claim("postgres:16")], [claim("orders"), on_claim("postgres:17", claim_name="next")]
    assert verdict(plan(old, [*new, claim("next")])) == []
    clone = claim("next", dataSource={"kind": "PersistentVolumeClaim", "name": "orders"})
    assert verdict(plan(old, [*new, clone])) == ["warning"]


def test_files_on_a_host_path(plan):
    volumes = [{"name": "data", "hostPath": {"path": "/srv/db"}}]
    old, new = (edited(on_claim(v), "spec template spec volumes", volumes) for v in ("postgres:16", "postgres:17"))
    assert "the hostPath /srv/db" in messages(plan(old, new))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("example.org/web:1.9", "example.org/web:2.0", "major version"),
        ("postgres:16", "postgres:latest", "does not give the program's version"),
        ("postgres:16", "example.org/own:16", "only one of these images"),
        ("example.org/web:1.9", "example.org/web:1.10", ""),
        ("example.org/web:2024.12", "example.org/web:2025.1", ""),
        ("example.org/web:1a2b3c4", "example.org/web:2b3c4d5", ""),
    ],
)
def test_the_summary_tells_what_was_not_judged(plan, old, new, said):
    result = plan(running(old), running(new))
    assert found(result) == []
    assert said in summary(result)
    assert bool(summary(result)) == bool(said)


def waived(item):
    return edited(item, "metadata annotations", {"claimpin.dev/ignore": "data-unreadable"})


def test_an_annotation_on_the_workload_or_the_claim_waives_it(plan):
    old, new = [claim("orders"), on_claim("postgres:16")], on_claim("postgres:17")
    for items in ([claim("orders"), waived(new)], [waived(claim("orders")), new]):
        result = plan(old, items)
        assert (found(result), [each["rule"] for each in result.report["waived"]]) == ([], ["data-unreadable"])


@pytest.mark.parametrize("claims", [[], [claim("data-db-0") | {"status": {"phase": "Bound"}}]])
def test_a_dump_tells_which_version_runs(claimpin, tmp_path, claims):
    live = write(tmp_path / "live.yaml", db("postgres:16", "/srv", ON_DATA), *claims)
    new = stream(db("postgres:17", "/srv", ON_DATA))
    result = claimpin.reported("plan", "--by=kubectl", "--live", live, stdin=new, status=1)
    assert ("warning", "data-unreadable") in found(result)


def resource(api_version, kind, **spec):
    return manifest(api_version, kind, "db", spec, namespace="shop")


def cluster(**spec):
    return resource("postgresql.cnpg.io/v1", "Cluster", instances=1, storage={"size": "1Gi"}, **spec)


def kafka(version, **spec):
    nodes = {"replicas": 1, "storage": {"type": "persistent-claim", "size": "1Gi"}}
    return resource("kafka.strimzi.io/v1beta2", "Kafka", kafka={"version": version, **nodes}, **spec)


def open_search(version):
    pools = [{"component": "a", "replicas": 3, "diskSize": "1Gi"}]
    return resource("opensearch.org/v1", "OpenSearchCluster", general={"version": version}, nodePools=pools)


def search(version):
    return resource(
        "elasticsearch.k8s.elastic.co/v1", "Elasticsearch", version=version, nodeSets=[{"name": "a", "count": 1}]
    )


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (cluster(imageName="example.org/own:17.5"), cluster(imageName="example.org/own:16.4"), ["warning"]),
        (cluster(imageName="example.org/own:16.4"), cluster(imageName="example.org/own:17.5"), ["notice"]),
        (cluster(imageName="example.org/own:17.5"), cluster(imageCatalogRef={"major": 16}), ["warning"]),
        (cluster(imageName="example.org/own:17.5"), cluster(imageName="example.org/own:17.6"), []),
        (kafka("3.9.0", zookeeper={"replicas": 1}), kafka("4.0.0"), ["warning"]),
        (kafka("3.9.0"), kafka("4.0.0"), ["notice"]),
        (open_search("2.19.0"), open_search("2.11.0"), ["warning"]),
        (search("7.10.2"), search("8.15.0"), ["warning"]),
        (*(resource("example.org/v1", "Cluster", imageName=f"postgres:{major}") for major in (17, 16)), []),
    ],
)
def test_an_operators_image(plan, old, new, expected):
    assert verdict(plan(old, new, by="flux")) == expected


@pytest.mark.parametrize("moves", [[], [{"from": "orders", "to": "store"}]])
@pytest.mark.parametrize(
    ("new", "refused"),
    [
        (on_claim("postgres:14", claim_name="store"), True),
        (
            edited(
                on_claim("postgres:11", claim_name="store"),
                "spec template spec containers 0 env",
                [{"name": "PGDATA", "value": f"{PG}/main"}],
            ),
            True,
        ),
        (on_claim("postgres:11.22", claim_name="store"), False),
        (waived(on_claim("postgres:14", claim_name="store")), False),
    ],
    ids=["unreadable", "beside", "minor", "waived"],
)
def test_carry_over_refuses_what_would_not_work(claimpin, tmp_path, moves, new, refused):
    old = write(tmp_path / "old.yaml", claim("orders"), on_claim("postgres:11.9"))
    config = write(tmp_path / "policy.yaml", policy(moves=moves))
    options = ["--carry-over", "--by=helm", "--from", old, "-c", config]
    result = claimpin.reported(*options, stdin=stream(claim("store"), new), status=int(refused))
    assert ("cannot-carry" in result.rules, result.out == "") == (refused, refused)


def test_program_reference_is_current(claimpin, update):
    page, text = ROOT / "docs/reference/programs.md", claimpin("explain", "--markdown", "programs").out
    if update:
        page.write_text(text)
    assert page.read_text() == text, "run: tests/run --update programs"
