"""--carry-over. tests/cluster sends its results to the API server."""

import json

import pytest
from support import dumps, find, objects, stream
from support.oracle import confirm
from support.shop import claim, policy, pv, ref, statefulset, verdicts, write
from support.upgrades import (
    CARRIED,
    DB,
    KEEP,
    OTHER,
    app,
    edited,
    mounting,
    namespace,
    relabelled,
    rollout,
    service,
    with_templates,
)

CLAIM = "PersistentVolumeClaim"
each_upgrade = pytest.mark.parametrize(("old", "new"), CARRIED.values(), ids=CARRIED)


@pytest.fixture
def carry(claimpin, tmp_path):
    def carry(old, new, *args, status=0, **spec):
        config = write(tmp_path / "policy.yaml", policy(carryOver=True, appliedBy="helm", **spec))
        text = new if isinstance(new, str) else stream(*new)
        old = write(tmp_path / "old.yaml", *old)
        return claimpin.reported("-c", config, "--from", old, *args, stdin=text, status=status)

    return carry


def mounts(workload):
    volumes = workload["spec"]["template"]["spec"].get("volumes", [])
    return {each["name"]: each.get("persistentVolumeClaim", {}).get("claimName") for each in volumes}


@each_upgrade
def test_the_result_applies_and_loses_nothing(claimpin, carry, build, tmp_path, old, new):
    result = carry(old, new)
    assert result.rules & {"field-kept", "claim-kept"}
    assert "carry-over" in {edit["rule"] for edit in result.report["edits"]}
    confirm(build, stream(*new).encode(), result.stdout, result.report)
    assert not verdicts(claimpin.reported("plan", "--by=helm", "--from", tmp_path / "old.yaml", stdin=result.out))
    assert carry(old, result.out).out == result.out


@each_upgrade
def test_a_carried_value_stays_carried(claimpin, carry, tmp_path, old, new):
    first = carry(old, new).objects
    second = carry(first, new)
    planned = claimpin.reported("plan", "--by=helm", "--from", tmp_path / "old.yaml", stdin=second.out)
    assert planned.report["changes"] == []


@each_upgrade
def test_a_resource_list_gives_the_same_objects(carry, old, new):
    wrapped = json.dumps({"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": new}, indent=2)
    assert carry(old, wrapped).objects == carry(old, new).objects


def test_every_other_byte_stays(carry):
    text = "# the store\n" + stream(claim("store"), app("store")).replace("name: store", "name: 'store'  # renamed")
    out = carry([claim("orders"), app()], text, protect=[]).out
    marker = "  annotations:\n    helm.sh/resource-policy: keep\n"
    assert out.replace(marker, "") == text.replace("'store'", "'orders'").replace(
        "claimName: store", "claimName: orders"
    )
    assert marker in out


def test_an_accepted_change_stays_as_written(carry):
    new = stream(claim("orders", "5Gi"), app(image="app:2"))
    result = carry([claim("orders"), app()], new)
    assert (result.out, result.rules) == (new, {"change-unverified"})


@pytest.mark.parametrize(("name", "severity"), [("template-label", "notice"), ("template-size", "warning")])
def test_only_what_will_be_missed_is_a_warning(carry, name, severity):
    assert {f["severity"] for f in carry(*CARRIED[name]).report["findings"] if f["rule"] == "field-kept"} == {severity}


def test_a_set_mounts_the_old_claim(carry):
    result = carry(*CARRIED["becomes-a-set"]).objects
    assert mounts(find(result, "StatefulSet", "web")) == {"data": "orders"}
    assert "volumeClaimTemplates" not in find(result, "StatefulSet", "web")["spec"]
    assert KEEP.items() <= find(result, CLAIM, "orders")["metadata"]["annotations"].items()


def test_an_added_template_becomes_the_claim_that_it_would_make(carry):
    result = carry(*CARRIED["template-added"]).objects
    assert mounts(find(result, "StatefulSet", "db")) == {"wal": "wal-db-0"}
    assert find(result, CLAIM, "wal-db-0")["spec"]["storageClassName"] == "ssd"


