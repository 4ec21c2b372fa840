"""Whether the program looks for its files where they are, and may run where they are."""

import pytest
from support import stream
from support.manifests import RWOP, RWX, manifest
from support.programs import PG, container, db, found, from_secret, holder, messages, pod
from support.shop import claim, deployment, pv, statefulset
from support.upgrades import edited

MOVED, OFF = [("warning", "data-path-changed")], [("warning", "data-off-claim")]
APP = "example.org/app:1"
FROM_MAP = {"envFrom": [{"configMapRef": {"name": "db"}}]}


def in_sub_path(folder):
    return db("postgres:17", volumeMounts=[{"name": "data", "mountPath": PG, "subPath": folder}])


@pytest.fixture
def check(claimpin):
    return lambda *items: claimpin.reported("check", stdin=stream(*items), status=None)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (db("postgres:17"), db("postgres:17", env={"PGDATA": f"{PG}/main"}), MOVED),
        (db("postgres:17"), db("postgres:17", env={"PGDATA": f"{PG}/./"}), []),
        (db("postgres:17"), db("postgres:17", "/srv"), MOVED),
        (db("postgres:latest"), db("postgres:latest", env={"PGDATA": f"{PG}/main"}), MOVED),
        (db("bitnami/redis:7.2.4", "/data"), db("redis:7.2", "/data"), []),
        (db("postgres:17", env={"PGDATA": f"{PG}/main"}), in_sub_path("main"), [("notice", "data-path-changed")]),
        (db("postgres:17", env={"PGDATA": f"{PG}/main"}), in_sub_path("other"), MOVED),
        (db("postgres:17"), db("postgres:17", "/srv/", {"PGDATA": "/srv"}), []),
        (db("postgres:17"), db("postgres:17", "/srv", {"ROOT": "/srv", "PGDATA": "$(ROOT)/main"}), MOVED),
        (db("postgres:17"), db("postgres:17", "/srv", {"PGDATA": "${LATER}"}), []),
        (db("postgres:17"), db("postgres:17", "/srv", {"A": "$(PGDATA)$(PGDATA)", "PGDATA": "/$(A)$(A)"}), []),
        (db("postgres:17"), db("postgres:17", "/srv", args=["postgres", "-D", "/srv"]), []),
        (
            db("mysql:8.4", "/var/lib/mysql"),
            db("mysql:8.4", "/var/lib/mysql", args=["--datadir=/var/lib/mysql/a"]),
            MOVED,
        ),
        (db("bitnami/mariadb:11.4.2", "/bitnami/mariadb"), db("mariadb:11.4", "/var/lib/mysql"), MOVED),
        (db("mongo:7", "/data/db"), db("mongo:7", "/srv", args=["--config", "/etc/mongod.conf"]), []),
        (db(APP, "/a", {"APP_DATA_DIR": "/a/x"}), db(APP, "/a", {"APP_DATA_DIR": "/a/y"}), MOVED),
        (db(APP, "/a", {"APP_DATA_DIR": "/a/x"}), db(APP, "/b", {"DATA_DIR": "/b/x"}), []),
        (db(APP, "/a", {"APP_DATA_DIR": "/a/x"}), db(APP, "/a"), []),
        (db(APP, "/a", {"APP_CACHE_DIR": "/a/x"}), db(APP, "/a", {"APP_CACHE_DIR": "/a/y"}), []),
        (*([holder("ConfigMap", DATA_DIR=path), db(APP, "/a", **FROM_MAP)] for path in ("/a/x", "/a/y")), MOVED),
        (
            *(
                [holder("ConfigMap", DATA_DIR=path), db(APP, "/a", {"DATA_DIR": "/a"}, **FROM_MAP)]
                for path in ("/a/x", "/a/y")
            ),
            [],
        ),
        (db("postgres:17", "/srv", {"PGDATA": "/srv"}), db("postgres:17", "/srv", **FROM_MAP), []),
    ],
)
def test_the_folder_is_taken_relative_to_the_claim(plan, old, new, expected):
    assert found(plan(old, new)) == expected


def test_the_finding_names_both_folders(plan):
    result = plan(db("postgres:17", "/a", {"PGDATA": "/a/data"}), db("postgres:17", "/b", {"PGDATA": "/b/pgdata"}))
    assert "/a/data (PGDATA) was /data on the claim shop/data-db-0, but /b/pgdata (PGDATA) is /pgdata" in messages(
        result
    )


