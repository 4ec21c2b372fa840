"""Volumes that must keep or get a claimRef, and the versions on which one is a hazard."""

import pytest
from support import objects, stream
from support.dumps import live
from support.manifests import manifest, storage_class
from support.shop import SHARE, claim, claim_spec, deployment, pair, pv, ref, statefulset, verdicts, volume_spec, write

ORDINAL = {"pins": [{"claim": "data-db-0", "volumeName": "disk"}]}
CREATED = {"pins": [{"claim": "shop/pg-1", "volumeName": "disk", "create": True}]}
REPLACE = {"argocd.argoproj.io/sync-options": "Replace=true"}
DYNAMIC = storage_class("ssd", provisioner="disk.example.com")
GENERATED = "pvc-0a0a0a0a-1111-4111-8111-000000000001"


@pytest.mark.parametrize("has_ref", [False, True])
@pytest.mark.parametrize(
    ("spec", "name", "others"), [(ORDINAL, "data-db-0", [statefulset("db")]), (CREATED, "pg-1", [])]
)
def test_claim_that_a_controller_may_make_first(send, has_ref, spec, name, others):
    result = send(pv("disk", claimRef=ref(name) if has_ref else None), *others, spec=spec)
    assert (volume_spec(result)["claimRef"], verdicts(result)) == (ref(name), set())
    assert claim_spec(result, name)["volumeName"] == "disk"
    for later in spec, None:
        assert send(*result.objects, spec=later).report["edits"] == []
        assert send(*result.objects, args=["check"], spec=later).rules == set()


def test_ordinal_that_was_pinned_by_hand(send):
    items = pv("disk"), claim("data-db-0", volumeName="disk"), statefulset("db")
    assert verdicts(send(*items, args=["check"], status=1)) == {"volume-unreserved"}
    assert volume_spec(send(*items))["claimRef"] == ref("data-db-0")


@pytest.mark.parametrize(
    ("items", "context", "cause"),
    [
        ([pv("disk"), statefulset("db", namespace=None)], {}, "namespace is not known"),
        ([statefulset("db")], {"elsewhere": [pv("disk")]}, "applied elsewhere"),
        ([pv("disk", annotations=REPLACE), statefulset("db")], {}, "Replace=true"),
        (
            [pv("disk"), statefulset("db")],
            {"live": [live(pv("disk", claimRef=ref("other")), "Available")]},
            "another claim",
        ),
    ],
)
def test_reservation_that_cannot_be_written(send, items, context, cause):
    result = send(*items, spec=ORDINAL, **context)
    (finding,) = (finding for finding in result.report["findings"] if finding["rule"] == "volume-unreserved")
    assert (finding["severity"], cause in finding["message"], "claimRef" in result.out) == ("warning", True, False)


def test_created_claim_whose_volume_is_elsewhere(send):
    shop = deployment("shop", "old", strategy={"type": "Recreate"})
    assert verdicts(send(shop, spec=CREATED, elsewhere=[pv("disk")])) == {"volume-unreserved"}
    moved = CREATED | {"existingClaims": [{"workload": "Deployment/shop", "volume": "data", "claim": "pg-1"}]}
    result = send(shop, spec=moved, elsewhere=[pv("disk")])
    assert ("volume-unreserved" in result.rules, verdicts(result)) == (True, set())


def test_reserved_volume_elsewhere_is_enough(send):
    result = send(statefulset("db"), spec=ORDINAL, elsewhere=[pv("disk", claimRef=ref("data-db-0"))])
    assert "volume-unreserved" not in result.rules


def test_no_claim_ref_is_written_where_kustomize_would_leave_it_behind(claimpin, tmp_path):
    path = write(tmp_path / "base/app.yaml", pv("disk"), claim("orders", volumeName="disk"))
    write(tmp_path / "base/kustomization.yaml", {"resources": ["app.yaml"]})
    write(tmp_path / "prod/kustomization.yaml", {"resources": ["../base"], "namespace": "prod"})
    result = claimpin.reported("fix", tmp_path, "--set", "claimRef=reserve")
    assert (verdicts(result), "claimRef" in path.read_text()) == ({"volume-unreserved"}, False)


