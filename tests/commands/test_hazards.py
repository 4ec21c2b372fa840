"""Hazards in workloads and volumes as they stand. Each is a warning in check and in the filter alike."""

import hashlib
import random

import pytest
from support.dumps import HOSTNAME, affinity, live
from support.manifests import RWOP, RWX, storage_class
from support.shop import claim, deployment, pv, statefulset, verdicts

GENERATED = "pvc-0a0a0a0a-1111-4111-8111-000000000001"
ORDERS = claim("orders")
PINNED = claim("orders", volumeName="disk")


def app(name="shop", kind="Deployment", replicas=1, mounts="orders", **pod):
    item = deployment(name, mounts, replicas=replicas, strategy={"type": "Recreate"}) | {"kind": kind}
    item["apiVersion"] = "batch/v1" if kind == "Job" else "apps/v1"
    item["spec"]["template"]["spec"] |= pod
    return item


def beside(name, key=HOSTNAME, when="required"):
    term = {"labelSelector": {"matchLabels": {"app": name}}, "topologyKey": key}
    return {"podAffinity": {f"{when}DuringSchedulingIgnoredDuringExecution": [term]}}


def on_nodes(*hosts):
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": affinity(*hosts)["required"]}}


def volumes(**claims):
    return [{"name": name, "persistentVolumeClaim": {"claimName": used}} for name, used in claims.items()]


def database(replicas=1, container=None, pod=None, **template):
    item = statefulset("db", replicas)
    item["spec"]["volumeClaimTemplates"][0]["spec"] |= template
    item["spec"]["template"]["spec"]["containers"][0] |= container or {}
    item["spec"]["template"]["spec"] |= pod or {}
    return item


def handle(name, driver="disk.example.com"):
    return pv(name, csi={"driver": driver, "volumeHandle": "one"})


HAZARDS = [
    ("shared-rwo-claim", [ORDERS, app(replicas=3)]),
    ("shared-rwo-claim", [ORDERS, app(kind="DaemonSet")]),
    ("shared-rwo-claim", [ORDERS, app(kind="StatefulSet", replicas=2)]),
    ("shared-rwo-claim", [ORDERS, app(replicas=2, affinity=on_nodes("a", "b"))]),
    ("shared-rwo-claim", [ORDERS, app(replicas=2, affinity=beside("shop", key="topology.kubernetes.io/zone"))]),
    ("shared-rwo-claim", [ORDERS, app(replicas=2, affinity=beside("shop", when="preferred"))]),
    ("shared-rwo-claim", [claim("orders", modes=[RWOP]), app(replicas=2, nodeName="a")]),
    ("shared-rwo-claim", [pv("disk", nodeAffinity=affinity("a", key="zone")), PINNED, app(replicas=2)]),
    ("shared-rwo-claim", [ORDERS, app(), app("worker")]),
    ("shared-rwo-claim", [ORDERS, app(nodeName="a"), app("worker", nodeName="b")]),
    ("shared-rwo-claim", [ORDERS, app(), app("worker", affinity=beside("unrelated"))]),
    ("shared-rwo-claim", [ORDERS, app(), app("worker"), app("helper", affinity=beside("worker"))]),
    ("shared-rwo-claim", [claim("data-db-0"), app(mounts="data-db-0"), database()]),
    ("claim-mounted-twice", [ORDERS, app(volumes=volumes(data="orders", state="orders"))]),
    ("claim-mounted-twice", [database(pod={"volumes": volumes(state="data-db-0")})]),
    ("template-names-volume", [database(2, volumeName="disk")]),
    ("claim-unmounted", [database(container={"volumeMounts": [{"name": "dta", "mountPath": "/data"}]})]),
    ("duplicate-volume-handle", [handle("a"), handle("b")]),
    ("hook-claim", [claim("orders", annotations={"helm.sh/hook": "pre-install", "helm.sh/resource-policy": "keep"})]),
    ("hook-claim", [claim("orders", annotations={"argocd.argoproj.io/hook": "PreSync"})]),
    ("force-enabled", [claim("orders", annotations={"kustomize.toolkit.fluxcd.io/force": "enabled"})]),
]

