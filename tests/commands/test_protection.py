"""Keep markers and force: protectClaims, and what each applier reads."""

import pytest
from support import find, stream
from support.dumps import live
from support.manifests import manifest
from support.shop import SSA, claim, claim_spec, deployment, pair, pv, ref, statefulset, verdicts, write

PRUNE, KEEP = "kustomize.toolkit.fluxcd.io/prune", "helm.sh/resource-policy"
FORCE, OPTIONS = "kustomize.toolkit.fluxcd.io/force", "argocd.argoproj.io/sync-options"
MARKERS = {PRUNE: "disabled", KEEP: "keep"}
ALL = {"protectClaims": "all"}
BY_FLUX = {"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}}
BY_HELM = {"meta.helm.sh/release-name": "shop"}
BY_ARGOCD = {"argocd.argoproj.io/tracking-id": "shop:/PersistentVolumeClaim:shop/orders"}


def namespace(name, **metadata):
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, **metadata}}


def annotations(result, kind, name):
    return find(result.objects, kind, name)["metadata"].get("annotations")


def labelled(item, labels):
    return item | {"metadata": item["metadata"] | {"labels": labels}}


def test_every_claim_is_marked_and_nothing_else_changes(send):
    items = claim("orders"), statefulset("db")
    result = send(*items, spec=ALL)
    assert result.objects == [claim("orders", annotations=MARKERS), items[1]]
    assert result.report["findings"] == []
    assert send(*items, namespace("shop")).report["edits"] == []


CLUSTER = manifest("postgresql.cnpg.io/v1", "Cluster", "pg", {"storage": {"size": "1Gi"}}, namespace="shop")


@pytest.mark.parametrize(
    ("items", "context"),
    [
        ([claim("orders")], {}),
        ([statefulset("db")], {}),
        ([deployment("shop", "unseen")], {}),
        ([CLUSTER], {}),
        ([], {"elsewhere": [claim("orders")]}),
        ([], {"live": [live(claim("orders"), "Bound")]}),
        ([claim("orders", namespace=None)], {"args": ["-n", "shop"]}),
    ],
    ids=["claim", "template", "mount", "operator", "with", "live", "-n"],
)
def test_namespace_that_holds_a_claim_is_marked(send, items, context):
    result = send(namespace("shop"), namespace("idle"), *items, spec=ALL, **context)
    assert (annotations(result, "Namespace", "shop"), annotations(result, "Namespace", "idle")) == (MARKERS, None)


def test_helm_release_alone_is_not_known_to_hold_one(send):
    release = manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "app", {"interval": "1h"}, namespace="shop")
    assert send(namespace("shop"), release, spec=ALL).report["edits"] == []


def test_claim_without_a_namespace_may_be_in_any(send):
    assert annotations(send(namespace("shop"), claim("a", namespace=None), spec=ALL), "Namespace", "shop") == MARKERS


def test_twins_and_conflicts_are_marked_too(send):
    items = namespace("shop"), namespace("shop"), claim("a"), claim("a"), *(claim(n, volumeName="disk") for n in "bc")
    assert [item["metadata"].get("annotations") for item in send(*items, spec=ALL).objects] == [MARKERS] * 6


def test_dropped_claim_is_not_kept(send):
    move = {"workload": "Deployment/shop", "volume": "data", "claim": "mine", "chartClaim": "drop"}
    result = send(claim("orders"), deployment("shop", "orders"), spec=ALL | {"existingClaims": [move]})
    assert [item["kind"] for item in result.objects] == ["Deployment"]


def test_fix_and_diff_mark_a_namespace_that_kustomize_renames(claimpin, tmp_path):
    write(tmp_path / "namespace.yaml", namespace("placeholder"))
    write(tmp_path / "claim.yaml", claim("orders", namespace=None))
    write(tmp_path / "kustomization.yaml", {"namespace": "shop", "resources": ["namespace.yaml", "claim.yaml"]})
    args = tmp_path, "--set", "protectClaims=all"
    assert claimpin("check", *args, status=1).out.count("[unprotected]") == 2
    assert claimpin("diff", *args, status=1).out.count(f"{PRUNE}: disabled") == 2
    claimpin("fix", *args)
    assert claimpin("check", *args).out == ""


def test_flux_patches_mark_the_claim_and_its_namespace(claimpin):
    patches = claimpin("flux", "--set", "protectClaims=all", stdin=stream(namespace("shop"), claim("orders"))).out
    assert (patches.count(f"{KEEP}: keep"), patches.count("kind: Namespace")) == (2, 1)


@pytest.mark.parametrize(
    ("marks", "spec", "status"),
    [
        (MARKERS, {}, 0),
        ({KEEP: "keep"}, {}, 1),
        ({KEEP: "keep"}, {"protect": ["helm"]}, 0),
        ({KEEP: "keep"}, {"appliedBy": "helm"}, 0),
        (MARKERS, {"appliedBy": "argocd"}, 1),
        ({OPTIONS: "Prune=false"}, {"protect": ["argocd"]}, 1),
        ({OPTIONS: "Prune=false,Delete=false"}, {"protect": ["argocd"]}, 0),
        (None, {"appliedBy": "kubectl"}, 0),
    ],
)
def test_check_reports_what_is_unprotected(send, marks, spec, status):
    result = send(claim("orders", annotations=marks), args=["check"], spec=ALL | spec, status=status)
    assert result.rules == ({"unprotected"} if status else set())


