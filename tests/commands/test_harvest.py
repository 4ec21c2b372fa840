"""harvest, on written dumps. tests/cluster applies its output to real control planes."""

import pytest
import yaml
from support import find, run, shop, stream
from support.dumps import claim, dump, live, volume
from support.manifests import RWX, storage_class
from support.shop import claim_spec, ref, verdicts, volume_spec

PROTECTION = {shop.SSA, "kustomize.toolkit.fluxcd.io/prune", "helm.sh/resource-policy"}


@pytest.fixture
def harvest(claimpin):
    """Whatever it prints passes check, and the filter has nothing to add."""

    def gather(*items, args=(), status=0):
        result = claimpin.reported("harvest", *args, stdin=dump(*items), status=status)
        if status:
            assert result.out == ""
        else:
            claimpin("check", stdin=result.out)
            assert claimpin(stdin=result.out).out == result.out
        return result

    return gather


def pair(name, namespace="shop", source=None, **metadata):
    reference = ref(name, namespace=namespace, uid=f"uid-{name}")
    return (
        volume(name=f"pv-{name}", claimRef=reference, persistentVolumeReclaimPolicy="Delete", **(source or {})),
        claim(name=name, namespace=namespace, volumeName=f"pv-{name}", metadata=metadata),
    )


def names(result):
    return [item["metadata"]["name"] for item in result.objects]


def test_nothing_of_the_old_cluster_or_its_appliers_is_left(harvest):
    own = {"team": "shop", "on": "yes", "count": "007", "note": "two\nlines"}
    written = {
        "creationTimestamp": "2024-01-01T00:00:00Z",
        "deletionTimestamp": "2024-01-02T00:00:00Z",
        "generateName": "a-",
        "finalizers": ["kubernetes.io/pvc-protection"],
        "managedFields": [{"manager": "helm"}],
        "ownerReferences": [{"kind": "StatefulSet", "name": "db", "uid": "uid-db"}],
        "labels": {
            "app": "shop",
            "app.kubernetes.io/managed-by": "Helm",
            "helm.sh/chart": "shop-1.0.0",
            "helm.toolkit.fluxcd.io/name": "shop",
            "kustomize.toolkit.fluxcd.io/name": "apps",
            "kustomize.toolkit.fluxcd.io/namespace": "flux-system",
            "argocd.argoproj.io/instance": "shop",
        },
        "annotations": own
        | {
            "kubectl.kubernetes.io/last-applied-configuration": "{}\n",
            "meta.helm.sh/release-name": "shop",
            "helm.sh/hook-delete-policy": "hook-succeeded",
            "argocd.argoproj.io/tracking-id": "shop",
            "kustomize.toolkit.fluxcd.io/force": "enabled",
            "kustomize.toolkit.fluxcd.io/reconcile": "disabled",
            "claimpin.dev/skip": "true",
            "pv.kubernetes.io/bind-completed": "yes",
            "volume.kubernetes.io/selected-node": "node-1",
            "volume.kubernetes.io/storage-provisioner": "disk.example.com",
        },
    }
    result = harvest(live(volume(persistentVolumeReclaimPolicy="Delete"), **written), claim(metadata=written))
    assert names(result) == ["disk", "orders"]
    assert "uid" not in result.out
    assert volume_spec(result)["persistentVolumeReclaimPolicy"] == "Retain"
    for item in result.objects:
        metadata = item["metadata"]
        assert list(item) == ["apiVersion", "kind", "metadata", "spec"]
        assert set(metadata) - {"namespace"} == {"name", "labels", "annotations"}
        assert metadata["labels"] == {"app": "shop"}
        assert {key: value for key, value in metadata["annotations"].items() if key not in PROTECTION} == own


def test_what_a_driver_or_the_old_cluster_still_needs_is_kept(harvest):
    provisioned = {"pv.kubernetes.io/provisioned-by": "disk.example.com"}
    source = {"driver": "disk.example.com", "volumeHandle": "0123", "volumeAttributes": {"affinity": "true"}}
    old = claim(dataSource={"kind": "PersistentVolumeClaim", "name": "seed"})
    result = harvest(volume(annotations=provisioned, csi=source), old)
    assert provisioned.items() <= find(result.objects, "PersistentVolume", "disk")["metadata"]["annotations"].items()
    assert volume_spec(result)["csi"] == source
    assert claim_spec(result) == old["spec"]