def test_a_pin_finds_the_claim_by_its_kept_name(claimpin, carry):
    pins = [{"claim": "orders", "volumeName": "disk"}]
    old = claimpin("--pin=orders=disk", stdin=stream(pv("disk"), claim("orders"), app())).objects
    result = carry(old, [pv("disk"), claim("store"), app("store")], pins=pins)
    assert result.objects == old
    assert "field-kept" not in result.rules


def test_what_the_policy_did_last_time_is_no_change(claimpin, carry):
    new = [claim("mine"), DB]
    moves = [{"workload": "StatefulSet/db", "volume": "data", "claim": "mine"}]
    old = claimpin("--existing-claim=StatefulSet/db/data=mine", stdin=stream(*new)).objects
    result = carry(old, new, existingClaims=moves)
    assert result.objects == old
    assert not result.rules & {"field-kept", "claim-kept"}


TWO = [claim("x"), claim("y"), mounting(app(), ("p", "/p", "x"), ("q", "/q", "y"))]
OTHER_TWO = [claim("m"), claim("n"), mounting(app(), ("r", "/r", "m"), ("s", "/s", "n"))]
DELETING = edited(statefulset("db", 2), "spec persistentVolumeClaimRetentionPolicy", {"whenScaled": "Delete"})
WORKER = app(name="worker")
ELSEWHERE = mounting(app(), ("files", "/files", "store"))
SAME_PATH = edited(
    OTHER_TWO[-1],
    "spec template spec containers",
    [{"name": name, "volumeMounts": [{"name": name, "mountPath": "/data"}]} for name in "rs"],
)
SKIPPED = claim("store", annotations={"claimpin.dev/skip": "true"})


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        (TWO, OTHER_TWO, "{from: x, to: m} or {from: x, to: n}"),
        ([statefulset("db", 3)], [statefulset("primary", 3)], "the empty shop/data-primary-2"),
        ([claim("orders"), app()], [statefulset("web", 2)], "the empty shop/data-web-0"),
        ([claim("orders"), app()], [mounting(app(), ("data", "/data", None))], "emptyDir"),
        ([claim("orders"), app()], [claim("orders"), mounting(app(), ("data", "/data", "orders", "v2"))], "subPath"),
        (
            [claim("orders"), app()],
            [claim("store"), app("store"), rollout("store", "canary")],
            "does not edit mounts it",
        ),
        ([claim("orders"), app()], [SKIPPED, app("store")], "claimpin.dev/skip"),
        ([statefulset("db", 2)], [with_templates(statefulset("db", 2), data="/data", wal="/wal")], "still be rejected"),
        ([DB], [relabelled(DB, app="new"), service(app="new")], "Service/web would no longer find"),
        ([claim("orders"), rollout("orders")], [claim("store"), rollout("store")], "mounts store instead"),
        ([claim("orders"), app()], [claim("store"), rollout("store")], "no certain successor"),
        ([DELETING], [edited(DELETING, "spec replicas", 1)], "whenScaled to Retain"),
        ([namespace(), claim("orders")], [claim("orders")], "Keep the Namespace"),
        ([DB], [with_templates(DB, store="/srv")], "{from: data-db-0, to: store-db-0}"),
        (
            [statefulset("db", 2)],
            [with_templates(statefulset("db", 2), store="/srv")],
            "moves: {from: data-db-1, to: store-db-1}.",
        ),
        ([claim("orders"), app(), WORKER], [claim("store"), ELSEWHERE, WORKER], "{from: orders, to: store}"),
        (
            [claim("orders"), app(), WORKER],
            [claim("store"), ELSEWHERE, edited(ELSEWHERE, "metadata name", "worker")],
            "{from: orders, to: store}",
        ),
        (
            [claim("orders"), app(image="ghcr.io/shop/server")],
            [claim("store"), app("store", "wiki", "ghcr.io/wiki/server")],
            "{from: orders, to: store}",
        ),
        ([claim("orders"), app()], [claim("m"), claim("n"), SAME_PATH], "to: m} or {from: orders, to: n}"),
        ([pv("disk", claimRef=ref("orders")), claim("orders")], [pv("disk", claimRef=ref("x"))], "goes Lost"),
    ],
)
def test_what_cannot_be_carried_writes_nothing(carry, old, new, says):
    result = carry(old, new, status=1)
    errors = [f for f in result.report["findings"] if f["severity"] == "error"]
    assert {error["rule"] for error in errors} == {"cannot-carry"}
    assert says in " ".join(error["message"] + error["remedy"] for error in errors)
    assert not result.out


