"""One judgement of what deletes a claim: audit and plan agree, and each edge of the graph carries a deletion."""

import json
import random

import pytest
from support import dumps, stream
from support.audit import ARGOCD_KEEP, FLUX_KEEP, HELM_KEEP, SYNC_OPTIONS, argocd_controller, namespace, retention
from support.audit import run_audit as audit
from support.manifests import manifest, storage_class
from support.shop import claim, pv, ref, statefulset
from support.upgrades import OTHER

MARKERS = [{}, {}, HELM_KEEP, FLUX_KEEP, ARGOCD_KEEP, {SYNC_OPTIONS: "Prune=false"}, {SYNC_OPTIONS: "Delete=false"}]


@pytest.fixture
def plan(claimpin, tmp_path):
    def plan(old, new, *args, by="flux", live=None, elsewhere=None):
        for option, items in (("from", old), ("live", live), ("with", elsewhere)):
            if items is not None:
                path = tmp_path / f"{option}.yaml"
                path.write_text(dumps.dump(*items) if option == "live" else plain(items))
                args += (f"--{option}", path)
        result = claimpin.reported("plan", "--by", by, *args, stdin=plain(new), status=None)
        assert result.status in (0, 1), result.err
        changes = [c for c in result.report["changes"] if c["object"]["kind"] == "PersistentVolumeClaim"]
        result.data = {f"{c['object']['namespace']}/{c['object']['name']}": c["data"] for c in changes}
        result.said = " ".join(finding["message"] for finding in result.report["findings"])
        return result

    return plan


def plain(items):
    return stream(*json.loads(json.dumps(items)))


def random_app(rng, name):
    """What holds one claim, what stands beside it, and what a dump has of both."""
    marker = rng.choice(MARKERS)
    maker = rng.choice(["claim", "claim", "set", "operator"])
    claim_name = {"claim": "data", "set": "data-db-0", "operator": "db-1"}[maker]
    tie = rng.choice(["none", "claimRef", "fit", "live"] + ["volumeName", "selector"] * (maker == "claim"))
    wishes = {"volumeName": {"volumeName": name}, "selector": {"selector": {"matchLabels": {"for": name}}}}.get(tie, {})
    if maker == "claim":
        holder = claim("data", namespace=name, storageClassName=name, **wishes)
    elif maker == "set":
        policy = retention(whenDeleted=rng.choice(["Retain", "Delete"]))
        holder = statefulset("db", namespace=name, storage_class=name, **policy)
    else:
        spec = {"instances": 1, "storage": {"size": "1Gi", "storageClass": name}}
        holder = manifest("postgresql.cnpg.io/v1", "Cluster", "db", spec, namespace=name)
    holder["metadata"]["annotations"] = marker
    beside, live = [], []
    if rng.random() < 0.7:
        reclaim = rng.choice(["Retain", "Delete"])
        beside.append(storage_class(name, provisioner="disk.example.com", reclaimPolicy=reclaim))
    volume = {"persistentVolumeReclaimPolicy": rng.choice(["Retain", "Delete"])}
    if tie == "live":
        metadata = {"namespace": name, "annotations": marker if maker == "claim" else {}}
        live = [dumps.claim(name=claim_name, metadata=metadata, volumeName=name), dumps.volume(name=name, **volume)]
    elif tie != "none":
        reserved = {"claimRef": {"namespace": name, "name": claim_name}} if tie == "claimRef" else {}
        beside.append(pv(name, storageClassName=name, labels={"for": name}, **volume, **reserved))
    return holder, beside, live


