"""The claims that operators make, and what claims stand on, in audit, plan, check and the filter."""

import json

import pytest
from support import ROOT, find, objects, stream
from support.audit import ARGOCD_KEEP, FLUX_KEEP, namespace, run_audit
from support.backups import source
from support.dumps import dump
from support.manifests import deployment
from support.upgrades import OTHER, edited


def resource(api_version, kind, name, spec, **metadata):
    return {
        "apiVersion": api_version,
        "kind": kind,
        "metadata": {"name": name, "namespace": "shop", **metadata},
        "spec": spec,
    }


def request(size, **spec):
    return {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}, **spec}


def claim(name, size="1Gi", **spec):
    return resource("v1", "PersistentVolumeClaim", name, request(size, **spec))


def bound(name, size="8Gi", **spec):
    return claim(name, size, volumeName=f"pv-{name}", **spec) | {"status": {"phase": "Bound"}}


def storage_class(name, provisioner, **fields):
    return {
        "apiVersion": "storage.k8s.io/v1",
        "kind": "StorageClass",
        "metadata": {"name": name},
        "provisioner": provisioner,
        **fields,
    }


CLUSTER = resource(
    "postgresql.cnpg.io/v1", "Cluster", "db", {"instances": 2, "storage": {"size": "8Gi", "storageClass": "ssd"}}
)
PROMETHEUS = resource(
    "monitoring.coreos.com/v1", "Prometheus", "p", {"storage": {"volumeClaimTemplate": {"spec": request("8Gi")}}}
)
TSDB = "prometheus-p-db-prometheus-p-0"
TSDB_SIZE = "spec storage volumeClaimTemplate spec resources requests storage"
CRUNCHY = resource(
    "postgres-operator.crunchydata.com/v1beta1",
    "PostgresCluster",
    "pg",
    {"instances": [{"name": "a", "replicas": 2, "dataVolumeClaimSpec": request("8Gi")}]},
)
SINGLE = resource("operator.victoriametrics.com/v1beta1", "VMSingle", "m", {"storage": request("8Gi")})
ELASTIC = resource(
    "elasticsearch.k8s.elastic.co/v1",
    "Elasticsearch",
    "es",
    {
        "nodeSets": [
            {
                "name": "a",
                "count": 1,
                "volumeClaimTemplates": [{"metadata": {"name": "elasticsearch-data"}, "spec": request("8Gi")}],
            }
        ]
    },
)
POOL = resource(
    "kafka.strimzi.io/v1",
    "KafkaNodePool",
    "kafka",
    {"replicas": 2, "storage": {"type": "persistent-claim", "size": "8Gi", "deleteClaim": True}},
    labels={"strimzi.io/cluster": "bus"},
)
UNKNOWN = resource("example.org/v1", "Ledger", "books", {"debug": False, "persistence": {"size": "8Gi"}})


class Plan:
    def __init__(self, result):
        report = json.loads(result.out)
        self.status = result.status
        self.rows = {row["object"]["name"]: (row["action"], row["data"]) for row in report["changes"]}
        self.summaries = " ".join(row["summary"] for row in report["changes"])
        self.findings = [(each["severity"], each["rule"]) for each in report["findings"]]
        self.alarms = [each for each in self.findings if each[0] != "notice"]
        self.text = " ".join(f"{each['message']} {each['remedy']}" for each in report["findings"])


@pytest.fixture
def plan(claimpin, tmp_path):
    def run(old, new, *args, by="flux", live=None):
        if old is not None:
            (tmp_path / "old.yaml").write_text(stream(OTHER, *json.loads(json.dumps(old))))
            args += ("--from", tmp_path / "old.yaml")
        if live is not None:
            (tmp_path / "dump.json").write_text(dump(*live))
            args += ("--live", tmp_path / "dump.json")
        result = claimpin(
            "plan",
            "--by",
            by,
            "--format",
            "json",
            *args,
            stdin=stream(OTHER, *json.loads(json.dumps(new))),
            status=None,
        )
        assert result.status in (0, 1), result.err
        return Plan(result)

    return run


