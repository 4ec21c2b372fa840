"""harvest --lock: what the file holds, and that --live decides by it as by the whole dump."""

import json
from pathlib import Path

import pytest
from support import shop, stream
from support.dumps import claim, dump, live, node, pod, volume
from support.manifests import storage_class

SECRET = "hunter2"
SOURCE = {"driver": "disk.example.com", "volumeHandle": "h1", "volumeAttributes": {"password": SECRET}}
HELM = {"meta.helm.sh/release-name": "shop", "meta.helm.sh/release-namespace": "shop"}


def workload(make, name, release, *args, **fields):
    """As a chart renders it in some release, with all that changes from one to the next."""
    item = make(name, *args, **fields)
    labels = {"app": name, "helm.sh/chart": f"shop-{release}", "app.kubernetes.io/version": str(release)}
    item["metadata"]["labels"] = labels
    template = item["spec"]["template"]
    template["metadata"] = {"labels": labels, "annotations": {"checksum/config": f"sum-{release}"}}
    template["spec"]["volumes"] = [
        *template["spec"].get("volumes", []),
        {"name": "config", "configMap": {"name": f"config-{release}"}},
    ]
    container = template["spec"]["containers"][0]
    container["volumeMounts"].append({"name": "config", "mountPath": f"/etc/{release}"})
    container |= {
        "image": f"registry.example.com:5000/{name}:1.{release}@sha256:{release}",
        "env": [{"name": "PASSWORD", "value": SECRET}],
        "args": [f"--password={SECRET}"],
    }
    return item


def applied(item, release):
    recorded = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(item), "token": SECRET}
    changing = {"resourceVersion": str(release), "creationTimestamp": f"202{release}-01-01T00:00:00Z"}
    return live(item, annotations=HELM | recorded | item["metadata"].get("annotations", {}), **changing)


def cluster(release=1):
    stateless = workload(shop.deployment, "front", release, "none", replicas=release)
    del stateless["spec"]["template"]["spec"]["volumes"][0]
    items = [
        volume(persistentVolumeReclaimPolicy="Delete"),
        claim(annotations={"pv.kubernetes.io/bind-completed": "yes", "helm.sh/resource-policy": "keep"}),
        volume(name="disk-db", owner="data-db-0", csi=SOURCE, mountOptions=[f"password={SECRET}"]),
        claim(name="data-db-0", volumeName="disk-db"),
        volume("Released", "disk-old", owner="old"),
        claim("Pending", "waiting", volumeName=None),
        workload(shop.deployment, "web", release, "orders"),
        workload(shop.statefulset, "db", release),
        stateless,
        storage_class("ssd", True, provisioner="disk.example.com", allowVolumeExpansion=True, parameters={"k": SECRET}),
    ]
    owned = live(pod(f"web-{release}", "orders"), ownerReferences=[{"kind": "ReplicaSet", "controller": True}])
    return [*(applied(item, release) for item in items), owned, node(f"node-{release}")]


@pytest.fixture
def lock(claimpin):
    return lambda *items, args=(): claimpin("harvest", "--lock", *args, stdin=dump(*items)).out


def test_it_holds_no_secret_uid_or_time(lock):
    text = lock(*cluster())
    assert [word for word in (SECRET, "uid", "Timestamp", "resourceVersion", "volumeAttributes") if word in text] == []
    assert "image: registry.example.com:5000/web\n" in text.replace('"', "")


def test_it_changes_only_with_storage(claimpin, lock):
    text = lock(*cluster())
    assert lock(*reversed(cluster(2))) == text
    assert claimpin("harvest", "--lock", stdin=stream(*json.loads(json.dumps(cluster(), sort_keys=True)))).out == text
    assert claimpin("harvest", "--lock", stdin=text).out == text
    assert lock(*cluster(), claim(name="more")) != text


def test_a_version_label_stays_where_a_selector_or_a_template_has_it(lock):
    labels = {"helm.sh/chart": "db-1"}
    workload = shop.statefulset("db", selector={"matchLabels": labels})
    workload["spec"]["template"]["metadata"]["labels"] = labels
    workload["spec"]["volumeClaimTemplates"][0]["metadata"]["labels"] = labels
    assert lock(workload).count("db-1") == 3
    assert lock(volume(labels=labels), claim(selector={"matchLabels": labels})).count("db-1") == 2


def test_a_namespace_limits_it(claimpin, lock):
    elsewhere = volume(name="lab-disk", claimRef=shop.ref("a", namespace="lab")), claim(name="a", namespace="lab")
    assert lock(*cluster(), *elsewhere, args=["-n", "shop"]) == lock(*cluster())
    assert "the closest is shop" in claimpin("harvest", "--lock", "-n", "shpo", stdin=dump(*cluster()), status=1).err


def renamed_template():
    item = workload(shop.statefulset, "db", 2)
    item["spec"]["volumeClaimTemplates"][0]["metadata"]["labels"] = {"helm.sh/chart": "shop-2"}
    return item