@pytest.mark.parametrize(
    ("name", "annotations", "context"),
    [
        ("disk", {"pv.kubernetes.io/provisioned-by": "disk.example.com"}, {}),
        (GENERATED, None, {}),
        ("disk", None, {"elsewhere": [DYNAMIC]}),
        ("disk", None, {"live": [DYNAMIC]}),
        ("disk", {"claimpin.dev/reserve": "true"}, {}),
    ],
    ids=["annotation", "name", "class-in-sight", "class-in-dump", "marked"],
)
def test_volume_of_a_provisioned_class_keeps_its_reservation(send, name, annotations, context):
    items = pv(name, annotations=annotations, claimRef=ref("orders")), claim("orders", volumeName=name)
    assert volume_spec(send(*items, **context), name)["claimRef"] == ref("orders")
    assert send(*items, args=["check"], **context).rules == set()


def test_only_the_cluster_tells_that_a_volume_was_provisioned(send):
    made = pv("disk", annotations={"pv.kubernetes.io/provisioned-by": "disk.example.com"}, claimRef=ref("orders"))
    items, dump = pair(), [live(made, "Available")]
    assert volume_spec(send(*items, live=dump))["claimRef"] == ref("orders")


@pytest.mark.parametrize(("name", "is_kept"), [("data-my-db-0", True), ("logs-my-db-0", False), ("data-db-0", False)])
def test_only_the_cluster_has_the_set_of_an_ordinal(send, name, is_kept):
    result = send(pv("disk", claimRef=ref(name), **SHARE), claim(name), live=[statefulset("my-db")])
    assert volume_spec(result).get("claimRef") == (ref(name) if is_kept else None)
    assert send(*result.objects).report["edits"] == []


def test_volume_of_a_static_class_does_not(send):
    assert "claimRef" not in volume_spec(send(*pair(), storage_class("ssd")))


def reserved(class_name="ssd", annotations=None, **source):
    volume = pv(
        "disk", annotations=annotations, claimRef=ref("orders", uid="old"), storageClassName=class_name, **source
    )
    return volume, claim("orders", storageClassName=class_name)


def flux(api_version, kind, **spec):
    return manifest(api_version, kind, "app", spec, namespace="shop")


RELEASE = flux("helm.toolkit.fluxcd.io/v2", "HelmRelease")
REMOTE = flux("kustomize.toolkit.fluxcd.io/v1", "Kustomization", kubeConfig={"secretRef": {"name": "other"}})
LOST = [live(claim("orders", volumeName="disk"), "Lost")]
STAYS = {
    "a driver's class": (reserved(), {}),
    "a common class": (reserved("local-path", **SHARE), {}),
    "a static default class": ((*reserved(**SHARE), storage_class("ssd", default=True)), {}),
    "a later cluster": (reserved(**SHARE), {"spec": {"kubernetes": "1.25"}}),
    "a late Flux API": ((*reserved(**SHARE), RELEASE), {}),
    "a late Flux API elsewhere": (reserved(**SHARE), {"elsewhere": [RELEASE]}),
    "a late source": ((*reserved(**SHARE), flux("source.toolkit.fluxcd.io/v1", "OCIRepository")), {}),
    "client-side on 1.24": (reserved(), {"spec": {"kubernetes": "1.24", "appliedBy": "helm3"}}),
    "Helm 3 on any version": (reserved(**SHARE), {"spec": {"appliedBy": "helm3"}}),
    "written once on 1.24": (reserved(), {"spec": {"kubernetes": "1.24", "flux": {"ssa": "IfNotPresent"}}}),
    "a provisioner under remove": ((*reserved(), DYNAMIC), {"spec": {"claimRef": "remove"}}),
}
GOES = {
    "a class of its own": (reserved(**SHARE), {}),
    "no class": (reserved(""), {}),
    "a static class": ((*reserved("standard"), storage_class("standard")), {}),
    "1.24": (reserved(), {"spec": {"kubernetes": "1.24"}}),
    "a provisioner on 1.24": ((*reserved(), DYNAMIC), {"spec": {"kubernetes": "1.24"}}),
    "kubectl on 1.24": (reserved(), {"spec": {"kubernetes": "1.24", "appliedBy": "kubectl"}}),
    "a Lost claim": (reserved(), {"live": LOST}),
    "Replace": (reserved(annotations=REPLACE), {"spec": {"kubernetes": "1.34"}}),
    "remove": (reserved(), {"spec": {"claimRef": "remove", "kubernetes": "1.34"}}),
    "an early Flux API": ((*reserved(**SHARE), flux("source.toolkit.fluxcd.io/v1", "GitRepository")), {}),
    "a remote cluster": ((*reserved(**SHARE), RELEASE, REMOTE), {}),
    "the policy against Flux": ((*reserved(**SHARE), RELEASE), {"spec": {"kubernetes": "1.24"}}),
    "no namespace anywhere": ((pv("disk", claimRef={"name": "orders"}), claim("orders", namespace=None)), {}),
}


