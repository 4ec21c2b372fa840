"""What a claimRef is needed for and what it breaks, and which default class a claim gets."""

import time

from support import find, stream
from support.cluster import wait_for
from support.manifests import claim, claim_ref, pv, statefulset, storage_class
from support.shop import SHARE


def of_kind(items, *kinds):
    return [item for item in items if item["kind"] in kinds]


def in_namespace(claimpin, *items, args=(), status=0):
    return claimpin.reported("-n", "default", *args, stdin=stream(*items), status=status)


def test_statefulsets_applied_before_their_pinned_claims(cluster, claimpin):
    """This is Flux's order. The set `raw` is the control. The smaller volume would go to the first claim."""
    app, pins = [], []
    for name in ("db", "raw"):
        app += [pv(f"{name}-0", size="2Gi", storageClassName=name), pv(f"{name}-1", storageClassName=name)]
        app.append(statefulset(name, replicas=2, storage_class=name, podManagementPolicy="OrderedReady"))
        pins += [f"--pin=data-{name}-{ordinal}={name}-{ordinal}" for ordinal in range(2)]
    items = in_namespace(claimpin, *app, args=pins).objects
    for ordinal in range(2):
        del find(items, "PersistentVolume", f"raw-{ordinal}")["spec"]["claimRef"]

    cluster.apply(*of_kind(items, "PersistentVolume"))
    for volume in of_kind(items, "PersistentVolume"):
        cluster.wait_phase("pv", volume["metadata"]["name"], "Available")
    cluster.apply(*of_kind(items, "StatefulSet"))
    cluster.wait_bound({"data-db-0": "db-0", "data-raw-0": "raw-1"})

    cluster.apply(*(find(items, "PersistentVolumeClaim", f"data-db-{ordinal}") for ordinal in range(2)))
    cluster.wait_bound({"data-db-0": "db-0", "data-db-1": "db-1"})
    assert "immutable" in cluster.apply(find(items, "PersistentVolumeClaim", "data-raw-0"), status=1).err


def test_claim_that_an_operator_makes_first(cluster, claimpin, tmp_path):
    policy = tmp_path / "policy.yaml"
    header = {"apiVersion": "claimpin.dev/v1", "kind": "StoragePolicy", "metadata": {"name": "test"}}
    policy.write_text(stream(header | {"spec": {"pins": [{"claim": "pg-1", "volumeName": "old", "create": True}]}}))
    volumes = pv("old", size="5Gi", storageClassName="db"), pv("empty", storageClassName="db")
    items = in_namespace(claimpin, *volumes, args=["-c", policy]).objects
    cluster.apply(*of_kind(items, "PersistentVolume"), claim("pg-1", storageClassName="db"))
    cluster.wait_bound({"pg-1": "old"})


def test_provisioned_volume_with_a_rival_on_a_rebuild(cluster, claimpin):
    """The control differs only in that nothing shows its volume to be a provisioned one."""
    app = []
    for name, annotations in ("notes", {"pv.kubernetes.io/provisioned-by": "disk.example.com"}), ("raw", None):
        app.append(pv(f"pv-{name}", annotations=annotations, storageClassName=name, claimRef=claim_ref(name), **SHARE))
        app.append(claim(name, storageClassName=name, volumeName=f"pv-{name}"))
    items = in_namespace(claimpin, *app).objects

    classes = (storage_class(name, provisioner="disk.example.com") for name in ("notes", "raw"))
    cluster.apply(*classes, *(claim(f"rival-{name}", storageClassName=name) for name in ("notes", "raw")))
    cluster.apply(*of_kind(items, "PersistentVolume"))
    cluster.wait_bound({"rival-raw": "pv-raw"})
    cluster.settle()
    cluster.apply(*of_kind(items, "PersistentVolumeClaim"))
    wait_for(cluster.bindings, {"notes": "pv-notes", "rival-raw": "pv-raw"})


def test_waiting_claim_of_another_namespace_does_not_get_the_volume(cluster, claimpin):
    """No class is in sight. The control is filtered under claimRef: remove."""
    cases = {
        "replicated": ({}, []),
        "local-path": (SHARE, []),
        "later": (SHARE, ["--set=kubernetes=1.34"]),
        "control": ({}, ["--set=claimRef=remove"]),
    }
    items = []
    for name, (source, args) in cases.items():
        volume = pv(name, storageClassName=name, claimRef=claim_ref(name), **source)
        items += in_namespace(claimpin, volume, claim(name, storageClassName=name), args=args).objects

    strangers = [claim(name, namespace="strangers", storageClassName=name) for name in cases]
    cluster.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "strangers"}}, *strangers)
    cluster.apply(*of_kind(items, "PersistentVolume"))
    cluster.wait_bound({"control": "control"}, "strangers")
    cluster.settle()
    cluster.apply(*of_kind(items, "PersistentVolumeClaim"))
    wait_for(cluster.bindings, {name: name for name in cases if name != "control"})
    assert cluster.bindings("strangers") == {"control": "control"}


