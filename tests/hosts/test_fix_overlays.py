"""fix edits a base, and kustomize then applies each overlay's patches to the result."""

import json

import pytest
from support import find, objects
from support.hosts import kustomize, write
from support.manifests import claim, claim_ref, deployment, pv
from support.shop import SHARE

CLAIM, VOLUME = "PersistentVolumeClaim", "PersistentVolume"
ROLLING = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1}}


def merge(kind, name, **fields):
    version = "apps/v1" if kind == "Deployment" else "v1"
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name}} | fields


def inline(patch, **target):
    return {"patch": json.dumps(patch)} | ({"target": target} if target else {})


def replace(path, value):
    return [{"op": "replace", "path": path, "value": value}]


def deletion(kind, name):
    return inline(merge(kind, name) | {"$patch": "delete"})


OTHER_CLASS = merge(CLAIM, "data", spec={"storageClassName": "fast"})
UNTYING = {
    "inline": {"patches": [inline(OTHER_CLASS)]},
    "file": {"patches": [{"path": "patch.yaml"}]},
    "old file": {"patchesStrategicMerge": ["patch.yaml"]},
    "old inline": {"patchesStrategicMerge": [json.dumps(OTHER_CLASS)]},
    "component": {"components": ["../component"]},
    "any claim": {"patches": [inline(replace("/spec/storageClassName", "fast"), kind=CLAIM)]},
    "pattern": {"patches": [inline(replace("/spec/storageClassName", "fast"), name="da.*")]},
    "volume's class": {"patches": [inline(merge(VOLUME, "disk", spec={"storageClassName": "fast"}))]},
    "merged claimRef": {"patches": [inline(merge(VOLUME, "disk", spec={"claimRef": {"namespace": "test"}}))]},
    "replaced claimRef": {"patches": [inline(replace("/spec/claimRef/name", "other"), kind=VOLUME, name="disk")]},
    "volumeName": {"patches": [inline(merge(CLAIM, "data", spec={"volumeName": "other"}))]},
    "deleted volume": {"patches": [deletion(VOLUME, "disk")]},
}
HARMLESS = {
    "size": [inline(merge(CLAIM, "data", spec={"resources": {"requests": {"storage": "1Mi"}}}))],
    "same class": [inline(merge(CLAIM, "data", spec={"storageClassName": "nfs"}))],
    "same volume": [inline(merge(CLAIM, "data", spec={"volumeName": "disk"}))],
    "another claim": [inline(replace("/spec/storageClassName", "fast"), kind=CLAIM, name="data-2")],
    "test only": [inline([{"op": "test", "path": "/spec/storageClassName", "value": "nfs"}], kind=VOLUME)],
    "replicas": [inline(merge("Deployment", "app", spec={"replicas": 0}))],
    "all deleted": [deletion(VOLUME, "disk"), deletion(CLAIM, "data"), deletion("Deployment", "app")],
}


@pytest.fixture
def repository(tmp_path):
    volume = pv("disk", storageClassName="nfs", claimRef=claim_ref("data"), **SHARE)
    app = deployment("app", "data", strategy=ROLLING)
    write(tmp_path / "base/all.yaml", volume, claim("data", storageClassName="nfs"), app)
    write(tmp_path / "base/kustomization.yaml", {"resources": ["all.yaml"], "namespace": "default"})
    return tmp_path


def overlay(repository, base="../base", **fields):
    return write(repository / "overlay/kustomization.yaml", {"resources": [base]} | fields).parent


def specs(folder, *kinds):
    return [item["spec"] for item in objects(kustomize(folder).out) if item["kind"] in kinds]


@pytest.mark.parametrize("case", UNTYING)
def test_a_pair_that_a_patch_unties_builds_as_before(claimpin, repository, case):
    folder = overlay(repository, **UNTYING[case])
    if "file" in case:
        write(folder / "patch.yaml", OTHER_CLASS)
    component = {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"}
    write(repository / "component/kustomization.yaml", component | UNTYING["inline"])
    before = specs(folder, CLAIM, VOLUME)
    assert "built-apart" in claimpin.reported("fix", repository).rules
    assert specs(folder, CLAIM, VOLUME) == before


def test_a_patch_may_know_the_claim_by_its_prefixed_name(claimpin, repository):
    write(repository / "middle/kustomization.yaml", {"resources": ["../base"], "namePrefix": "p-"})
    folder = overlay(repository, "../middle", patches=[inline(OTHER_CLASS | {"metadata": {"name": "p-data"}})])
    before = specs(folder, CLAIM)
    assert before[0]["storageClassName"] == "fast"
    assert "built-apart" in claimpin.reported("fix", repository).rules
    assert specs(folder, CLAIM) == before


@pytest.mark.parametrize("case", HARMLESS)
def test_other_patches_do_not_hold_up_the_edits(claimpin, repository, case):
    folder = overlay(repository, patches=HARMLESS[case])
    claimpin("fix", repository, "--strict")
    kustomize(folder)
    base = objects((repository / "base/all.yaml").read_text())
    assert find(base, CLAIM, "data")["spec"]["volumeName"] == "disk"
    assert "claimRef" not in find(base, VOLUME, "disk")["spec"]
    assert find(base, "Deployment", "app")["spec"]["strategy"] == {"type": "Recreate"}


def test_a_claim_ref_that_a_patch_completes_stays(claimpin, repository):
    write(repository / "base/all.yaml", pv("disk", claimRef={"namespace": "default"}))
    folder = overlay(repository, patches=[inline(merge(VOLUME, "disk", spec={"claimRef": {"name": "data"}}))])
    claimpin("fix", repository)
    assert specs(folder, VOLUME)[0]["claimRef"] == claim_ref("data")


def test_a_pin_that_a_patch_would_undo_is_an_error(claimpin, repository):
    overlay(repository, **UNTYING["volumeName"])
    assert "built-apart" in claimpin.reported("fix", repository, "--pin=data=disk", status=1).rules


@pytest.mark.parametrize(
    "patch",
    [
        inline(merge("Deployment", "app", spec={"strategy": {"rollingUpdate": {"maxSurge": 0}}})),
        inline(replace("/spec/strategy/rollingUpdate/maxSurge", 0), kind="Deployment"),
    ],
    ids=["merge", "json"],
)
def test_a_patched_rolling_update_stays_valid(claimpin, repository, patch):
    folder = overlay(repository, patches=[patch])
    assert "built-apart" in claimpin.reported("fix", repository).rules
    assert specs(folder, "Deployment")[0]["strategy"] == ROLLING | {"rollingUpdate": {"maxSurge": 0}}