@pytest.mark.parametrize("case", STAYS | GOES)
def test_what_becomes_of_a_reservation_by_default(send, case):
    items, context = (STAYS | GOES)[case]
    result = send(*items, **context)
    assert volume_spec(result).get("claimRef") == (ref("orders") if case in STAYS else None)
    assert claim_spec(result)["volumeName"] == "disk"
    assert ("reservation-dropped" in result.rules) == (case in GOES)
    assert "claim-ref" not in send(*result.objects, args=["check"], status=None, **context).rules


@pytest.mark.parametrize(("namespace", "expected"), [("shop", ref("orders")), ("prod", None)])
def test_reservation_goes_where_an_overlay_would_leave_it_behind(claimpin, tmp_path, namespace, expected):
    path = write(tmp_path / "base/app.yaml", *reserved())
    write(tmp_path / "base/kustomization.yaml", {"resources": ["app.yaml"]})
    write(tmp_path / "prod/kustomization.yaml", {"resources": ["../base"], "namespace": namespace})
    claimpin("fix", tmp_path)
    volume, pinned = objects(path.read_text())
    assert (volume["spec"].get("claimRef"), pinned["spec"]["volumeName"]) == (expected, "disk")


def test_reserve_under_replace(send):
    reserve = {"claimRef": "reserve"}
    pinned = claim("orders", volumeName="disk")
    result = send(pv("disk", annotations=REPLACE), pinned, spec=reserve)
    assert ("claimRef" in volume_spec(result), verdicts(result)) == (False, {"volume-unreserved"})
    replaced = pv("disk", annotations=REPLACE, claimRef=ref("orders"))
    assert verdicts(send(replaced, pinned, spec=reserve)) == {"replace-enabled"}
    assert verdicts(send(replaced, pinned, spec=reserve | {"appliedBy": "flux"})) == set()
    assert verdicts(send(replaced, pinned)) == set()
    assert "replace-enabled" in send(replaced, pinned, args=["check"], status=1).rules


@pytest.mark.parametrize(("version", "is_affected"), [("1.21", False), ("1.22", True), ("1.24", True), ("1.25", False)])
def test_findings_about_other_versions_go(send, version, is_affected):
    spec = {"kubernetes": version}
    assert send(*pair(), args=["check"], spec=spec, status=int(is_affected)).rules <= {"claim-ref"}
    result = send(pair()[0], spec=spec)
    assert result.rules == verdicts(result) == ({"claim-ref-kept"} if is_affected else set())
    assert volume_spec(send(*pair(), spec=spec)).get("claimRef") == (None if is_affected else ref("orders"))


@pytest.mark.parametrize("spec", [{"flux": {"ssa": "IfNotPresent"}}, {"appliedBy": "helm3"}])
def test_kept_claim_ref_is_no_warning_where_nothing_wipes_it(send, spec):
    assert verdicts(send(pair()[0], spec=spec | {"kubernetes": "1.24"})) == set()


