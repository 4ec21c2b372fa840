"""--live, on written dumps. tests/cluster does the same against a real API server."""

import pytest
from support import find
from support.manifests import RWX
from support.shop import SHARE, claim, claim_spec, deployment, pair, pv, ref, statefulset, verdicts, volume_spec

RECONCILE = "kustomize.toolkit.fluxcd.io/reconcile"


def phase(item, name):
    return item | {"status": {"phase": name}}


def bound(**fields):
    return phase(claim("orders", **({"volumeName": "disk"} | fields)), "Bound")


def test_what_the_dump_proves_is_not_announced(send):
    items = *pair(storageClassName=None), deployment("shop", "orders")
    live = [bound(), deployment("shop", "orders", strategy={"type": "Recreate"})]
    assert send(*items, live=live).rules == {"reservation-dropped"}
    assert send(*items, live=[]).rules == send(*items).rules > {"class-added", "strategy-changed"}


@pytest.mark.parametrize(
    ("live_class", "volume_class", "written", "is_kept"),
    [("ssd", "ssd", "ssd", False), ("standard", "ssd", None, True), (None, "ssd", None, True), (None, "", None, False)],
)
def test_class_is_written_only_if_the_claim_has_it(send, live_class, volume_class, written, is_kept):
    items = (
        pv("disk", claimRef=ref("orders"), storageClassName=volume_class, **SHARE),
        claim("orders", storageClassName=None),
    )
    result = send(*items, live=[bound(storageClassName=live_class)])
    assert (claim_spec(result).get("storageClassName"), "claimRef" in volume_spec(result)) == (written, is_kept)


def test_pin_on_a_pending_claim_of_another_class(send):
    live = [phase(claim("orders", storageClassName="standard"), "Pending")]
    result = send(pv("disk"), claim("orders", storageClassName=None), args=["--pin=orders=disk"], live=live, status=1)
    assert verdicts(result) == {"pair-mismatch"}


@pytest.mark.parametrize("selector", [None, {"matchLabels": {"claimpin.dev/pv": "disk"}}])
def test_selector_is_written_only_if_the_claim_has_it(send, selector):
    result = send(*pair(), spec={"bindBy": "selector"}, live=[bound(selector=selector)])
    assert (claim_spec(result).get("selector"), "claimRef" in volume_spec(result)) == (selector, not selector)


@pytest.mark.parametrize(
    "live", [bound(volumeName="other"), phase(pv("disk", claimRef=ref("other"), **SHARE), "Bound")]
)
def test_bound_elsewhere(send, live):
    assert verdicts(send(*pair(), live=[live], status=1)) == {"bound-elsewhere"}


def test_released_volume_keeps_its_reservation(send):
    result = send(*pair(), live=[phase(pv("disk", claimRef=ref("orders", uid="old"), **SHARE), "Released")])
    assert ("claimRef" in volume_spec(result), verdicts(result)) == (True, {"volume-unavailable"})


@pytest.mark.parametrize(
    ("live", "is_kept"),
    [
        (phase(claim("stranger"), "Pending"), True),
        (phase(claim("stranger", volumeName="disk"), "Pending"), True),
        (phase(claim("stranger", modes=[RWX]), "Pending"), False),
        (phase(claim("stranger", volumeName="other"), "Bound"), False),
        (phase(claim("orders"), "Pending"), False),
    ],
)
def test_pending_stranger(send, live, is_kept):
    assert ("claimRef" in volume_spec(send(*pair(), live=[live]))) == is_kept


def test_force_needs_proof(send):
    items = pair(annotations={"kustomize.toolkit.fluxcd.io/force": "enabled"})
    assert "volumeName" not in claim_spec(send(*items, live=[]))
    assert claim_spec(send(*items, live=[bound()]))["volumeName"] == "disk"


def test_reconcile_disabled_goes_only_on_what_exists(send):
    result = send(*pair(), spec={"flux": {"reconcile": "disabled"}}, live=[bound()])
    assert [RECONCILE in o["metadata"]["annotations"] for o in result.objects] == [False, True]
    assert "never-created" not in result.rules


@pytest.mark.parametrize(
    ("live", "status", "said"),
    [([], 0, True), ([bound()], 1, True), ([bound(annotations={"helm.sh/resource-policy": "keep"})], 0, False)],
)
def test_dropping_a_claim(send, live, status, said):
    move = {"workload": "Deployment/shop", "volume": "data", "claim": "mine", "chartClaim": "drop"}
    result = send(
        claim("orders"), deployment("shop", "orders"), spec={"existingClaims": [move]}, live=live, status=status
    )
    assert ("would-delete-claim" in result.rules) == said


def test_template_must_be_as_in_the_cluster(send):
    spec = {"pins": [{"template": "db/data", "selector": {"pool": "a"}}]}
    assert verdicts(send(statefulset("db"), spec=spec, live=[statefulset("db")], status=1)) == {"template-changed"}
    assert verdicts(send(statefulset("db"), live=[statefulset("db", storage_class="hdd")], status=1)) == {
        "template-changed"
    }
    applied = send(statefulset("db"), spec=spec).objects
    applied[0]["spec"]["volumeClaimTemplates"][0]["spec"]["volumeMode"] = "Filesystem"
    assert send(statefulset("db"), spec=spec, live=applied).rules == set()


def test_created_claim_copies_the_one_that_exists(send):
    live = [phase(claim("data-db-0", size="7Gi", volumeName="disk"), "Bound")]
    result = send(pv("disk", size="9Gi"), statefulset("db"), args=["--pin=data-db-0=disk"], live=live)
    assert claim_spec(result, "data-db-0")["resources"] == {"requests": {"storage": "7Gi"}}
    assert "needs-adoption" in result.rules