HARMLESS = [
    [claim("orders", modes=[RWX]), app(replicas=3), app("worker")],
    [app(replicas=3), app("worker")],
    [ORDERS, app(replicas="${REPLICAS}")],
    [ORDERS, app(replicas=3, nodeName="a")],
    [ORDERS, app(kind="DaemonSet", nodeSelector={HOSTNAME: "a"})],
    [ORDERS, app(replicas=3, affinity=on_nodes("a"))],
    [ORDERS, app(replicas=3, affinity=beside("shop"))],
    [pv("disk", nodeAffinity=affinity("a")), PINNED, app(replicas=3), app("worker")],
    [pv("disk", csi=None, hostPath={"path": "/data"}), PINNED, app(replicas=3)],
    [storage_class("ssd", provisioner="rancher.io/local-path"), ORDERS, app(), app("worker")],
    [ORDERS, app(affinity=beside("worker")), app("worker")],
    [ORDERS, app(affinity=beside("db")), app("worker", affinity=beside("db"))],
    [ORDERS, app(nodeName="a"), app("worker", affinity=on_nodes("a"))],
    [ORDERS, app(), app("backup", kind="Job", affinity=beside("shop")), app("old", replicas=0)],
    [ORDERS, app(), app()],
    [claim("data-db-0"), app(mounts="data-db-0", affinity=beside("db")), database()],
    [claim("data-db-0"), app(mounts="data-db-0"), database(0)],
    [claim("data-db-1"), app(mounts="data-db-1"), database()],
    [database(pod={"volumes": volumes(data="data-db-0")})],
    [database(1, volumeName="disk")],
    [database(container={"volumeMounts": None, "volumeDevices": [{"name": "data", "devicePath": "/dev/data"}]})],
    [database(pod={"containers": None})],
    [handle("a"), handle("b", driver="other.example.com"), handle("a")],
    [
        claim("orders", annotations={"helm.sh/hook": "test"}),
        claim("b", annotations={"argocd.argoproj.io/hook": "Skip"}),
    ],
]


@pytest.mark.parametrize(("rule", "items"), HAZARDS, ids=[rule for rule, _ in HAZARDS])
def test_hazard(send, rule, items):
    for args, status in (["check"], 1), ([], 0):
        said = send(*items, args=args, status=status).report["findings"]
        assert [(finding["rule"], finding["severity"]) for finding in said] == [(rule, "warning")]
        assert send(*items, args=[*args, "--strict", "--set", f"ignore={rule}"]).rules == set()


@pytest.mark.parametrize("items", HARMLESS)
def test_harmless(send, items):
    assert verdicts(send(*items, args=["check"])) == set()


def test_what_is_elsewhere_or_in_the_cluster_counts(send):
    assert verdicts(send(ORDERS, app(), elsewhere=[app("worker")])) == {"shared-rwo-claim"}
    assert verdicts(send(app(replicas=2), live=[live(ORDERS, "Pending")])) == {"shared-rwo-claim"}
    assert verdicts(send(handle("a"), live=[live(handle("b"), "Bound")])) == {"duplicate-volume-handle"}
    assert verdicts(send(handle("a"), live=[live(handle("a"), "Available"), live(handle("b"), "Released")])) == set()


def test_replicas_on_one_node_may_be_moved_onto_one_claim(send):
    move = ["--existing-claim=Deployment/shop/data=orders"]
    assert verdicts(send(ORDERS, app(replicas=2, mounts="old", nodeName="a"), args=move)) == set()
    assert verdicts(send(ORDERS, app(replicas=2, mounts="old"), args=move, status=1)) == {"shared-rwo-claim"}