def default_class(name, created):
    return live(storage_class(name, default=True), creationTimestamp=f"{created}-01-01T00:00:00Z")


@pytest.mark.parametrize(
    ("dump", "written", "binds"),
    [
        ([default_class("ssd", 2025), default_class("hdd", 2024)], [], True),
        ([default_class("hdd", 2025), default_class("ssd", 2024)], [], False),
        ([default_class("hdd", 2025), default_class("ssd", 2025)], [], False),
        ([default_class("ssd", 2025), default_class("tape", 2025)], [], True),
        ([default_class("hdd", 2025)], [storage_class("ssd", default=True)], True),
        ([default_class("ssd", 2025), default_class("hdd", 2024)], [storage_class("hdd", default=True)], True),
    ],
)
def test_newest_default_class_wins(send, dump, written, binds):
    items = pv("disk"), claim("orders", volumeName="disk", storageClassName=None), *written
    assert verdicts(send(*items, args=["check"], live=dump, status=int(not binds))) <= {"pair-mismatch"}


BOUND = [live(pv("disk", claimRef=ref("orders")), "Bound"), live(claim("orders", volumeName="disk"), "Bound")]
GROWING = [storage_class("ssd", allowVolumeExpansion=True), *BOUND]


@pytest.mark.parametrize("change", [{"size": "2Gi"}, {"volumeAttributesClassName": "gold"}])
def test_bound_claim_may_outgrow_its_volume(send, change):
    def run(*volumes):
        return send(*volumes, claim("orders", **change), args=["--pin=orders=disk"], live=GROWING)

    for volumes, warned in ([], False), ([pv("disk")], True), ([pv("disk", claimRef=ref("orders"))], False):
        result = run(*volumes)
        assert (claim_spec(result)["volumeName"], "pair-mismatch" in verdicts(result)) == ("disk", warned)


def test_pending_claim_takes_a_first_class(send):
    classless = claim("orders", storageClassName=None)
    context = {"args": ["--pin=orders=disk"], "live": [live(classless, "Pending")]}
    for spec, is_announced in (None, True), ({"kubernetes": "1.34"}, False):
        result = send(pv("disk"), classless, spec=spec, **context)
        assert (claim_spec(result)["storageClassName"], "class-added" in result.rules) == ("ssd", is_announced)
    assert verdicts(send(pv("disk"), classless, spec={"kubernetes": "1.24"}, status=1, **context)) == {"pair-mismatch"}


@pytest.mark.parametrize(
    ("expression", "chosen"),
    [({"key": "b", "operator": "Exists"}, "b"), ({"key": "a", "operator": "In", "values": ["y", "x", "x"]}, "a")],
)
def test_selector_of_expressions_finds_its_volume(send, expression, chosen):
    volumes = pv("a", labels={"a": "x"}), pv("b", labels={"a": "z", "b": "x"})
    selecting = claim("orders", selector={"matchExpressions": [expression]})
    assert claim_spec(send(*volumes, selecting))["volumeName"] == chosen
    rival = claim("rival", selector={"matchExpressions": [expression]})
    twin = pv("twin", labels=volumes[chosen == "b"]["metadata"]["labels"], claimRef=ref("orders"))
    assert "claimRef" in volume_spec(send(*volumes, twin, claim("orders"), rival), "twin")


def test_init_finds_the_reservation_of_its_own_namespace(claimpin):
    volumes = pv("theirs", claimRef=ref("data-db-0", namespace="other")), pv("ours", claimRef=ref("data-db-0"))
    assert "volumeName: ours}" in claimpin("init", stdin=stream(*volumes, statefulset("db"))).out
    assert "volumeName: PV}" in claimpin("init", stdin=stream(volumes[0], statefulset("db"))).out


def test_init_suggests_a_volume_for_a_claim_with_no_class(claimpin):
    render = stream(pv("disk"), pv("tiny", size="1Mi"), claim("orders", storageClassName=None))
    assert "{claim: orders, volumeName: disk}" in claimpin("init", stdin=render).out