def test_moved_volume_on_a_shared_claim_keeps_rolling(send):
    result = send(
        deployment("shop", "old"), args=["--existing-claim=Deployment/shop/data=orders"], live=[bound(modes=[RWX])]
    )
    assert "strategy" not in find(result.objects, "Deployment", "shop")["spec"]


def test_empty_dump_is_a_failed_kubectl(claimpin, tmp_path):
    (tmp_path / "live.yaml").touch()
    assert "dump is empty" in claimpin("--live", tmp_path / "live.yaml", status=2).err


def test_volume_name_that_is_a_variable_is_not_proved(send):
    assert "volume-name-added" in send(claim("orders"), args=["--pin=orders=${PV}"], live=[bound()]).rules


def test_namesake_proves_nothing_under_force(send):
    forced = claim("orders", namespace=None, annotations={"kustomize.toolkit.fluxcd.io/force": "enabled"})
    waiting = phase(claim("orders"), "Pending")
    assert "volumeName" not in claim_spec(send(forced, args=["--pin=orders=disk"], live=[waiting]))
    assert claim_spec(send(forced, args=["--pin=orders=disk"], live=[bound()]))["volumeName"] == "disk"


def test_selector_that_is_only_part_of_the_live_one_is_withheld_and_leaves_a_rival(send):
    live = [phase(claim("rival", selector={"matchLabels": {"pool": "a", "zone": "b"}}), "Pending")]
    result = send(*pair(), claim("rival"), spec={"pins": [{"claim": "rival", "selector": {"pool": "a"}}]}, live=live)
    assert ("selector" in claim_spec(result, "rival"), "claimRef" in volume_spec(result)) == (False, True)


def test_bound_pair_that_would_not_bind_again(send):
    items = pv("disk"), claim("orders", storageClassName=None)
    assert verdicts(send(*items, args=["--pin=orders=disk"], live=[bound(storageClassName="standard")])) == {
        "class-unset"
    }


def test_volume_reserved_for_a_stranger(send):
    live = [phase(pv("disk", claimRef=ref("other")), "Available")]
    assert verdicts(send(claim("orders"), args=["--pin=orders=disk"], live=live)) == {"volume-unavailable"}


def test_created_claim_takes_nothing_that_the_cluster_rejects(send):
    live = [phase(claim("data-db-0", storageClassName="hdd", volumeMode="Block", volumeName="disk"), "Bound")]
    spec = claim_spec(send(statefulset("db"), args=["--pin=data-db-0=disk"], live=live), "data-db-0")
    assert (spec.get("storageClassName"), spec["volumeMode"]) == (None, "Block")


@pytest.mark.parametrize(("size", "expected"), [("5Gi", "5Gi"), ("1Mi", "1Gi")])
def test_created_claim_may_grow_but_not_shrink(send, size, expected):
    pins = [{"claim": "shop/orders", "volumeName": "disk", "create": True, "size": size}]
    result = send(pv("disk", size="9Gi"), spec={"pins": pins}, live=[bound()])
    assert claim_spec(result)["resources"]["requests"]["storage"] == expected


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("metadata", {"labels": {"chart": "2"}}),
        ("spec", {"selector": {"matchExpressions": [{"key": "a", "operator": "Exists"}]}}),
    ],
)
def test_any_change_to_a_template_is_rejected(send, part, change):
    changed = statefulset("db")
    changed["spec"]["volumeClaimTemplates"][0][part] |= change
    assert verdicts(send(changed, live=[statefulset("db")], status=1)) == {"template-changed"}
    assert send(changed, live=[changed]).rules == set()


def test_manifests_own_recreate_waits_for_no_surge_too(send):
    result = send(
        claim("orders"),
        deployment("shop", "orders", strategy={"type": "Recreate"}),
        live=[deployment("shop", "orders")],
    )
    assert result.objects[1]["spec"]["strategy"]["rollingUpdate"]["maxSurge"] == 0


@pytest.mark.parametrize("command", [[], ["check"]])
def test_claim_ref_of_a_claim_out_of_sight_must_not_take_a_bound_volume(send, command):
    live = [phase(pv("disk", claimRef=ref("data-db-1")), "Bound")]
    crossed = send(pv("disk", claimRef=ref("data-db-0")), args=command, live=live, status=1)
    assert verdicts(crossed) == {"bound-elsewhere"}
    assert verdicts(send(pv("disk", claimRef=ref("data-db-1")), args=command, live=live)) == set()


def test_nameless_claim_ref_goes_with_a_warning_if_a_stranger_waits(send):
    volume, live = pv("disk", claimRef={"namespace": "shop"}), [phase(claim("other"), "Pending")]
    result = send(volume, live=live)
    assert (verdicts(result), "claimRef" in volume_spec(result)) == ({"volume-unreserved"}, False)
    assert verdicts(send(volume, claim("other"), live=live)) == set()


def test_kept_claim_is_dropped_silently_without_a_namespace_too(send):
    move = {"workload": "Deployment/shop", "volume": "data", "claim": "mine", "chartClaim": "drop"}
    live = [bound(annotations={"helm.sh/resource-policy": "keep"}), phase(claim("mine"), "Bound")]
    items = claim("orders", namespace=None), deployment("shop", "orders", namespace=None)
    assert verdicts(send(*items, spec={"existingClaims": [move]}, live=live)) == set()