@pytest.mark.parametrize("by", ["helm", "helm3", "flux", "argocd", "kubectl"])
@pytest.mark.parametrize("is_dumped", [False, True])
def test_audit_and_plan_agree_on_a_prune(claimpin, tmp_path, plan, by, is_dumped):
    rng = random.Random(f"{by} {is_dumped}")
    apps = [random_app(rng, f"app{n}") for n in range(400)]
    apps = [app for app in apps if bool(app[2]) == is_dumped]
    holders = [app[0] for app in apps]
    beside = [item for app in apps for item in app[1]]
    live = [item for app in apps for item in app[2]] if is_dumped else None
    rows = audit(claimpin, tmp_path, *holders, by=by, elsewhere=beside, live=live).report["claims"]
    audited = {f"{row['namespace']}/{row['name']}": row["prune"] for row in rows}
    planned = plan(holders, [OTHER], by=by, elsewhere=beside, live=live).data
    assert len(audited) == len(apps)
    assert {name: planned.get(name, "kept") for name in audited} == audited
    assert set(audited.values()) == ({"kept"} if by == "kubectl" else {"kept", "released", "lost"})


def test_a_reserved_volume_beats_a_class_that_retains(plan):
    retaining = storage_class("ssd", provisioner="disk.example.com", reclaimPolicy="Retain")
    volume = pv("disk", claimRef=ref("orders"), persistentVolumeReclaimPolicy="Delete")
    assert plan([claim("orders")], [OTHER], elsewhere=[retaining, volume]).data == {"shop/orders": "lost"}
    by_class = plan([claim("orders")], [OTHER], elsewhere=[retaining])
    assert (by_class.data, "when the volume was made" in by_class.said) == ({"shop/orders": "released"}, True)


@pytest.mark.parametrize(
    ("by", "annotations", "data"),
    [
        ("flux", None, "released"),
        ("helm", None, "released"),
        ("argocd", None, "lost"),
        ("argocd", {SYNC_OPTIONS: "PruneLast=true"}, "released"),
    ],
)
def test_retain_counts_only_if_it_arrives_before_the_prune(plan, by, annotations, data):
    old = [
        pv("disk", persistentVolumeReclaimPolicy="Delete"),
        claim("orders", annotations=annotations, volumeName="disk"),
    ]
    assert plan(old, [pv("disk", persistentVolumeReclaimPolicy="Retain")], by=by).data == {"shop/orders": data}


def test_a_namespace_takes_claims_that_name_no_namespace(plan):
    bare = claim("orders", namespace=None)
    assert plan([namespace(), bare], [bare]).data == {"/orders": "lost"}
    assert plan([namespace(), bare], [bare], "-n", "other").status == 0


def test_a_definition_takes_its_resources(plan):
    spec = {"group": "postgresql.cnpg.io", "names": {"kind": "Cluster"}}
    definition = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "clusters.postgresql.cnpg.io", spec)
    database = manifest("postgresql.cnpg.io/v1", "Cluster", "pg", {"storage": {"size": "1Gi"}}, namespace="shop")
    result = plan([definition], [OTHER], elsewhere=[database])
    assert (result.data, "clusters.postgresql.cnpg.io" in result.said) == ({"shop/pg-1": "lost"}, True)
    definition["metadata"]["annotations"] = FLUX_KEEP
    assert plan([definition], [OTHER], elsewhere=[database]).status == 0


@pytest.mark.parametrize(("hook", "data"), [("test", {"shop/orders": "lost"}), ("crd-install", {})])
def test_argo_cd_prunes_what_becomes_a_hook_that_it_does_not_run(plan, hook, data):
    assert plan([claim("orders")], [claim("orders", annotations={"helm.sh/hook": hook})], by="argocd").data == data


@pytest.mark.parametrize(
    ("version", "status", "data"), [("v2.14.0", 1, "lost"), ("v3.0.0", 0, "kept"), (None, 1, "kept")]
)
def test_tracking_by_label_prunes_a_removed_sets_claims(plan, version, status, data):
    database = statefulset("db")
    database["spec"]["selector"] = {"matchLabels": {"app.kubernetes.io/instance": "db"}}
    result = plan([database], [OTHER], by="argocd", elsewhere=[argocd_controller(version)] if version else None)
    assert (result.status, result.data) == (status, {"shop/data-db-0": data})