@pytest.mark.parametrize(
    ("drift", "is_reserved"),
    [
        ({"size": "20Gi"}, False),
        ({"size": "500Mi"}, True),
        ({"storageClassName": "hdd"}, True),
        ({"modes": [RWX]}, True),
    ],
)
def test_a_pair_that_binds_only_with_its_claim_ref_keeps_it(harvest, drift, is_reserved):
    result = harvest(volume(**drift, **shop.SHARE), claim())
    assert volume_spec(result).get("claimRef") == (ref("orders") if is_reserved else None)
    assert claim_spec(result) == claim()["spec"]


def test_a_claim_without_a_class_will_not_get_the_next_clusters_default(harvest):
    assert claim_spec(harvest(volume(storageClassName=None), claim(storageClassName=None)))["storageClassName"] == ""


def test_a_selector_that_has_come_to_match_another_volume_is_dropped(harvest):
    selecting = claim(selector={"matchLabels": {"tier": "fast"}})
    other = volume(name="other", owner="b", labels={"tier": "fast"}), claim(name="b", volumeName="other")
    result = harvest(volume(persistentVolumeReclaimPolicy="Delete"), selecting, *other)
    assert verdicts(result) == set()
    assert ("selector-dropped" in result.rules, "selector" in claim_spec(result)) == (True, False)
    assert claim_spec(harvest(volume(labels={"tier": "fast"}), selecting)) == selecting["spec"]
    assert (claim_spec(result)["volumeName"], claim_spec(result, "b")["volumeName"]) == ("disk", "other")


@pytest.mark.parametrize(
    ("items", "severity"),
    [
        ([volume("Released")], "notice"),
        ([volume("Available", claimRef=None)], "notice"),
        ([volume()], "notice"),
        ([volume("Released"), claim("Pending", uid="uid-new")], "notice"),
        ([volume(), claim(metadata={"ownerReferences": [{"kind": "Pod", "name": "job"}]})], "notice"),
        ([volume("Available", claimRef=ref("orders")), claim("Lost")], "warning"),
        ([volume(), claim(uid="uid-new")], "warning"),
        ([claim()], "warning"),
    ],
)
def test_only_bound_pairs_are_kept_and_the_rest_is_named(harvest, items, severity):
    result = harvest(*items, *pair("kept"))
    assert names(result) == ["pv-kept", "kept"]
    assert [f["severity"] for f in result.report["findings"] if f["rule"] == "not-harvested"] == [severity]


def test_strict_refuses_to_leave_data_out(harvest):
    assert verdicts(harvest(claim("Lost"), *pair("kept"), args=["--strict"], status=1)) == {"not-harvested"}


def test_a_missing_kind_is_said(harvest):
    result = harvest(volume())
    assert (result.out, "kind-missing" in result.rules) == ("", True)


def test_a_failed_kubectl_is_not_an_empty_cluster(claimpin):
    assert "the dump is empty" in claimpin("harvest", status=2).err


def test_namespace_limits_it(harvest):
    items = *pair("a"), *pair("b", "lab"), claim("Lost", "c", namespace="lab")
    result = harvest(*items, args=["-n", "shop"])
    assert (names(result), verdicts(result)) == (["pv-a", "a"], set())
    assert "the closest is shop" in harvest(*items, args=["-n", "shpo"], status=1).err


def test_a_policys_settings_apply_and_its_requests_do_not(claimpin, tmp_path):
    spec = {"claimRef": "reserve", "namespace": "lab", "pins": [{"claim": "absent", "volumeName": "disk"}]}
    policy = shop.write(tmp_path / "policy.yaml", shop.policy(**spec))
    result = claimpin("harvest", "-c", policy, stdin=stream(volume(), claim()))
    assert volume_spec(result)["claimRef"] == ref("orders")


OWNED = (
    *pair("mine-0"),
    *pair("chart", labels={"app.kubernetes.io/managed-by": "Helm"}),
    *pair("data-db-0"),
    *pair("data-db-1", ownerReferences=[{"kind": "Pod", "name": "db-1"}]),
    *pair("data-cache-0", ownerReferences=[{"kind": "StatefulSet", "name": "cache"}]),
    live(shop.statefulset("db")),
)