def test_a_folder_from_a_secret_is_not_shown(plan, check):
    old, new, off = (
        [holder("Secret", path=path), db(APP, "/a", {"DATA_DIR": from_secret("path")})]
        for path in ("/a/private-1", "/a/private-2", "/private-3")
    )
    for result, expected in ((plan(old, new), MOVED), (check(*off), OFF)):
        assert found(result) == expected
        assert "private" not in f"{result.out}{result.err}{result.report}"


def test_the_images_own_entrypoint_names_no_other_folder(check):
    assert found(check(db("postgres:18", command=["docker-entrypoint.sh", "postgres"]))) == OFF


def test_an_old_image_has_its_own_default_folder(check):
    assert [found(check(db(f"getmeili/meilisearch:{tag}", "/data.ms"))) for tag in ("v0.25", "v1.9")] == [[], OFF]


def test_an_init_container_that_moves_files_makes_it_a_notice(plan):
    init = container("busybox", PG, name="move", command=["sh", "-c", f"mv {PG}/* {PG}/main"])
    new = pod(container("postgres:17", PG, {"PGDATA": f"{PG}/main"}), initContainers=[init])
    assert found(plan(db("postgres:17"), new)) == [("notice", "data-path-changed")]


def with_volume(source, read_only=False):
    item = edited(deployment("web", "orders"), "spec template spec volumes", [{"name": "data", **source}])
    return edited(item, "spec template spec containers 0 volumeMounts 0 readOnly", read_only)


HOST, SHARE = {"hostPath": {"path": "/srv/web"}}, {"nfs": {"server": "nas", "path": "/web"}}
ON_CLAIM = with_volume({"persistentVolumeClaim": {"claimName": "orders"}})


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (with_volume(HOST), with_volume({"emptyDir": {}}), "warning"),
        (with_volume(HOST), with_volume({"hostPath": {"path": "/srv/other"}}), "warning"),
        (with_volume(HOST), with_volume({"hostPath": {"path": "/srv/web/", "type": "Directory"}}), None),
        (with_volume(SHARE), [claim("orders"), ON_CLAIM], "warning"),
        (with_volume(SHARE), [pv("disk", csi=None, **SHARE), claim("orders", volumeName="disk"), ON_CLAIM], None),
        (with_volume(SHARE), [claim("orders", volumeName="unseen"), ON_CLAIM], "notice"),
        (with_volume(SHARE), with_volume({"nfs": {"server": "192.0.2.1", "path": "/web"}}), "notice"),
        (with_volume(SHARE, read_only=True), with_volume({"emptyDir": {}}), None),
        (with_volume({"hostPath": {"path": "/var/run/docker.sock"}}), with_volume({"emptyDir": {}}), None),
    ],
)
def test_a_workload_leaves_a_pod_volume(plan, old, new, expected):
    assert found(plan(old, new)) == ([(expected, "data-path-changed")] if expected else [])


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (db("postgres:18-alpine"), OFF),
        (db("postgres:18", "/var/lib/postgresql"), []),
        (db("postgres:18", env={"PGDATA": f"{PG}/main"}), []),
        (db("postgres:latest"), []),
        (db("postgres:17"), []),
        (db("postgres:17", "/var/lib/postgresql"), OFF),
        (db("postgres:18", **FROM_MAP), [("notice", "data-off-claim")]),
        (db("postgres:18", "/backups", command=["sh", "-c", "pg_dump"]), []),
        (db("bitnami/mongodb:7.0.1", "/data/db"), OFF),
        (db("redis:7", "/srv", args=["/etc/redis.conf"]), []),
        (db("redis:7", "/srv", args=["--dir", "/srv"]), []),
        (db("redis:7", "/srv"), OFF),
        (db("bitnami/rabbitmq:3.13.1", "/srv", {"RABBITMQ_MNESIA_DIR": "/srv/$(RABBITMQ_NODE_NAME)"}), []),
        (pod(container(APP, "/a"), container("redis:7", name="cache")), []),
        (pod(container(APP, "/a"), container("postgres:17", name="db")), OFF),
        (db(APP, "/a", {"APP_DATA_DIR": "/ab"}), OFF),
        (db(APP, "/a/media", {"APP_DATA_DIR": "/a"}), []),
        (db(APP, "/a", {"APP_DATA_DIR": "relative"}), []),
    ],
)
def test_the_data_folder_must_lie_under_a_volume(check, item, expected):
    assert found(check(item)) == expected