RENDERS = [
    [*shop.pair(storageClassName=None), workload(shop.deployment, "web", 2, "orders")],
    [shop.claim("orders", size="5Gi", storageClassName="hdd"), renamed_template()],
    [shop.claim("renamed"), workload(shop.deployment, "renamed", 2, "renamed"), workload(shop.statefulset, "db", 2)],
    [shop.pv("disk-old", claimRef=shop.ref("new")), shop.claim("new"), shop.claim("orders", volumeName="disk-db")],
    [shop.deployment("front", "missing", selector={"matchLabels": {"a": "b"}}, strategy={"type": "Recreate"})],
]
COMMANDS = [
    [],
    ["check"],
    ["flux"],
    ["audit", "--by=helm"],
    ["--set=bindBy=selector"],
    ["--carry-over", "--by=helm", "--owner=shop"],
    ["plan", "--by=helm", "--owner=shop"],
    ["plan", "--by=kubectl"],
]


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_decisions_are_those_of_the_dump(claimpin, lock, tmp_path, command):
    def outcomes(text):
        (tmp_path / "live").write_text(text)
        for render in RENDERS:
            manifests = stream(*json.loads(json.dumps(render)))
            result = claimpin.reported(*command, "--live", tmp_path / "live", stdin=manifests, status=None)
            assert result.status < 2, result.err
            findings = [(f["rule"], f["severity"], f["message"]) for f in result.report["findings"]]
            yield (
                result.status,
                findings,
                result.report | {"findings": None},
                "" if '"findings"' in result.out else result.out,
            )

    expected = list(outcomes(dump(*sorted(cluster(), key=lambda item: item["metadata"]["name"]))))
    assert list(outcomes(lock(*cluster()))) == expected
    assert list(outcomes(dump())) != expected


@pytest.mark.parametrize("applier", ["helm", "kubectl"])
def test_attributes_that_it_lacks_are_neither_rejected_nor_vouched_for(claimpin, lock, tmp_path, applier):
    (tmp_path / "lock").write_text(lock(*cluster()))
    same = shop.pv("disk-db", csi=SOURCE)
    result = claimpin.reported("plan", "--by", applier, "--live", tmp_path / "lock", stdin=stream(same), status=None)
    assert [f["rule"] for f in result.report["findings"] if "volumeAttributes" in f["message"]] == ["change-unverified"]


@pytest.mark.parametrize(("written", "default"), [([], "ssd"), ([storage_class("new", True)], "new")])
def test_the_newest_default_class_stays_the_default(claimpin, lock, tmp_path, written, default):
    names = enumerate(["b", "a", "ssd"])
    classes = [live(storage_class(name, True), creationTimestamp=f"202{i}-01-01T00:00:00Z") for i, name in names]
    (tmp_path / "lock").write_text(lock(*classes))
    pair = shop.pv("disk", storageClassName="hdd"), shop.claim("orders", storageClassName=None, volumeName="disk")
    result = claimpin("check", "--live", tmp_path / "lock", stdin=stream(*pair, *written), status=1)
    assert f'storageClassName is "{default}" on the claim' in result.out


@pytest.mark.parametrize("command", [["doctor"], ["doctor", "--script"], ["harvest"], ["harvest", "--volumes-only"]])
@pytest.mark.parametrize("items", [[], [volume(), claim()]])
def test_what_needs_a_dump_refuses_it(claimpin, lock, command, items):
    result = claimpin(*command, stdin=lock(*items), status=2)
    assert (result.out, "this is a lock" in result.err, "kubectl get" in result.err) == ("", True, True)


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("lockVersion: 2\n", "the lock has version 2, and this claimpin reads only up to version 1"),
        ("lockVersion: soon\n", "no valid lockVersion"),
        ("", "it was cut off"),
        ("lockVersion: 1\nobjects: {}\n", "no list of objects"),
    ],
)
def test_a_lock_that_cannot_be_read_says_why(claimpin, lock, tmp_path, ending, message):
    (tmp_path / "claimpin.lock").write_text(lock(*cluster()).removesuffix("lockVersion: 1\n") + ending)
    result = claimpin("--live", "claimpin.lock", stdin=stream(*shop.pair()), cwd=tmp_path, status=2)
    assert (result.out, message in result.err, "claimpin.lock:" in result.err) == ("", True, True)


def test_the_first_version_is_still_read(claimpin):
    """version-1.lock is never written again."""
    first = Path(__file__).with_name("version-1.lock")
    moved = shop.pv("other"), shop.claim("orders", volumeName="other")
    assert "bound-elsewhere" in claimpin.reported("--live", first, stdin=stream(*moved), status=1).rules


def test_a_lock_among_the_manifests_is_not_taken_for_them(claimpin, lock, tmp_path):
    text = lock(*cluster())
    (tmp_path / "lock.yaml").write_text(text)
    shop.write(tmp_path / "app.yaml", shop.claim("orders"))
    assert claimpin.reported("fix", tmp_path).rules == set()
    assert (tmp_path / "lock.yaml").read_text() == text