def test_owned_claims_become_pins_and_their_volumes_stay_reserved(harvest, claimpin, tmp_path):
    pins = tmp_path / "pins.yaml"
    result = harvest(*OWNED, args=["--pins-file", pins])
    owned = ["chart", "data-db-0", "data-db-1", "data-cache-0"]
    assert names(result) == ["pv-mine-0", "mine-0", *(f"pv-{name}" for name in owned)]
    assert [pin["claim"] for pin in yaml.safe_load(pins.read_text())["spec"]["pins"]] == [f"shop/{n}" for n in owned]
    for name in owned:
        spec = volume_spec(result, f"pv-{name}")
        assert (spec["claimRef"], spec["persistentVolumeReclaimPolicy"]) == (ref(name), "Retain")

    render = stream(shop.claim("chart", namespace=None, storageClassName=None), shop.statefulset("db"))
    pinned = claimpin("-c", pins, "-n", "shop", "--strict", stdin=render)
    for name in "chart", "data-db-0":
        assert {"volumeName": f"pv-{name}", "storageClassName": "ssd"}.items() <= claim_spec(pinned, name).items()


def test_the_pins_file_replaces_only_its_own(harvest, claimpin, tmp_path):
    pins = tmp_path / "pins.yaml"
    harvest(*OWNED, args=["--pins-file", pins])
    harvest(*pair("mine"), args=["--pins-file", pins])
    assert yaml.safe_load(pins.read_text())["spec"] == {"pins": []}
    claimpin("-c", pins, stdin=stream(shop.claim("mine")))

    text = shop.write(pins, shop.policy()).read_text()
    for path in pins, tmp_path / "absent/pins.yaml", "-":
        harvest(*OWNED, args=["--pins-file", path], status=2)
    assert pins.read_text() == text


def test_a_failed_run_writes_no_pins(harvest, tmp_path):
    harvest(*OWNED, claim("Lost"), args=["--strict", "--pins-file", tmp_path / "pins.yaml"], status=1)
    assert list(tmp_path.iterdir()) == []


def test_no_pins_are_written_if_the_manifests_cannot_be(claimpin, tmp_path):
    run(
        "sh",
        "-c",
        '"$0" harvest --pins-file pins.yaml >/dev/full',
        claimpin.path,
        stdin=dump(*OWNED),
        cwd=tmp_path,
        status=2,
    )
    assert list(tmp_path.iterdir()) == []


def test_settings_that_defeat_a_restore_go(harvest):
    harmful = {
        shop.SSA: "Ignore",
        "kustomize.toolkit.fluxcd.io/prune": "enabled",
        "argocd.argoproj.io/sync-options": "Force=true",
    }
    result = harvest(volume(), claim(annotations=harmful))
    annotations = find(result.objects, "PersistentVolumeClaim", "orders")["metadata"]["annotations"]
    assert sorted(annotations.values()) == ["Merge", "disabled", "keep"]


def left_out(result):
    return [f["message"] for f in result.report["findings"] if f["rule"] == "not-harvested"]


@pytest.mark.parametrize(
    "items",
    [
        [volume(annotations={"pv.kubernetes.io/provisioned-by": "disk.example.com"})],
        [volume(), storage_class("ssd", provisioner="disk.example.com")],
    ],
)
def test_a_volume_of_a_provisioned_class_stays_reserved_through_later_runs(harvest, items):
    assert volume_spec(harvest(*items, claim()))["claimRef"] == ref("orders")


def test_a_class_without_a_provisioner_needs_no_reservation(harvest):
    assert "claimRef" not in volume_spec(harvest(volume(**shop.SHARE), claim(), storage_class("ssd")))