def test_a_claim_s_selector_is_kept_with_a_notice(carry):
    assert not verdicts(carry(*CARRIED["claim-selector"]))


def test_an_unrelated_application_is_no_successor(carry):
    result = carry([claim("orders"), app()], [claim("pages"), app("pages", "wiki", "wiki")])
    assert find(result.objects, CLAIM, "orders")
    assert mounts(find(result.objects, "Deployment", "wiki")) == {"data": "pages"}
    assert verdicts(result) == {"change-unverified"}


def test_moves_name_the_successors(carry):
    moves = [{"from": "x", "to": "n"}, {"from": "shop/y", "to": "m"}]
    result = carry(TWO, OTHER_TWO, moves=moves)
    assert mounts(find(result.objects, "Deployment", "web")) == {"r": "y", "s": "x"}
    assert carry(result.objects, OTHER_TWO, moves=moves).objects == result.objects


def test_moves_beat_the_paths(carry):
    swapped = [claim("m"), claim("n"), mounting(app(), ("p", "/p", "m"), ("q", "/q", "n"))]
    result = carry(TWO, swapped, moves=[{"from": "x", "to": "n"}, {"from": "y", "to": "m"}])
    assert mounts(find(result.objects, "Deployment", "web")) == {"p": "y", "q": "x"}


@pytest.mark.parametrize(
    ("old", "new", "moves"),
    [
        ([claim("x"), app("x")], [statefulset("other", 2)], {"x": "data-other-0"}),
        (TWO, [claim("store"), ELSEWHERE], {"x": "store", "y": "store"}),
        (
            [claim("orders"), app(), WORKER],
            [claim("orders"), claim("store"), app("store"), WORKER],
            {"orders": "store"},
        ),
    ],
    ids=["several-pods", "merged", "split"],
)
def test_a_move_that_cannot_be_made_is_an_error(carry, old, new, moves):
    result = carry(old, new, moves=[{"from": a, "to": b} for a, b in moves.items()], status=1)
    assert "cannot-carry" in result.rules


def test_a_mistyped_move_is_an_error(carry):
    result = carry(
        [claim("orders"), app()], [claim("store"), app("store")], moves=[{"from": "orders", "to": "stor"}], status=1
    )
    assert "the closest is store" in result.err
    assert "unmatched" in result.rules


def test_a_discarded_claim_goes(carry):
    new = stream(claim("store"), app("store"))
    assert carry([claim("orders"), app()], new, "--discard=orders").out == new


def test_a_dump_alone_brings_back_what_the_release_owns(claimpin, tmp_path):
    notes = {"meta.helm.sh/release-name": "shop", "pv.kubernetes.io/bind-completed": "yes"}
    (tmp_path / "live.json").write_text(dumps.dump(dumps.claim(metadata={"annotations": notes}), dumps.volume()))
    args = ["--carry-over", "--by=helm", "--live=live.json", "--owner=shop"]
    kept = find(claimpin(*args, stdin=stream(OTHER), cwd=tmp_path).objects, CLAIM, "orders")
    assert kept["spec"] == dumps.claim()["spec"]
    assert set(kept) == {"apiVersion", "kind", "metadata", "spec"}
    assert set(kept["metadata"]) == {"name", "namespace", "annotations"}
    assert not notes.keys() & kept["metadata"]["annotations"].keys()