def test_one_claim_is_not_written_under_two_volumes(send):
    shop = app(volumes=volumes(data="orders", state="other", cache="third"))
    move = "--existing-claim=Deployment/shop/{}={}".format
    for args in [move("state", "orders")], [move("state", "mine"), move("cache", "mine")]:
        assert verdicts(send(ORDERS, shop, args=args, status=1)) == {"claim-mounted-twice"}
    assert verdicts(send(ORDERS, shop, args=[move("state", "orders"), move("data", "other")])) == set()


@pytest.mark.parametrize(
    ("items", "dump", "is_missing"),
    [
        ([app()], [live(claim("other"), "Bound")], True),
        ([app()], [], True),
        ([app()], [live(claim("orders", namespace="other"), "Bound")], True),
        ([app()], [live(ORDERS, "Bound")], False),
        ([app(), ORDERS], [], False),
        ([app()], [live(pv("disk"), "Bound")], False),
        ([app(mounts="${CLAIM}")], [], False),
        ([app(mounts="data-db-0"), database()], [], False),
        ([app()], None, False),
    ],
)
def test_mounted_claim_that_exists_nowhere(send, items, dump, is_missing):
    assert ("claim-missing" in verdicts(send(*items, live=dump))) == is_missing


def test_volume_that_a_provisioner_named(send):
    pinned = claim("orders", volumeName=GENERATED)
    result = send(pinned, args=["check"])
    assert (result.rules, verdicts(result)) == ({"volume-missing"}, set())
    assert send(pinned, args=["check"], elsewhere=[pv(GENERATED)]).rules == set()
    assert send(claim("orders", volumeName="pvc-orders"), args=["check"]).rules == set()


@pytest.mark.parametrize(
    ("typed", "is_near"),
    [(name, True) for name in ("order", "ordrs", "odrers", "oorders", "xrders", "orders-2", "dta")]
    + [(name, False) for name in ("uploads", "ord", "orders-old", "db")],
)
def test_near_miss_in_existing_claims(send, typed, is_near):
    result = send(ORDERS, claim("data"), app(), args=[f"--existing-claim=Deployment/shop/data={typed}"])
    assert ("claim-missing" in verdicts(result)) == is_near


def test_no_budget_hides_a_typo(send):
    names = [hashlib.sha256(str(number).encode()).hexdigest()[:10] for number in range(300)]
    items = [item for name in names for item in (pv(name), claim(name, volumeName=f"{name}x"), app(name, mounts=name))]
    moves = [{"workload": f"Deployment/{name}", "volume": "data", "claim": f"x{name}"} for name in names]
    said = send(*items, spec={"existingClaims": moves}).report["findings"]
    for rule in "volume-missing", "claim-missing":
        assert [finding["message"].split()[-1] for finding in said if finding["rule"] == rule] == names


def typos_of(name):
    """Each name that is one typo away, in the letters a to c."""
    for at in range(len(name) + 1):
        start, rest = name[:at], name[at:]
        yield from (start + rest[1:], start + rest[1:2] + rest[:1] + rest[2:])
        yield from (start + letter + rest[skipped:] for letter in "abc" for skipped in (0, 1))


def test_typos_are_found_as_by_trying_each(send):
    """Two typos are tried only where they do not touch, and the search may find no name that two cannot reach."""
    chance = random.Random(1)
    names = sorted({"".join(chance.choices("abc", k=chance.randint(3, 10))) for _ in range(120)})
    chance.shuffle(names)
    free, typed = set(names[:30]), names[30:]
    said = send(*map(pv, free), *(claim(name, volumeName=name) for name in typed)).report["findings"]
    found = {finding["object"]["name"] for finding in said if finding["rule"] == "volume-missing"}
    least, most = set(), set()
    for name in typed:
        near = wider = set(typos_of(name))
        if len(name) >= 7:
            wider = {second for first in near for second in typos_of(first)}
            for cut in range(len(name) + 1):
                near = near | {a + b for a in typos_of(name[:cut]) for b in typos_of(name[cut:])}
        least |= {name} if near & free else set()
        most |= {name} if wider & free else set()
    assert set() < least <= found <= most < set(typed)