def test_the_volume_of_a_statefulsets_claim_stays_reserved(harvest, claimpin, tmp_path):
    """On a new cluster the set may come first, and make the claim without its pin."""
    items = (
        *pair("data-db-0", source=shop.SHARE),
        *pair("data-other-0", source=shop.SHARE),
        live(shop.statefulset("db")),
    )
    result = harvest(*items)
    assert names(result) == ["pv-data-db-0", "data-db-0", "pv-data-other-0", "data-other-0"]
    assert volume_spec(result, "pv-data-db-0").get("claimRef") == ref("data-db-0")
    assert "claimRef" not in volume_spec(result, "pv-data-other-0")
    cluster = shop.write(tmp_path / "dump.yaml", *items)
    assert verdicts(claimpin.reported("check", "--live", cluster, stdin=result.out)) == set()


def test_a_claim_that_a_controller_owns_is_left_to_it(harvest):
    owner = {"kind": "Cluster", "name": "pg"}
    result = harvest(*pair("pg-1", ownerReferences=[owner | {"controller": True}]), *pair("b", ownerReferences=[owner]))
    assert names(result) == ["pv-pg-1", "pv-b", "b"]
    assert volume_spec(result, "pv-pg-1")["claimRef"] == ref("pg-1")
    assert (left_out(result), verdicts(result)) == (["is left out: its owner Cluster pg makes it"], set())


@pytest.mark.parametrize("fields", [{}, {"namespace": None}, {"volumeName": "pv-a"}])
def test_a_claim_in_git_is_left_out_and_its_volume_stays_reserved(harvest, claimpin, tmp_path, fields):
    given = shop.write(tmp_path / "git/a.yaml", shop.claim("a", **fields), shop.claim("b", namespace="lab"))
    result = harvest(*pair("a"), *pair("b"), args=["--with", given.parent])
    assert names(result) == ["pv-a", "pv-b", "b"]
    assert left_out(result) == [f"is left out: {given} has it already"]
    together = claimpin("-n", "shop", stdin=f"{result.out}---\n{given.read_text()}")
    assert volume_spec(together, "pv-a")["claimRef"] == ref("a")


def test_a_volume_in_git_is_left_out(harvest, tmp_path):
    result = harvest(*pair("a"), args=["--with", shop.write(tmp_path / "pv.yaml", shop.pv("pv-a"))])
    assert (names(result), len(left_out(result))) == (["a"], 1)


def test_the_dump_is_not_taken_for_git(claimpin, tmp_path):
    shop.write(tmp_path / "dump.yaml", *pair("a"))
    shop.write(tmp_path / "other.yaml", shop.claim("other"))
    assert names(claimpin("harvest", "dump.yaml", "--with", ".", cwd=tmp_path)) == ["pv-a", "a"]


def test_volumes_only_reserves_every_bound_volume_and_prints_no_claim(harvest):
    ephemeral = pair("job-tmp", ownerReferences=[{"kind": "Pod", "name": "job"}])
    alone = pair("unseen")[0]
    result = harvest(*OWNED, *ephemeral, alone, volume("Released"), args=["--volumes-only"])
    claims = ["mine-0", "chart", "data-db-0", "data-db-1", "data-cache-0", "unseen"]
    assert names(result) == [f"pv-{name}" for name in claims]
    for item, name in zip(result.objects, claims, strict=True):
        assert (item["spec"]["claimRef"], item["spec"]["persistentVolumeReclaimPolicy"]) == (ref(name), "Retain")
    assert (len(left_out(result)), verdicts(result)) == (2, set())


def test_volumes_only_needs_no_claims_even_for_one_namespace(harvest):
    assert names(harvest(pair("a")[0], pair("b", "lab")[0], args=["--volumes-only", "-n", "lab"])) == ["pv-b"]


@pytest.mark.parametrize(
    ("drift", "expected"),
    [
        ({"size": "20Gi"}, set()),
        ({"storageClassName": "hdd"}, set()),
        ({"size": "500Mi"}, {"reservation-unfit"}),
        ({"modes": [RWX]}, {"reservation-unfit"}),
    ],
)
def test_a_reservation_that_would_not_bind_is_a_warning(harvest, drift, expected):
    assert verdicts(harvest(volume(**drift), claim(), args=["--volumes-only"])) == expected


@pytest.mark.parametrize(
    "args", [["--lock", "--volumes-only"], ["--volumes-only", "--pins-file=pins.yaml"], ["--lock", "--with=."]]
)
def test_forms_do_not_mix(harvest, args):
    assert harvest(volume(), claim(), args=args, status=2).rules == {"bad-usage"}