def test_diff_shows_the_same_edits(claimpin, tmp_path):
    old, new = CARRIED["renamed-claim"]
    args = ["diff", "--carry-over", "--by=helm", "--from", write(tmp_path / "old.yaml", *old)]
    out = claimpin(*args, stdin=stream(*new), status=1).out
    assert "-  name: store\n+  name: orders\n" in out


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["--carry-over", "--by=helm"], "needs --from or --live"),
        (["--carry-over", "--from=old.yaml"], "needs --by"),
        (["--by=helm", "--from=old.yaml"], "do nothing here without --carry-over"),
    ],
)
def test_half_a_request_is_refused(claimpin, args, says):
    result = claimpin(*args, stdin=stream(OTHER), status=2)
    assert says in result.err
    assert not objects(result.out)


def test_a_clone_is_left_to_happen(carry):
    clone = claim("store", dataSource={"kind": CLAIM, "name": "orders"})
    result = carry([claim("orders"), app()], [clone, app("store")]).objects
    assert mounts(find(result, "Deployment", "web")) == {"data": "store"}
    assert find(result, CLAIM, "orders")


def test_a_kept_service_name_without_its_service_is_a_warning(carry):
    result = carry([DB], [edited(DB, "spec serviceName", "web"), service(app="db")])
    assert verdicts(result) == {"field-kept"}
    assert "no DNS names" in result.err


def test_a_kept_selector_keeps_the_lines_that_are_right(carry):
    new = stream(relabelled(DB, app="db", tier="new")).replace("app: db", 'app: "db"')
    out = carry([relabelled(DB, app="db")], new).out
    assert out == new.replace("      tier: new\n", "", 1)


def test_a_required_field_is_never_removed(carry):
    result = carry([edited(claim("orders"), "spec accessModes", None)], [claim("orders")], status=None)
    assert result.status == 1 or result.objects == [claim("orders")]


RELEASE = {"meta.helm.sh/release-name": "shop"}


def test_a_dump_without_an_owner_still_keeps_a_renamed_claim(claimpin, tmp_path):
    live = dumps.dump(dumps.claim(metadata={"annotations": RELEASE}), dumps.live(app(), annotations=RELEASE))
    (tmp_path / "live.json").write_text(live)
    args, new = ["--carry-over", "--by=helm", "--live=live.json"], stream(claim("store"), app("store"))
    result = claimpin(*args, stdin=new, cwd=tmp_path).objects
    assert [each["metadata"]["name"] for each in result] == ["orders", "web"]
    assert "[unmatched]" in claimpin(*args, "--owner=shpo", stdin=new, cwd=tmp_path, status=1).err


@pytest.mark.parametrize("others", [[], [dumps.live(DB)]])
def test_a_dump_without_that_kind_of_workload_makes_no_successor_certain(claimpin, tmp_path, others):
    (tmp_path / "live.json").write_text(dumps.dump(dumps.claim(metadata={"annotations": RELEASE}), *others))
    args = ["--carry-over", "--by=helm", "--live=live.json", "--owner=shop"]
    result = claimpin(*args, stdin=stream(claim("store"), app("store")), cwd=tmp_path, status=1)
    assert "{from: orders, to: store}" in result.err


@pytest.mark.parametrize(("by", "marks"), [("helm", RELEASE), ("kubectl", {})])
def test_a_dump_without_an_owner_follows_a_workload_of_another_kind(claimpin, tmp_path, by, marks):
    live = dumps.dump(dumps.claim(metadata={"annotations": marks}), dumps.live(app(), annotations=marks))
    (tmp_path / "live.json").write_text(live)
    result = claimpin("--carry-over", "--by", by, "--live=live.json", stdin=stream(statefulset("web")), cwd=tmp_path)
    assert mounts(find(result.objects, "StatefulSet", "web")) == {"data": "orders"}
    assert find(result.objects, CLAIM, "orders")