def test_a_new_resource_has_new_claims_and_an_unchanged_one_has_no_row(plan):
    assert plan([], [CLUSTER]).rows == {"db-1": ("create", "kept"), "db-2": ("create", "kept")}
    same = plan([CLUSTER, CRUNCHY], [edited(CLUSTER, "spec logLevel", "debug"), CRUNCHY])
    assert (same.rows, same.findings) == ({}, [])
    assert plan([CLUSTER], [edited(CLUSTER, "spec instances", 3)]).rows == {"db-3": ("create", "kept")}


def test_a_renamed_database_loses_its_claims_unless_it_is_discarded(plan):
    renamed = [edited(CLUSTER, "metadata name", "pg")]
    result = plan([CLUSTER], renamed)
    assert (result.rows["db-2"], result.rows["pg-1"]) == (("delete", "lost"), ("create", "kept"))
    assert set(result.alarms) == {("error", "claim-deleted")}
    assert "--discard shop/db." in result.text
    assert plan([CLUSTER], renamed, "--discard", "shop/db").alarms == []


def test_a_resource_that_keeps_its_claims_goes_quietly_but_is_not_renamed_quietly(plan):
    gone = plan([PROMETHEUS], [])
    assert (gone.rows, gone.alarms) == ({TSDB: ("abandon", "kept")}, [])
    renamed = plan([PROMETHEUS], [edited(PROMETHEUS, "metadata name", "q")])
    assert renamed.alarms == [("warning", "claim-abandoned")]
    assert "Prometheus shop/q starts on new claims" in renamed.text


@pytest.mark.parametrize(
    "new",
    [
        edited(PROMETHEUS, "spec storage", None),
        edited(PROMETHEUS, "spec storage volumeClaimTemplate metadata name", "x"),
    ],
)
def test_a_resource_that_stays_without_its_claim_is_a_warning(plan, new):
    result = plan([PROMETHEUS], [new])
    assert (result.rows[TSDB], result.alarms) == (("abandon", "kept"), [("warning", "claim-abandoned")])


@pytest.mark.parametrize(
    ("old", "path", "value", "action", "findings"),
    [
        (CLUSTER, "spec storage size", "9Gi", "grow", []),
        (CLUSTER, "spec storage size", "8192Mi", None, []),
        (CLUSTER, "spec storage size", "5Gi", "reject", [("error", "resize-refused")]),
        (CLUSTER, "spec storage size", "${SIZE}", "update", [("notice", "change-unverified")]),
        (CLUSTER, "spec storage storageClass", "hdd", "update", [("warning", "field-immutable")]),
        (PROMETHEUS, TSDB_SIZE, "5Gi", "update", [("warning", "resize-refused")]),
        (PROMETHEUS, TSDB_SIZE, "9Gi", "update", [("notice", "resize-refused")]),
        (
            ELASTIC,
            "spec nodeSets 0 volumeClaimTemplates 0 spec storageClassName",
            "hdd",
            "reject",
            [("error", "field-immutable")],
        ),
        (
            edited(CLUSTER, "spec walStorage size", "1Gi"),
            "spec walStorage",
            None,
            "reject",
            [("error", "field-immutable")],
        ),
    ],
)
def test_an_edit_of_the_storage_meets_what_the_operator_does(plan, old, path, value, action, findings):
    result = plan([old], [edited(old, path, value)])
    assert (set(result.rows.values()), result.findings) == ({(action, "kept")} if action else set(), findings)


def test_a_class_that_cannot_expand_holds_a_database_back(plan):
    fixed = storage_class("ssd", "disk.example.com")
    result = plan([fixed, CLUSTER], [fixed, edited(CLUSTER, "spec storage size", "9Gi")])
    assert result.alarms == [("warning", "resize-refused")]
    assert "its class cannot expand" in result.text