def unmounted(**fields):
    return edited(deployment("web", "orders"), "spec template spec", ON_CLAIM["spec"]["template"]["spec"] | fields)


def rules_of(result):
    return [rule for _, rule in found(result) if rule != "rolling-rwo-claim"]


def test_no_container_mounts_the_pods_claim(check):
    assert rules_of(check(claim("orders"), unmounted(containers=[container(APP)]))) == ["claim-unmounted"]
    init = [container(APP, "/seed", name="seed")]
    assert rules_of(check(claim("orders"), unmounted(containers=[container(APP)], initContainers=init))) == []


def test_the_plain_filter_reads_no_container(claimpin):
    text = stream(claim("orders"), unmounted(containers=[container(APP)]), db("postgres:18", env={"A": "b"}), job())
    assert not claimpin.reported(stdin=text).rules & {"claim-unmounted", "data-off-claim", "shared-rwo-claim"}


def job(claim_name="orders", annotations=None, suspend=False, **fields):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": claim_name}}]
    template = {"spec": {"restartPolicy": "Never", "containers": [container(APP, "/a")], "volumes": volumes, **fields}}
    spec = {"schedule": "@daily", "suspend": suspend, "jobTemplate": {"spec": {"template": template}}}
    return manifest("batch/v1", "CronJob", "backup", spec, namespace="shop", annotations=annotations)


TERM = {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "web"}}}
BESIDE = {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [TERM]}}


@pytest.mark.parametrize(
    ("items", "warns"),
    [
        ([claim("orders"), ON_CLAIM, job()], True),
        ([claim("orders"), job()], False),
        ([claim("orders"), ON_CLAIM, job(affinity=BESIDE)], False),
        ([claim("orders", modes=[RWOP]), ON_CLAIM, job(affinity=BESIDE)], True),
        ([claim("orders", modes=[RWX]), ON_CLAIM, job()], False),
        ([claim("orders", storageClassName="local-path"), ON_CLAIM, job()], False),
        ([claim("orders"), ON_CLAIM, job(suspend=True)], False),
        ([claim("orders"), ON_CLAIM, job(annotations={"helm.sh/hook": "pre-install"})], False),
        ([statefulset("web"), job("data-web-0")], True),
        ([statefulset("web"), job("data-web-0", affinity=BESIDE)], False),
    ],
)
def test_a_job_needs_a_claim_that_is_in_use(check, items, warns):
    assert ("shared-rwo-claim" in rules_of(check(*items))) == warns


HOSTNAME, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"


def required(key, *terms, operator="In"):
    return {
        "nodeSelectorTerms": [{"matchExpressions": [{"key": key, "operator": operator, "values": t}]} for t in terms]
    }


def affinity(key, *terms):
    return {"affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required(key, *terms)}}}


@pytest.mark.parametrize(
    ("volume", "fields", "warns"),
    [
        (required(HOSTNAME, ["a"]), {"nodeSelector": {HOSTNAME: "b"}}, True),
        (required(HOSTNAME, ["a"]), {"nodeSelector": {HOSTNAME: "a"}}, False),
        (required(HOSTNAME, ["a"], ["b"]), {"nodeSelector": {HOSTNAME: "b"}}, False),
        (required(HOSTNAME, ["a"]), {"nodeSelector": {HOSTNAME: "${NODE}"}}, False),
        (required(HOSTNAME, ["a"]), {"nodeSelector": {"disk": "ssd"}}, False),
        (required(HOSTNAME, ["a"]), {"nodeName": "b"}, True),
        (required(HOSTNAME, ["a"], operator="NotIn"), {"nodeName": "a"}, True),
        (required(ZONE, ["a"]), affinity(ZONE, ["b", "c"]), True),
        (required(ZONE, ["a"]), affinity(ZONE, ["b"], ["a"]), False),
    ],
)
def test_a_pod_must_be_able_to_reach_its_volume(check, volume, fields, warns):
    disk = pv("disk", nodeAffinity={"required": volume})
    for name, workload in (("orders", unmounted(**fields)), ("data-db-0", pod(container(APP, "/a"), **fields))):
        assert ("node-excluded" in rules_of(check(disk, claim(name, volumeName="disk"), workload))) == warns