@pytest.mark.parametrize("successor", [relabelled(app("store", "site", "other"), app="web"), app("store", "site")])
def test_a_renamed_workload_is_followed_although_it_names_no_namespace(carry, successor):
    new = [edited(each, "metadata namespace", None) for each in (claim("store"), successor)]
    assert mounts(find(carry([claim("orders"), app()], new).objects, "Deployment", "site")) == {"data": "orders"}


@pytest.mark.parametrize(
    ("name", "named", "kept"),
    [("becomes-a-set", "data-web-0", "orders"), ("template-renamed", "store-db-2", "data-db-2")],
)
def test_whoever_names_the_claim_of_a_template_follows(carry, name, named, kept):
    old, new = CARRIED[name]
    clone = claim("copy", dataSource={"kind": CLAIM, "name": named})
    result = carry(old, [*new, app(named, "backup", "restic"), clone]).objects
    assert mounts(find(result, "Deployment", "backup")) == {"data": kept}
    assert find(result, CLAIM, "copy")["spec"]["dataSource"]["name"] == kept


def test_a_size_that_a_replaced_template_asks_for_is_missed(carry):
    larger = edited(statefulset("web"), "spec volumeClaimTemplates 0 spec resources requests storage", "9Gi")
    assert "asks for storage 9Gi" in carry([claim("orders"), app()], [larger]).err
    old, new = CARRIED["template-added"]
    larger = edited(new[0], "spec volumeClaimTemplates 1 spec resources requests storage", "9Gi")
    assert "asks for storage 9Gi" in carry(carry(old, new).objects, [larger]).err


def test_a_template_that_became_a_claim_is_not_mounted_twice(carry):
    new = mounting(edited(DB, "spec volumeClaimTemplates", None), ("files", "/data", "store"))
    assert verdicts(carry([DB], [claim("store"), new])) == {"field-kept"}


def test_a_dropped_mount_is_a_warning_unless_it_is_put_back(carry):
    assert "no longer mounts it" in carry([claim("orders"), app()], [mounting(app())]).err
    assert "no longer mounts it" not in carry(*CARRIED["template-removed"]).err


def test_a_second_volume_is_not_reserved_for_a_kept_claim(carry):
    spare = pv("spare", claimRef=ref("store"))
    result = carry(
        [pv("disk"), claim("orders", volumeName="disk"), app(), spare], [spare, claim("store"), app("store")]
    )
    assert find(result.objects, "PersistentVolume", "spare")["spec"]["claimRef"]["name"] == "store"


@pytest.mark.parametrize(("name", "becomes"), [("store", "data"), ("data", "store")])
def test_a_kept_template_hides_the_pod_volume_that_it_hid_and_no_other(carry, name, becomes):
    volume = {"name": name, "persistentVolumeClaim": {"claimName": "never-made"}}
    new = edited(with_templates(DB, store="/data"), "spec template spec volumes", [volume])
    assert mounts(find(carry([DB], [new]).objects, "StatefulSet", "db")) == {becomes: "never-made"}


def test_a_pin_stays_when_the_claim_keeps_a_size_that_its_volume_gives_up(claimpin, carry):
    def pair(size):
        return [edited(pv("disk", claimRef=ref("orders")), "spec capacity storage", size), claim("orders", size)]

    old = claimpin(stdin=stream(*pair("5Gi"))).objects
    assert find(carry(old, pair("1Gi")).objects, CLAIM, "orders")["spec"] == find(old, CLAIM, "orders")["spec"]


def test_a_template_that_had_no_labels_is_as_it_was(carry):
    new = edited(DB, "spec volumeClaimTemplates 0 metadata labels", {"chart": "db-2", "tier": "db"})
    assert carry([DB], [new]).objects == [DB]