def test_force_answers_a_refused_edit_by_deleting_the_database(plan):
    result = plan([CLUSTER], [edited(CLUSTER, "spec storage size", "5Gi")], "--force")
    assert {data for _, data in result.rows.values()} == {"lost"}
    assert "from 8Gi to 5Gi" in result.text
    renamed = edited(ELASTIC, "spec nodeSets 0 volumeClaimTemplates 0 metadata name", "disk")
    assert plan([ELASTIC], [renamed], "--force").rows["elasticsearch-data-es-es-a-0"][1] == "lost"


def test_a_larger_size_deletes_the_claims_of_a_prometheus_whose_set_takes_them_along(plan):
    old = edited(PROMETHEUS, "spec persistentVolumeClaimRetentionPolicy whenDeleted", "Delete")
    assert plan([old], [edited(old, TSDB_SIZE, "9Gi")]).rows == {TSDB: ("delete", "lost")}


def test_scaling_down_loses_data_only_where_no_other_claim_has_it(plan):
    replica = plan([CLUSTER], [edited(CLUSTER, "spec instances", 1)])
    assert (replica.rows, replica.alarms) == ({"db-2": ("delete", "kept")}, [])
    assert plan([POOL], [edited(POOL, "spec replicas", 1)]).rows == {"data-bus-kafka-*": ("delete", "lost")}
    kept = plan([PROMETHEUS], [edited(PROMETHEUS, "spec replicas", 0)])
    assert (kept.rows, kept.alarms) == ({TSDB: ("abandon", "kept")}, [])
    assert plan([CLUSTER], [edited(CLUSTER, "spec instances", "${COUNT}")]).rows == {}


def test_the_last_replica_is_not_spared(plan):
    assert plan([ELASTIC], [edited(ELASTIC, "spec nodeSets 0 name", "b")]).alarms == []
    assert plan([ELASTIC], [edited(ELASTIC, "spec nodeSets 0 count", 0)]).alarms == [("error", "claim-deleted")]


def test_a_node_pool_takes_over_the_claims_of_its_kafka(plan):
    kafka = resource("kafka.strimzi.io/v1beta2", "Kafka", "bus", {"kafka": POOL["spec"]})
    pooled = edited(kafka, "metadata annotations", {"strimzi.io/node-pools": "enabled"})
    assert plan([kafka], [pooled, POOL]).alarms == []
    assert set(plan([kafka], [pooled]).alarms) == {("error", "claim-deleted")}


def test_argo_cd_can_collect_the_claim_of_a_vmsingle(plan):
    assert plan([SINGLE], []).rows == {"vmsingle-m": ("abandon", "kept")}
    assert plan([SINGLE], [], by="argocd").rows == {"vmsingle-m": ("delete", "lost")}


def test_a_dump_alone_shows_that_a_database_shrinks(plan):
    live = [bound("db-1", storageClassName="ssd"), bound("db-4", storageClassName="ssd")]
    assert plan(None, [CLUSTER], live=live).rows == {}
    result = plan(None, [edited(CLUSTER, "spec storage size", "5Gi")], live=live)
    assert (set(result.rows), result.alarms) == ({"db-1", "db-4"}, [("error", "resize-refused")])


def test_carry_over_refuses_what_no_edit_of_a_claim_mends(claimpin, tmp_path):
    (tmp_path / "old.yaml").write_text(stream(CLUSTER))
    shrunk = stream(edited(CLUSTER, "spec storage size", "5Gi"))
    result = claimpin("--carry-over", "--by", "flux", "--from", tmp_path / "old.yaml", stdin=shrunk, status=1)
    assert (result.out, "cannot-carry" in result.err) == ("", True)