def test_lost_claim_of_1_24_is_cured(old_cluster, claimpin, tmp_path):
    """The share needs no option. The driver's volume needs the version, or a dump that shows its claim Lost."""
    pairs = {
        name: (pv(name, storageClassName=name, claimRef=claim_ref(name), **source), claim(name, storageClassName=name))
        for name, source in {"share": SHARE, "versioned": {}, "dumped": {}}.items()
    }
    raw = [item for pair in pairs.values() for item in pair]
    bound = {name: name for name in pairs}
    old_cluster.apply(*raw)
    old_cluster.wait_bound(bound)
    old_cluster.apply(*raw)
    for name in pairs:
        old_cluster.wait_phase("pvc", name, "Lost")

    (tmp_path / "live.yaml").write_text(old_cluster.dump())
    options = {"share": [], "versioned": ["--set=kubernetes=1.24"], "dumped": ["--live", tmp_path / "live.yaml"]}
    cured = [item for name in pairs for item in in_namespace(claimpin, *pairs[name], args=options[name]).objects]
    for _ in range(3):
        old_cluster.apply(*cured)
        old_cluster.wait_bound(bound)
    old_cluster.settle()
    assert old_cluster.bindings() == bound


def test_replace_under_reserve(cluster, claimpin):
    """Argo CD's Replace=true makes this call. The control lacks the option, and so gets its claimRef."""
    app = []
    for name, annotations in ("data", {"argocd.argoproj.io/sync-options": "Replace=true"}), ("raw", None):
        app += [pv(f"pv-{name}", annotations=annotations), claim(name, volumeName=f"pv-{name}")]
    items = in_namespace(claimpin, *app, args=["--set", "claimRef=reserve"]).objects
    cluster.apply(*items, server_side=False)
    cluster.wait_bound({"data": "pv-data", "raw": "pv-raw"})

    cluster.kubectl("replace", "-f", "-", stdin=stream(*of_kind(items, "PersistentVolume")))
    cluster.wait_phase("pvc", "raw", "Lost")
    wait_for(cluster.bindings, {"data": "pv-data"})


def test_newest_default_class_wins(cluster, claimpin, tmp_path):
    """The newest is neither the first nor the last by name."""
    cluster.apply(storage_class("a", default=True), storage_class("z", default=True))
    time.sleep(1.1)  # creation times are in seconds
    cluster.set_default_class("newest")
    (tmp_path / "live.yaml").write_text(cluster.dump())
    for name in ("a", "newest", "z"):
        items = pv(name, storageClassName=name), claim(name, volumeName=name)
        result = in_namespace(claimpin, *items, args=["check", "--live", tmp_path / "live.yaml"], status=None)
        assert ("pair-mismatch" in result.rules) == (name != "newest")


def test_template_that_names_one_volume_serves_one_replica(cluster, claimpin):
    database = statefulset("db", replicas=2)
    database["spec"]["volumeClaimTemplates"][0]["spec"]["volumeName"] = "disk"
    assert "template-names-volume" in in_namespace(claimpin, pv("disk"), database).rules
    cluster.apply(pv("disk"), database)
    wait_for(lambda: "already bound to a different claim" in cluster.events())
    wait_for(lambda: list(cluster.bindings().values()), ["disk"])


def test_helm_deletes_a_kept_claim_that_is_a_hook(release, cluster, claimpin):
    hook = claim("data", annotations={"helm.sh/hook": "pre-install,pre-upgrade", "helm.sh/resource-policy": "keep"})
    assert "hook-claim" in in_namespace(claimpin, hook).rules
    release.apply([hook, pv("other", storageClassName="other")])
    before = cluster.claim_uids()
    release.apply([hook, pv("other", storageClassName="other")])
    assert cluster.claim_uids()["default/data"] != before["default/data"]


def test_protected_claim_outlives_its_release(release, cluster):
    release.apply([claim("data")], claimpin=["--set", "protectClaims=all"])
    before = cluster.claim_uids()
    release.uninstall()
    assert cluster.claim_uids() == before != {}