def test_an_exported_claim_is_put_back_without_what_the_cluster_wrote(carry):
    exported = claim("orders")
    exported["metadata"] |= {"uid": "1", "resourceVersion": "2", "managedFields": [{"manager": "helm"}]}
    kept = find(carry([exported], [OTHER]).objects, CLAIM, "orders")
    assert set(kept["metadata"]) == {"name", "namespace", "annotations"}


def test_a_workload_that_was_deleted_by_hand_stays_on_its_claim(carry, tmp_path):
    (tmp_path / "live.json").write_text(dumps.dump(dumps.claim(), dumps.live(app("other", "other"))))
    result = carry(*CARRIED["renamed-claim"], "--live", tmp_path / "live.json")
    assert mounts(find(result.objects, "Deployment", "web")) == {"data": "orders"}


def test_a_workload_that_a_failed_upgrade_has_moved_returns_to_its_claim(carry, tmp_path):
    (tmp_path / "live.json").write_text(dumps.dump(dumps.claim(), dumps.live(claim("store")), dumps.live(app("store"))))
    result = carry(*CARRIED["renamed-claim"], "--live", tmp_path / "live.json")
    assert mounts(find(result.objects, "Deployment", "web")) == {"data": "orders"}
    assert "counts as empty" in result.err


def of_release(release, sign, *items):
    """The stream that Helm prints for a release, with one sign of whose it is."""
    if sign == "label":
        return stream(*(edited(item, "metadata labels", {"app.kubernetes.io/instance": release}) for item in items))
    source = f"# Source: {release}/templates/all.yaml\n" if sign == "chart" else ""
    return "".join(f"---\n{source}{stream(item)}" for item in items)


@pytest.mark.parametrize("command", ["plan", "--carry-over"])
@pytest.mark.parametrize("sign", ["label", "chart", "dump"])
def test_the_old_side_of_another_release_is_refused(claimpin, tmp_path, command, sign):
    releases = {name: [claim(name), app(name, name)] for name in ("wiki", "notes")}
    marked = [
        dumps.live(item, annotations={"meta.helm.sh/release-name": name})
        for name, items in releases.items()
        for item in items
    ]
    (tmp_path / "old.yaml").write_text(of_release("wiki", sign, *releases["wiki"]))
    (tmp_path / "live.json").write_text(dumps.dump(*marked))
    sides = ["--by=helm", "--from=old.yaml", *(["--live=live.json"] if sign == "dump" else [])]
    result = claimpin(command, *sides, stdin=of_release("notes", sign, *releases["notes"]), cwd=tmp_path, status=2)
    assert result.out == ""
    assert "are another release's" in result.err


@pytest.mark.parametrize("sign", ["label", "chart"])
def test_a_release_that_renames_everything_is_still_the_same(claimpin, tmp_path, sign):
    (tmp_path / "old.yaml").write_text(of_release("notes", sign, claim("orders"), app("orders")))
    new = of_release("notes", sign, claim("store"), app("store", "server"))
    result = claimpin("--carry-over", "--by=helm", "--from=old.yaml", stdin=new, cwd=tmp_path)
    assert mounts(find(result.objects, "Deployment", "server")) == {"data": "orders"}


def test_a_workload_that_was_moved_by_hand_is_a_warning(carry, tmp_path):
    restored = dumps.live(claim("restored")), dumps.live(app("restored"))
    (tmp_path / "live.json").write_text(dumps.dump(dumps.claim(), *restored))
    result = carry([claim("orders"), app("orders")], [app("restored")], "--live", tmp_path / "live.json")
    assert mounts(find(result.objects, "Deployment", "web")) == {"data": "restored"}
    assert "has left it in the cluster" in result.err


def test_the_other_claims_of_a_set_that_becomes_one_pod_are_not_left_in_silence(carry):
    assert "StatefulSet/primary has no pod for it" in carry([statefulset("db", 2)], [statefulset("primary")]).err
    assert not carry([statefulset("db", 2)], [DB]).rules