def test_a_dump_gives_the_real_names(claimpin, tmp_path):
    assert run_audit(claimpin, tmp_path, CRUNCHY).column("madeBy") == {"pg-a-*-pgdata": "PostgresCluster/pg"}
    live = [bound(name) for name in ("pg-a-x7kq-pgdata", "pg-a-2bcd-pgdata", "db-1", "db-5", "db-uploads")]
    audit = run_audit(claimpin, tmp_path, CRUNCHY, CLUSTER, live=live)
    assert audit.column("prune") == dict.fromkeys(("pg-a-x7kq-pgdata", "pg-a-2bcd-pgdata", "db-1", "db-5"), "lost")


def test_audit_counts_a_scale_down_that_a_setting_would_make_safe(claimpin, tmp_path):
    scaling = edited(PROMETHEUS, "spec persistentVolumeClaimRetentionPolicy whenScaled", "Delete")
    audit = run_audit(claimpin, tmp_path, scaling, edited(CLUSTER, "metadata annotations", FLUX_KEEP))
    assert audit.fates == {TSDB: ("lost", "kept"), "db-1": ("kept", "kept"), "db-2": ("kept", "kept")}
    assert "whenScaled to Retain" in json.dumps(audit.report)
    marked = edited(SINGLE, "metadata annotations", ARGOCD_KEEP)
    assert run_audit(claimpin, tmp_path, marked, by="argocd").fates == {"vmsingle-m": ("kept", "kept")}


def test_a_resource_with_claims_that_the_catalog_cannot_list_is_not_examined(claimpin, tmp_path, plan):
    adopting = edited(CRUNCHY, "spec dataSource volumes pgDataVolume pvcName", "mine")
    assert list(run_audit(claimpin, tmp_path, adopting).unexamined) == ["PostgresCluster/pg"]
    assert ("warning", "storage-deleted") in plan([adopting], []).alarms


@pytest.mark.parametrize(
    ("spec", "asks"),
    [
        ({"persistence": {"size": "8Gi"}}, True),
        ({"nodes": [{"name": "a", "data": {"storageClassName": "ssd"}}]}, True),
        ({"volumeClaimTemplates": [{"metadata": {"name": "data"}}]}, True),
        ({"disk": request("1Gi")}, True),
        ({"persistence": {"enabled": False, "size": "8Gi"}}, False),
        ({"storage": {"type": "s3", "poolSize": 3}, "size": "8Gi"}, False),
        ({"volumes": [{"name": "tmp", "ephemeral": {"volumeClaimTemplate": {"spec": request("1Gi")}}}]}, False),
        ({"resources": {"limits": {"ephemeral-storage": "1Gi"}}}, False),
    ],
)
def test_an_unknown_resource_is_not_examined_if_it_asks_for_storage(claimpin, tmp_path, plan, spec, asks):
    unknown = UNKNOWN | {"spec": spec}
    assert list(run_audit(claimpin, tmp_path, unknown).unexamined) == ["Ledger/books"] * asks
    assert plan([unknown], []).alarms == [("warning", "storage-deleted")] * asks


def test_only_a_change_to_the_storage_of_an_unknown_resource_is_a_warning(plan):
    assert plan([UNKNOWN], [edited(UNKNOWN, "spec debug", True)]).rows == {}
    smaller = edited(UNKNOWN, "spec persistence size", "5Gi")
    assert plan([UNKNOWN], [smaller]).alarms == [("warning", "change-unverified")]
    assert plan([UNKNOWN], [smaller], "--discard", "books").alarms == []
    assert plan([UNKNOWN], [edited(UNKNOWN, "spec persistence enabled", False)]).alarms != []
    waiving = edited(smaller, "metadata annotations", {"claimpin.dev/ignore": "change-unverified"})
    assert plan([UNKNOWN], [waiving]).alarms != []


def rook(kind, name, **spec):
    return resource("ceph.rook.io/v1", kind, name, spec, namespace="rook")