@pytest.mark.parametrize("marks", [{PRUNE: "enabled"}, {"claimpin.dev/skip": "true"}])
def test_filter_reports_what_it_could_not_protect(send, marks):
    assert verdicts(send(claim("orders", annotations=marks), spec=ALL)) == {"unprotected"}


def test_init_offers_it(claimpin):
    assert "  # protectClaims: all  # or paired, the default." in claimpin("init", stdin=stream(claim("a"))).out


@pytest.mark.parametrize(
    ("marks", "metadata", "spec", "missing"),
    [
        ({KEEP: "keep"}, BY_FLUX, {}, PRUNE),
        ({PRUNE: "disabled"}, BY_FLUX, {}, None),
        ({PRUNE: "disabled"} | BY_HELM, {}, {}, KEEP),
        ({KEEP: "keep"} | BY_HELM, {}, {}, None),
        ({KEEP: "keep"} | BY_HELM, BY_FLUX, {}, PRUNE),
        (MARKERS | BY_ARGOCD, {}, {}, "Prune=false"),
        ({OPTIONS: "Prune=false"} | BY_ARGOCD, {}, {}, None),
        ({KEEP: "keep"}, {}, {"appliedBy": "flux"}, PRUNE),
        ({KEEP: "keep"}, {}, {"protect": ["argocd"]}, "Prune=false"),
        ({PRUNE: "disabled"}, {}, {"protect": ["flux"]}, None),
        (None, {}, {"appliedBy": "kubectl"}, None),
    ],
)
def test_drop_trusts_the_marker_of_the_applier(send, marks, metadata, spec, missing):
    move = {"workload": "Deployment/shop", "volume": "data", "claim": "mine", "chartClaim": "drop"}
    result = send(
        claim("orders"),
        claim("mine"),
        deployment("shop", "orders"),
        spec=spec | {"existingClaims": [move]},
        live=[live(claim("orders", annotations=marks), "Bound", **metadata)],
        status=1 if missing else 0,
    )
    said = [finding["message"] for finding in result.report["findings"] if finding["rule"] == "would-delete-claim"]
    assert [missing in message for message in said] == ([True] if missing else [])


@pytest.mark.parametrize(
    "forced",
    [
        claim("orders", annotations={FORCE: "Enabled"}),
        labelled(claim("orders"), {FORCE: "enabled"}),
        claim("orders", annotations={OPTIONS: "Replace=true, Force=true"}),
    ],
    ids=["annotation", "label", "argocd"],
)
def test_claim_under_force_is_not_edited(send, forced):
    result = send(pair()[0], forced)
    assert ("volumeName" in claim_spec(result), verdicts(result)) == (False, {"force-enabled"})
    assert claim_spec(send(pair()[0], forced, spec={"appliedBy": "helm"}))["volumeName"] == "disk"


def test_force_on_the_live_claim_counts(send):
    forced = live(claim("orders", annotations={FORCE: "enabled"}), "Pending")
    for args, status in ([], 0), (["check"], 1):
        assert verdicts(send(claim("orders"), live=[forced], args=args, status=status)) == {"force-enabled"}


def test_force_of_a_flux_kustomization_counts(claimpin, tmp_path):
    path = write(tmp_path / "app/storage.yaml", *pair())
    spec = {"path": "./app", "force": True, "prune": True}
    write(tmp_path / "apps.yaml", manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "apps", spec))
    result = claimpin.reported("fix", tmp_path)
    assert (verdicts(result), "volumeName" in path.read_text()) == ({"force-enabled"}, False)
    assert "spec.force" in result.report["findings"][0]["message"]


def test_no_unpinned_claim_is_added_under_force(send):
    database = statefulset("db")
    database["spec"]["volumeClaimTemplates"][0]["metadata"]["annotations"] = {FORCE: "enabled"}
    assert verdicts(send(pv("disk"), database, args=["--pin=data-db-0=disk"], status=1)) == {"force-enabled"}


def existing(reclaim="Delete", **metadata):
    volume = pv("disk", claimRef=ref("orders"), persistentVolumeReclaimPolicy=reclaim)
    return [live(item, "Bound", **metadata) for item in (volume, claim("orders", volumeName="disk"))]


@pytest.mark.parametrize("flux", [{"ssa": "IfNotPresent"}, {"reconcile": "disabled"}])
def test_protection_that_flux_will_not_apply(send, flux):
    items = pv("disk", persistentVolumeReclaimPolicy="Delete"), claim("orders", volumeName="disk")
    result = send(*items, spec={"flux": flux}, live=existing())
    said = [(f["rule"], f["message"].split(" will")[0]) for f in result.report["findings"]]
    assert said == [("never-updated", "prune: disabled"), ("never-updated", "Retain and prune: disabled")]
    assert verdicts(send(*result.objects, args=["check"], live=existing(), status=1)) == {"never-updated"}
    for dump in [], existing("Retain", annotations=MARKERS), existing(annotations=BY_HELM):
        assert "never-updated" not in send(*items, spec={"flux": flux}, live=dump).rules
    blind = send(*items, spec={"flux": flux})
    assert ("never-updated" in blind.rules, verdicts(blind)) == (True, set())


def test_marker_on_the_object_itself_stops_updates_too(send):
    items = pv("disk"), claim("orders", volumeName="disk", annotations={SSA: "IfNotPresent"})
    assert verdicts(send(*items, live=existing("Retain"))) == {"never-updated"}