@pytest.mark.parametrize(("args", "data"), [([], "kept"), (["--force"], "lost")])
def test_a_label_that_is_not_valid_is_rejected(plan, args, data):
    labelled = claim("orders")
    labelled["metadata"]["labels"] = {"version": "1.0+build"}
    result = plan([claim("orders")], [labelled], *args)
    assert (result.status, result.data, "1.0+build" in result.said) == (1, {"shop/orders": data}, True)


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"parameters": {"pool": "other"}}, 1),
        ({"reclaimPolicy": "Retain"}, 1),
        ({"volumeBindingMode": "WaitForFirstConsumer"}, 1),
        ({"provisioner": "other.example.com"}, 1),
        ({"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate", "allowVolumeExpansion": True}, 0),
    ],
)
def test_a_class_has_fields_that_cannot_change(plan, fields, status):
    old = storage_class("ssd", provisioner="disk.example.com")
    result = plan([old], [old | fields])
    assert (result.status, result.rules) == (status, {"field-immutable"} if status else set())


def test_force_makes_a_class_anew_and_leaves_its_volumes(plan):
    old = storage_class("ssd", provisioner="disk.example.com")
    assert plan([old], [old | {"parameters": {"pool": "other"}}], "--force", by="flux").status == 0


def test_a_marker_that_flux_will_not_apply_is_a_warning(plan):
    once = {"kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent"}
    assert plan([claim("orders", annotations=once)], [claim("orders", annotations=once | FLUX_KEEP)]).rules == {
        "never-updated"
    }
    assert plan([claim("orders")], [claim("orders", annotations=FLUX_KEEP)]).rules == set()


def test_helms_uninstall_does_not_look_into_a_list(claimpin):
    listed = {"apiVersion": "v1", "kind": "List", "items": [claim("orders", annotations=HELM_KEEP)]}
    (row,) = claimpin.reported("audit", "--by=helm", stdin=stream(listed), status=1).report["claims"]
    assert (row["prune"], row["uninstall"]) == ("kept", "lost")


class TestSourcesThatDisagree:
    @staticmethod
    def released(name, release="shop", **annotations):
        marks = {"meta.helm.sh/release-name": release, "meta.helm.sh/release-namespace": "shop"}
        return dumps.claim(name=name, metadata={"annotations": marks | annotations}, volumeName=name)

    def test_a_lock_that_is_older_than_a_claim(self, plan, claimpin, tmp_path):
        (tmp_path / "lock").write_text(claimpin("harvest", "--lock", stdin=dumps.dump(self.released("early"))).out)
        result = plan([claim("early"), claim("later")], [claim("early")], "--live", tmp_path / "lock")
        assert (result.data, "the lock lacks it" in result.said) == ({"shop/later": "lost"}, True)

    def test_an_old_side_that_is_a_failed_revision(self, plan):
        live = [self.released("orders"), self.released("first"), self.released("theirs", "other")]
        live.append(self.released("left", **HELM_KEEP))
        result = plan([claim("orders")], [claim("orders")], by="helm", live=live)
        assert (result.data, "failed revision" in result.said) == ({"shop/first": "lost"}, True)

    def test_the_dumps_marks_name_the_owner(self, plan):
        live = [self.released("orders"), self.released("gone"), self.released("theirs", "other")]
        assert plan(None, [claim("orders")], by="helm", live=live).data == {"shop/gone": "lost"}


@pytest.mark.parametrize("marks", [{"claimpin.dev/expendable": "true"}, {}])
def test_an_expendable_claim_fails_nothing(plan, claimpin, tmp_path, marks):
    cache = claim("cache", annotations=marks)
    result = audit(claimpin, tmp_path, cache)
    assert (result.status, result.column("expendable")) == (int(not marks), {"cache": bool(marks)})
    assert plan([cache], [OTHER]).status == int(not marks)