BLOCK = storage_class("ssd", "rook.rbd.csi.ceph.com", parameters={"clusterID": "rook", "pool": "blocks"})
FILES = storage_class("ssd", "rook.cephfs.csi.ceph.com", parameters={"clusterID": "rook", "fsName": "files"})
DRIVER = {"apiVersion": "storage.k8s.io/v1", "kind": "CSIDriver", "metadata": {"name": "rook.rbd.csi.ceph.com"}}
PROVISIONER = resource(
    "apps/v1",
    "Deployment",
    "nfs",
    {
        "template": {
            "spec": {"containers": [{"name": "a", "env": [{"name": "PROVISIONER_NAME", "value": "example.org/nfs"}]}]}
        }
    },
)


@pytest.mark.parametrize(
    ("ground", "supply", "severity", "data"),
    [
        (rook("CephFilesystem", "files"), FILES, "error", "lost"),
        (rook("CephFilesystem", "files", preserveFilesystemOnDelete=True), FILES, "warning", "kept"),
        (rook("CephBlockPool", "blocks"), BLOCK, "warning", "kept"),
        (rook("CephCluster", "ceph"), BLOCK, "warning", "kept"),
        (DRIVER, BLOCK, "warning", "kept"),
        (PROVISIONER, storage_class("ssd", "example.org/nfs"), "warning", "kept"),
    ],
)
def test_what_a_claim_stands_on_is_not_deleted_in_silence(plan, ground, supply, severity, data):
    result = plan([ground, supply, CLUSTER], [supply, CLUSTER])
    assert (result.rows, result.alarms) == (
        {ground["metadata"]["name"]: ("delete", data)},
        [(severity, "storage-deleted")],
    )
    assert "the claim shop/db-1 and 1 more stand on it" in result.text
    marked = edited(ground, "metadata annotations", FLUX_KEEP)
    assert plan([marked, supply, CLUSTER], [supply, CLUSTER]).alarms == []


def test_a_pool_goes_quietly_only_if_a_dump_shows_nothing_on_it(plan):
    spare = rook("CephBlockPool", "spare")
    assert plan([spare], []).alarms == [("warning", "storage-deleted")]
    assert plan([spare], [], live=[BLOCK, bound("orders", storageClassName="ssd")]).alarms == []


def test_a_provisioner_may_be_renamed(plan):
    assert plan([PROVISIONER], [edited(PROVISIONER, "metadata name", "shares")]).alarms == []


@pytest.mark.parametrize(
    ("fields", "alarms"),
    [
        ({}, [("error", "storage-deleted")]),
        ({"reclaimPolicy": "Retain"}, []),
        ({"parameters": {"bucketName": "b"}}, []),
    ],
)
def test_a_bucket_claim_takes_its_bucket_along(plan, fields, alarms):
    buckets = storage_class("s3", "rook.ceph.rook.io/bucket", **fields)
    bucket = resource("objectbucket.io/v1alpha1", "ObjectBucketClaim", "photos", {"storageClassName": "s3"})
    assert plan([buckets, bucket], [buckets]).alarms == alarms


def test_protect_claims_marks_a_resource_that_would_take_its_claims_along(claimpin, tmp_path):
    policy = {
        "apiVersion": "claimpin.dev/v1",
        "kind": "StoragePolicy",
        "metadata": {"name": "p"},
        "spec": {"protectClaims": "all"},
    }
    (tmp_path / "policy.yaml").write_text(stream(policy))
    result = claimpin(
        "--config", tmp_path / "policy.yaml", stdin=stream(namespace(), namespace("empty"), CLUSTER, PROMETHEUS)
    )
    marked = {
        item["metadata"]["name"]
        for item in result.objects
        if FLUX_KEEP.items() <= item["metadata"].get("annotations", {}).items()
    }
    assert marked == {"shop", "db"}
    assert set(run_audit(claimpin, tmp_path, *result.objects).fates.values()) == {("kept", "kept")}

    # The filter folds parts of what it reads, and no descriptor may look into those.
    fixtures = [
        item for path in (ROOT / "tests/catalog/operators").glob("*/*.yaml") for item in objects(path.read_text())
    ]
    resources = stream(*(item for item in fixtures if "expect" in item))
    result = claimpin("--config", tmp_path / "policy.yaml", stdin=resources)
    assert "annotations" in find(result.objects, "ClickHouseInstallation", "olap")["metadata"]


def test_check_finds_a_template_that_the_operator_does_not_mount(claimpin):
    claimpin("check", stdin=stream(ELASTIC))
    odd = edited(
        edited(ELASTIC, "spec nodeSets 0 volumeClaimTemplates 0 metadata name", "disk"), "spec nodeSets 0 count", 3
    )
    result = claimpin("check", "--format", "json", stdin=stream(odd), status=1)
    assert [finding["rule"] for finding in json.loads(result.out)["findings"]] == ["claim-unmounted"]


def checked(claimpin, *items, args=()):
    result = claimpin("check", "--format", "json", *args, stdin=stream(*items), status=None)
    return [(finding["rule"], finding["object"]["name"]) for finding in json.loads(result.out)["findings"]]


@pytest.mark.parametrize(
    ("path", "value", "rule"),
    [
        ("metadata annotations", {"kustomize.toolkit.fluxcd.io/force": "enabled"}, "force-enabled"),
        ("metadata annotations", {"helm.sh/hook": "pre-upgrade"}, "hook-claim"),
        ("spec storage size", "8GB", "bad-quantity"),
    ],
)
def test_check_finds_the_hazards_of_a_claim_on_its_resource(claimpin, path, value, rule):
    assert checked(claimpin, edited(CLUSTER, path, value)) == [(rule, "db")]
    if path.startswith("metadata"):
        assert checked(claimpin, edited(PROMETHEUS, path, value)) == []


def test_check_asks_for_the_marker_of_a_resource(claimpin, tmp_path):
    policy = resource("claimpin.dev/v1", "StoragePolicy", "p", {"protectClaims": "all", "appliedBy": "flux"})
    (tmp_path / "policy.yaml").write_text(stream(policy))
    args = ("--config", tmp_path / "policy.yaml")
    assert checked(claimpin, CLUSTER, PROMETHEUS, args=args) == [("unprotected", "db")]
    assert checked(claimpin, edited(CLUSTER, "metadata annotations", FLUX_KEEP), args=args) == []


def test_a_workload_may_mount_the_claim_of_an_operator(claimpin, tmp_path):
    (tmp_path / "dump.json").write_text(dump(bound("other")))
    reader = deployment("reader", "vmsingle-m", "shop", strategy={"type": "Recreate"})
    args = ("--live", tmp_path / "dump.json")
    assert checked(claimpin, reader, args=args) == [("claim-missing", "reader")]
    assert checked(claimpin, reader, SINGLE, args=args) == []


def test_an_operators_claim_takes_a_free_volume(claimpin, tmp_path):
    terms = {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "8Gi"}, "storageClassName": "nas"}
    share = resource("v1", "PersistentVolume", "share", terms | {"nfs": {"server": "nas", "path": "/"}}, namespace=None)
    single = edited(PROMETHEUS, "spec storage volumeClaimTemplate spec storageClassName", "nas")
    assert run_audit(claimpin, tmp_path, single, share).column("rebuild") == {TSDB: "found"}
    assert checked(claimpin, single, share) == []
    double = edited(single, "spec replicas", 2)
    assert set(run_audit(claimpin, tmp_path, double, share).column("rebuild").values()) == {"contested"}
    assert checked(claimpin, double, share) == [("crosswise-binding", "p")]
    assert checked(claimpin, edited(single, TSDB_SIZE, "9Gi"), share) == [("no-volume-fits", "p")]


@pytest.mark.parametrize(
    ("safe", "unsafe"),
    [
        (edited(CLUSTER, "metadata annotations", FLUX_KEEP), CLUSTER),
        (PROMETHEUS, edited(PROMETHEUS, "spec persistentVolumeClaimRetentionPolicy whenDeleted", "Delete")),
        (PROMETHEUS, edited(PROMETHEUS, "spec persistentVolumeClaimRetentionPolicy whenScaled", "Delete")),
        (SINGLE, edited(SINGLE, "spec removePvcAfterDelete", True)),
        (edited(POOL, "spec storage deleteClaim", False), POOL),
    ],
)
def test_taking_a_protection_off_a_resource_is_a_warning(plan, safe, unsafe):
    assert plan([safe], [unsafe]).alarms == [("warning", "retention-lowered")]
    assert plan([unsafe], [safe]).alarms == []


def test_a_kind_of_another_group_does_not_stand_in(plan):
    machines = resource("cluster.x-k8s.io/v1beta1", "Cluster", "db", {})
    assert plan([CLUSTER, machines], [machines]).rows["db-1"] == ("delete", "lost")
    assert plan([machines, CLUSTER], [CLUSTER]).rows == {}


def test_a_protection_counts_as_the_dump_has_it(plan):
    marked = edited(CLUSTER, "metadata annotations", FLUX_KEEP)
    assert plan([marked], [], live=[bound("db-1"), CLUSTER]).rows == {"db-1": ("delete", "lost")}
    assert plan([CLUSTER], [], live=[bound("db-1"), marked]).rows == {"db-1": ("abandon", "kept")}
    removing = edited(SINGLE, "spec removePvcAfterDelete", True)
    assert plan([SINGLE], [], live=[bound("vmsingle-m"), removing]).rows == {"vmsingle-m": ("delete", "lost")}


def owned_by_cluster(name):
    owner = {"apiVersion": CLUSTER["apiVersion"], "kind": "Cluster", "name": "db", "uid": "1"}
    return edited(bound(name, storageClassName="ssd"), "metadata ownerReferences", [owner])


def test_a_dump_alone_shows_that_a_database_is_renamed(plan):
    marks = {"kustomize.toolkit.fluxcd.io/name": "apps", "kustomize.toolkit.fluxcd.io/namespace": "flux-system"}
    claims = [owned_by_cluster("db-1"), owned_by_cluster("db-4")]
    live = [*claims, edited(CLUSTER, "metadata labels", marks)]
    renamed = [edited(CLUSTER, "metadata name", "pg")]
    assert plan(None, [CLUSTER], live=live).rows == {}
    assert plan(None, renamed, "--owner", "apps", live=live).rows["db-4"] == ("delete", "lost")
    assert "db-4" not in plan(None, renamed, "--owner", "other", live=live).rows
    assert "owns claims but is not in the dump" in plan(None, renamed, "--owner", "apps", live=claims).text


def test_a_definition_takes_the_claims_that_name_a_resource_of_its_kind(plan):
    spec = {"group": "postgresql.cnpg.io", "names": {"kind": "Cluster"}}
    definition = resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "clusters", spec, namespace=None)
    assert plan([definition], [], live=[owned_by_cluster("db-1")]).rows == {"db-1": ("delete", "lost")}
    assert plan([definition], [], live=[bound("orders")]).findings == []
    assert plan([definition], []).findings == [("notice", "change-unverified")]


def test_backups_name_the_claims_of_a_pattern_one_by_one(claimpin, tmp_path, plan):
    first, second = source("a", "data-bus-kafka-0"), source("b", "data-bus-kafka-3")
    assert checked(claimpin, POOL, first) == []
    assert run_audit(claimpin, tmp_path, POOL, first).column("backup") == {"data-bus-kafka-*": "none"}
    assert run_audit(claimpin, tmp_path, POOL, first, second).column("backup") == {
        "data-bus-kafka-*": "ReplicationSource/a"
    }
    assert plan([POOL, first, second], [POOL, first]).alarms == [("warning", "backup-lost")]
