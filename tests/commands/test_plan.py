"""What `plan` says about a change. tests/cluster holds it to the API server and to the appliers."""

import json

import pytest
from support import dumps, stream
from support.manifests import manifest, storage_class
from support.shop import claim, deployment, policy, pv, ref, statefulset, verdicts, write
from support.upgrades import (
    DB,
    KEEP,
    OTHER,
    TEMPLATE,
    app,
    edited,
    mounting,
    namespace,
    relabelled,
    rollout,
    with_templates,
)

PRUNE = "kustomize.toolkit.fluxcd.io/prune"
SYNC = "argocd.argoproj.io/sync-options"
RETENTION = "spec persistentVolumeClaimRetentionPolicy"
ORDERS = [claim("orders"), app()]


@pytest.fixture
def plan(claimpin, tmp_path):
    def plan(old, new, *args, by="helm", live=None, status=None):
        if old is not None:
            args += ("--from", write(tmp_path / "old.yaml", *old))
        if live is not None:
            (tmp_path / "live.json").write_text(dumps.dump(*live))
            args += ("--live", tmp_path / "live.json")
        result = claimpin.reported("plan", "--by", by, *args, stdin=stream(*new), status=status)
        assert result.status == (1 if verdicts(result) else 0)
        result.changes = {c["object"]["name"]: (c["action"], c["data"]) for c in result.report["changes"]}
        result.said = "\n".join(f"{f['severity']}: {f['message']} {f['remedy']}" for f in result.report["findings"])
        return result

    return plan


def test_summary(claimpin, tmp_path):
    old = [
        claim("orders"),
        app(),
        claim("uploads"),
        claim("same"),
        edited(DB, f"{TEMPLATE} metadata labels", {"v": "a"}),
    ]
    new = [claim("store"), app("store"), claim("uploads", "5Gi"), claim("same"), DB]
    out = claimpin("plan", "--by=helm", "--from", write(tmp_path / "old.yaml", *old), stdin=stream(*new), status=1).out
    assert out.splitlines()[:6] == [
        "  + shop/store            new",
        "  ~ shop/uploads          grows from 1Gi to 5Gi",
        "  ! StatefulSet shop/db   rejected: the claim template data's metadata.labels.v changes from a to unset",
        "  - shop/orders           deleted with its data; Deployment/web starts on the empty shop/store",
        "",
        "1 new, 1 grows, 1 rejected, 1 deleted, 2 unchanged",
    ]


def test_no_change_to_storage_is_one_line(claimpin, tmp_path):
    old = write(tmp_path / "old.yaml", *ORDERS)
    result = claimpin("plan", "--by=helm", "--from", old, stdin=stream(claim("orders", "1024Mi"), app(image="app:2")))
    assert (result.out, result.err) == ("No change to storage (1 claim unchanged).\n", "")


def test_json_lists_the_fields(plan):
    (change,) = plan([claim("orders")], [claim("orders", storageClassName="hdd")]).report["changes"]
    assert change["object"] == {"kind": "PersistentVolumeClaim", "namespace": "shop", "name": "orders"}
    assert change["fields"] == [{"path": "spec.storageClassName", "old": "ssd", "new": "hdd"}]


@pytest.mark.parametrize(
    ("old", "new", "rule", "advice"),
    [
        (claim("a"), claim("a", storageClassName="hdd"), "field-immutable", "copy the data"),
        (claim("a", volumeName="x"), claim("a"), "field-immutable", "Keep volumeName"),
        (claim("a", volumeName="x"), claim("a", volumeName="y"), "bound-elsewhere", "from x to y"),
        (claim("a", "2Gi"), claim("a", "1Gi"), "resize-refused", "cannot shrink"),
        (deployment("web", "a"), app("a"), "strategy-rejected", "maxSurge: 0"),
        (DB, relabelled(DB, name="db"), "field-immutable", "replace the StatefulSet"),
        (DB, edited(DB, f"{TEMPLATE} metadata labels", {"a": "b"}), "template-changed", "no effect"),
        (DB, edited(DB, f"{TEMPLATE} spec resources requests storage", "2Gi"), "template-changed", "Grow each claim"),
    ],
)
def test_each_rejection_has_advice_that_fits(plan, old, new, rule, advice):
    result = plan([old], [new])
    assert verdicts(result) == {rule}
    assert advice in result.said


def test_growth_is_unverified_until_a_dump_tells(plan):
    old, new = [claim("orders")], [claim("orders", "5Gi")]
    assert plan(old, new, status=0).rules == {"change-unverified"}
    live = [dumps.claim(), dumps.volume()]
    assert not plan(old, new, live=[*live, storage_class("ssd", allowVolumeExpansion=True)]).rules
    assert plan(old, new, live=[*live, storage_class("ssd")]).rules == {"resize-refused"}


@pytest.mark.parametrize(
    ("annotations", "keepers"),
    [({}, []), (KEEP, ["helm", "helm3"]), ({PRUNE: "Disabled"}, ["flux"]), ({SYNC: "A=b, Prune=false"}, ["argocd"])],
)
def test_each_applier_reads_only_its_own_marker(plan, annotations, keepers):
    for by in ("helm", "helm3", "flux", "argocd", "kubectl"):
        result = plan([claim("orders", annotations=annotations)], [OTHER], by=by)
        is_kept = by in [*keepers, "kubectl"]
        assert result.changes == {"orders": ("abandon", "kept") if is_kept else ("delete", "lost")}
        assert result.rules == (set() if is_kept else {"claim-deleted"})


def test_the_marker_in_the_cluster_counts(plan):
    marked = dumps.claim(metadata={"annotations": KEEP})
    assert not plan([claim("orders")], [OTHER], live=[marked]).rules
    assert plan([claim("orders", annotations=KEEP)], [OTHER], live=[dumps.claim()]).rules == {"claim-deleted"}


@pytest.mark.parametrize(
    ("live", "severity", "data"),
    [
        ([dumps.claim(), dumps.volume()], "warning", "released"),
        ([dumps.claim(), dumps.volume(persistentVolumeReclaimPolicy="Delete")], "error", "lost"),
        ([dumps.claim(), storage_class("ssd", reclaimPolicy="Retain")], "error", "lost"),
        ([dumps.claim("Pending", volumeName=None)], "notice", "kept"),
    ],
    ids=["retain", "delete", "volume-unknown", "pending"],
)
def test_what_becomes_of_the_data(plan, live, severity, data):
    result = plan([claim("orders")], [OTHER], live=live)
    assert result.changes == {"orders": ("delete", data)}
    assert [(f["rule"], f["severity"]) for f in result.report["findings"]] == [("claim-deleted", severity)]


def test_a_dump_of_another_namespace_is_pointed_out(plan):
    elsewhere = edited(dumps.claim(), "metadata namespace", "other")
    assert "nothing from its namespace" in plan([claim("orders")], [OTHER], live=[elsewhere]).said


def test_a_dump_without_claims_tells_nothing_about_them(plan):
    assert verdicts(plan(ORDERS, [OTHER], live=[dumps.live(app())])) == {"claim-deleted"}
    assert verdicts(plan(ORDERS, [OTHER], live=[storage_class("ssd")])) == {"claim-deleted"}
    assert not verdicts(plan(ORDERS, [OTHER], live=[storage_class("ssd"), namespace()]))


def test_a_dump_alone_says_that_it_saw_no_deletions(plan):
    assert "deletions were not examined" in plan(None, [OTHER], live=[dumps.claim()], status=0).said


def test_a_mistyped_owner_is_no_all_clear(plan):
    live = [dumps.claim(metadata={"annotations": {"meta.helm.sh/release-name": "shop"}})]
    assert verdicts(plan(None, [claim("orders")], "--owner=shpo", live=live)) == {"unmatched"}
    assert verdicts(plan(None, [OTHER], "--owner=shop", live=live)) == {"claim-deleted"}


@pytest.mark.parametrize(
    ("by", "args", "annotations", "rule"),
    [
        ("flux", ["--force"], {}, "claim-recreated"),
        ("flux", [], {"kustomize.toolkit.fluxcd.io/force": "enabled"}, "claim-recreated"),
        ("argocd", [], {SYNC: "Force=true"}, "claim-recreated"),
        ("argocd", [], {"kustomize.toolkit.fluxcd.io/force": "enabled"}, "field-immutable"),
        ("helm", ["--force"], {}, "field-immutable"),
    ],
)
def test_force(plan, by, args, annotations, rule):
    old, new = (claim("a", annotations=annotations, volumeName="x", storageClassName=c) for c in ("ssd", "hdd"))
    assert verdicts(plan([old], [new], *args, by=by)) == {rule}


def test_a_namespace_takes_claims_of_any_owner(plan):
    result = plan([namespace(), OTHER], [namespace("other")], by="flux", live=[dumps.claim()])
    assert result.changes == {"orders": ("delete", "lost")}
    assert not plan([namespace(annotations={PRUNE: "disabled"})], [OTHER], by="flux", live=[dumps.claim()]).rules


def test_a_hook_is_deleted_although_the_old_side_omits_it(plan):
    hook = claim("orders", annotations=KEEP | {"helm.sh/hook": "pre-upgrade"})
    assert plan([OTHER], [hook]).changes == {"orders": ("recreate", "lost")}


def test_retention_policy(plan):
    deleting = edited(statefulset("db", 2), RETENTION, {"whenDeleted": "Delete", "whenScaled": "Delete"})
    assert set(plan([deleting], [OTHER]).changes.values()) == {("delete", "lost")}
    assert plan([deleting], [edited(deleting, "spec replicas", 1)]).changes == {"data-db-1": ("delete", "lost")}
    assert not plan([deleting], [OTHER], "--set=kubernetes=1.24").rules
    assert not plan([statefulset("db", 2)], [statefulset("db", 1)]).rules


def test_a_huge_set_is_compared_at_once(plan):
    deleting = edited(statefulset("db", 2_000_000_000), RETENTION, {"whenScaled": "Delete"})
    result = plan([deleting], [edited(deleting, "spec replicas", 1_999_999_999)])
    assert result.changes["data-db-1999999999"] == ("delete", "lost")


def test_a_volume_that_leaves_under_its_claim(plan):
    assert plan([pv("disk"), claim("a", volumeName="disk")], [claim("a", volumeName="disk")]).rules == {
        "volume-deleted"
    }


KEPT = claim("orders", annotations=KEEP)


@pytest.mark.parametrize(
    ("new", "says"),
    [
        ([claim("store"), app("store")], "Deployment/web starts on the empty shop/store"),
        ([claim("store"), relabelled(app("store", "site", "other"), app="web")], "Deployment/site starts on"),
        ([claim("store"), app("store", "site", "mirror.example.com/app:2")], "Deployment/site starts on"),
        ([claim("store"), app("store", "site", "fork/app")], "moves: {from: orders, to: store}. Then use"),
        ([statefulset("web")], "StatefulSet/web starts on the empty shop/data-web-0"),
        ([mounting(app(), ("data", "/data", None))], "emptyDir at /data"),
        ([mounting(app(), ("tmp", "/tmp", None))], "no longer mounts it at /data"),
        ([claim("store"), mounting(app(), ("data", "/moved", "store"))], "the empty shop/store"),
        ([edited(each, "metadata namespace", "new") for each in ORDERS], "cannot change its namespace"),
    ],
    ids=["name", "labels", "image", "uncertain", "kind", "emptyDir", "nothing", "volume-name", "namespace"],
)
def test_the_data_is_followed(plan, new, says):
    result = plan([KEPT, app()], new)
    assert verdicts(result) == {"claim-abandoned"}
    assert says in result.said


def test_a_renamed_template_leaves_every_claim(plan):
    result = plan([statefulset("db", 2)], [with_templates(statefulset("db", 2), store="/data")])
    assert verdicts(result) == {"template-changed", "claim-abandoned"}
    assert {name for name, (action, _) in result.changes.items() if action == "abandon"} == {"data-db-0", "data-db-1"}


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ([("d", "/data", "orders", "a")], [("d", "/data", "orders", "b")], {"data-path-changed"}),
        ([("d", "/data", "orders")], [("d", "/other", "orders", "b")], {"data-path-changed"}),
        ([("d", "/data", "orders", "a")], [("renamed", "/data/", "orders", "./a/")], set()),
        ([("d", "/data", "orders")], [("d", "/var/lib", "orders")], set()),
        ([("d", "/data/db", "orders", "db")], [("d", "/data", "orders")], set()),
    ],
)
def test_sub_paths(plan, old, new, rules):
    assert plan([KEPT, mounting(app(), *old)], [KEPT, mounting(app(), *new)]).rules == rules


def test_a_mount_that_narrows_to_one_folder_is_a_notice(plan):
    result = plan([KEPT, app()], [KEPT, mounting(app(), ("data", "/data/db", "orders", "db"))], status=0)
    assert result.rules == {"data-path-changed"}


def test_a_workload_that_goes_is_no_alarm(plan):
    result = plan([DB, OTHER], [OTHER], status=0)
    assert result.changes == {"data-db-0": ("abandon", "kept")}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (KEPT, claim("orders")),
        (pv("disk"), pv("disk", persistentVolumeReclaimPolicy="Delete")),
        (DB, edited(DB, RETENTION, {"whenDeleted": "Delete"})),
    ],
)
def test_lowered_retention(plan, old, new):
    assert plan([old], [new]).rules == {"retention-lowered"}
    assert not plan([new], [old]).rules


def test_discard(plan, tmp_path):
    old = [claim("orders"), claim("cache")]
    assert verdicts(plan(old, [OTHER], "--discard=shop/cache")) == {"claim-deleted"}
    config = write(tmp_path / "policy.yaml", policy(discard=["orders"]))
    result = plan(old, [OTHER], "-c", config, "--discard=shop/cache", "--discard=gone", status=0)
    assert result.rules == {"claim-deleted", "unmatched"}


def test_a_bare_name_discards_neither_of_two_claims(plan):
    old = [claim("orders"), claim("orders", namespace="other")]
    assert plan(old, [OTHER], "--discard=orders").said.count("error:") == 2


def test_a_namespace_that_is_written_out_is_no_change(plan):
    assert not plan([claim("orders", namespace=None)], [claim("orders")]).changes


def test_namesakes_without_a_namespace_are_not_passed(plan):
    old = [claim("orders"), claim("orders", namespace="other")]
    assert "change-unverified" in verdicts(plan(old, [claim("orders", namespace=None)]))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("kind: [", stream(OTHER), "old.yaml:1: error: in the old manifests (--from)"),
        (stream(OTHER), "kind: [", "<stdin>:1: error: in the new manifests"),
        ("", stream(OTHER), "in the old manifests (--from): the input is empty"),
        (stream(OTHER), "", "in the new manifests: the input is empty"),
    ],
)
def test_bad_input_names_its_side(claimpin, tmp_path, old, new, says):
    (tmp_path / "old.yaml").write_text(old)
    result = claimpin("plan", "--by=helm", "--from=old.yaml", stdin=new, cwd=tmp_path, status=2)
    assert says in result.err
    assert not result.out


def test_an_empty_list_is_a_first_install(plan):
    assert plan([json.loads(dumps.dump())], ORDERS, status=0).changes == {"orders": ("create", "kept")}


@pytest.mark.parametrize(("args", "lacks"), [(["--by=helm"], "--from or --live"), (["--from=old.yaml"], "--by")])
def test_it_guesses_neither_the_old_side_nor_the_applier(claimpin, args, lacks):
    assert f"plan needs {lacks}" in claimpin("plan", *args, stdin=stream(OTHER), status=2).err


def test_text_stays_text_in_markdown(claimpin, tmp_path):
    label = "a|b <img src=x> [x](y) `c` @team #1\n# title"
    old = write(tmp_path / "old.yaml", edited(DB, f"{TEMPLATE} metadata annotations", {"note": label}))
    out = claimpin("plan", "--by=helm", "--format=markdown", "--from", old, stdin=stream(DB), status=1).out
    assert out.count(r"a\|b \<img src=x\> \[x\](y) \`c\` `@team` `#1\x0a#` title") == 2
    assert out.splitlines()[0] == "| action | object | data | what happens |"


@pytest.mark.parametrize(
    ("new", "rule"),
    [
        (claim("orders", "500Mi"), "resize-refused"),
        (claim("orders", selector={"matchLabels": {"a": "b"}}), "field-immutable"),
        (claim("orders", dataSource={"kind": "PersistentVolumeClaim", "name": "other"}), "field-immutable"),
    ],
)
def test_check_and_the_filter_use_the_same_comparison(claimpin, tmp_path, new, rule):
    (tmp_path / "live.json").write_text(dumps.dump(dumps.claim(), dumps.volume(), dumps.claim(name="gone")))
    for command in (["check"], []):
        result = claimpin.reported(*command, "--live=live.json", stdin=stream(new), cwd=tmp_path, status=None)
        assert verdicts(result) == {rule}


def test_a_set_without_pods_makes_no_claim(plan):
    idle = statefulset("db", 0)
    assert not plan([idle], [idle], live=[dumps.live(idle), dumps.claim()]).changes


def test_a_dump_without_namespaces_says_so(plan):
    live = [dumps.claim(metadata={"annotations": {"meta.helm.sh/release-name": "shop"}})]
    assert "no Namespaces" in plan(None, [claim("orders")], "--owner=shop", live=live).said
    assert not plan(None, [claim("orders")], "--owner=shop", live=[*live, namespace()]).rules


CONTAINERS = "spec template spec containers"


def with_helper(item, key):
    helper = {"name": "helper", "image": "busybox", "volumeMounts": [{"name": "data", "mountPath": "/fix"}]}
    return edited(item, f"spec template spec {key}", [*item["spec"]["template"]["spec"].get(key, []), helper])


@pytest.mark.parametrize("workload", [app(), DB], ids=["claim", "template"])
@pytest.mark.parametrize("helper", [None, "initContainers", "containers"])
def test_the_main_container_loses_its_mount(plan, workload, helper):
    old = with_helper(workload, helper) if helper else workload
    result = plan([KEPT, old], [KEPT, edited(old, f"{CONTAINERS} 0 volumeMounts", None)])
    assert verdicts(result) == {"claim-abandoned"}
    assert "no longer mounts it at /data" in result.said
    assert not plan([KEPT, old], [KEPT, workload]).rules


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ([("d", "/db/data", "orders")], [("d", "/db", "orders")], "from /db/data to /db"),
        ([("d", "/a", "orders", "a"), ("d", "/b", "orders", "b")], [("d", "/a", "orders", "a")], "its folder b"),
    ],
)
def test_a_lesser_shift_is_a_notice(plan, old, new, says):
    result = plan([KEPT, mounting(app(), *old)], [KEPT, mounting(app(), *new)], status=0)
    assert (result.rules, result.changes) == ({"data-path-changed"}, {"orders": ("update", "kept")})
    assert says in result.said


@pytest.mark.parametrize("old", [app(), rollout("orders")], ids=["deployment", "rollout"])
def test_a_kind_that_is_not_read_is_followed_too(plan, old):
    assert verdicts(plan([KEPT, old], [KEPT, claim("store"), rollout("store")])) == {"claim-abandoned"}
    assert not plan([KEPT, old], [KEPT, rollout("orders")]).rules


def test_a_backup_job_does_not_hide_that_the_server_left(plan):
    job = edited(edited(app(name="backup"), "kind", "Job"), "apiVersion", "batch/v1")
    assert verdicts(plan([KEPT, app(), job], [KEPT, claim("store"), app("store", "site", "fork/app"), job])) == {
        "claim-abandoned"
    }


def test_an_operators_resource_that_goes_is_no_all_clear(plan):
    database = manifest("postgresql.cnpg.io/v1", "Cluster", "pg", {"storage": {"size": "1Gi"}}, namespace="shop")
    assert verdicts(plan([database], [OTHER])) == {"claim-deleted"}
    assert plan([database], [OTHER], "--discard=shop/pg", status=0).changes == {"pg-1": ("delete", "lost")}
    assert not plan([database], [database]).rules
    assert not plan([edited(database, "metadata annotations", KEEP)], [OTHER]).rules


def test_a_clone_is_meant(plan):
    clone = claim("store", dataSource={"kind": "PersistentVolumeClaim", "name": "orders"})
    assert plan(ORDERS, [claim("orders"), clone, app("store")], status=0).rules == {"claim-abandoned"}
    assert verdicts(plan(ORDERS, [clone, app("store")])) == {"claim-deleted"}


def test_a_sidecar_in_front_does_not_hide_the_image(plan):
    new = app("store", "site")
    new = edited(
        new, CONTAINERS, [{"name": "reloader", "image": "reloader"}, *new["spec"]["template"]["spec"]["containers"]]
    )
    assert "Deployment/site starts on the empty shop/store" in plan(ORDERS, [claim("store"), new]).said


def test_two_versions_of_one_claim_are_not_passed(plan):
    two = [claim("orders"), claim("orders", storageClassName="hdd")]
    assert verdicts(plan(two[:1], two)) == verdicts(plan(two, two[:1])) == {"change-unverified"}
    assert not plan(two[:1], two[:1] * 2).rules
    assert not plan(two, two).rules


def test_a_kustomization_is_no_old_side(claimpin, tmp_path):
    write(tmp_path / "kustomization.yaml", {"kind": "Kustomization", "resources": ["claim.yaml"]})
    result = claimpin("plan", "--by=flux", "--from=kustomization.yaml", stdin=stream(OTHER), cwd=tmp_path, status=2)
    assert "Render it first" in result.err


def test_a_dropped_marker_is_in_the_summary(plan):
    assert plan([KEPT], [claim("orders")]).changes == {"orders": ("update", "kept")}


def test_a_job_that_named_a_claim_out_of_sight_is_a_notice(plan):
    old, new = (app(name) | {"kind": "Job", "apiVersion": "batch/v1"} for name in ("odrers", "orders"))
    assert plan([KEPT, old], [KEPT, new], status=0).rules == {"claim-abandoned"}


def test_json_names_the_sub_path(plan):
    old, new = (mounting(app(), ("data", "/data", "orders", *sub)) for sub in ([], ["v2"]))
    (change,) = plan([KEPT, old], [KEPT, new]).report["changes"]
    path = "spec.template.spec.containers[0].volumeMounts[0].subPath"
    assert change["fields"] == [{"path": path, "old": None, "new": "v2"}]


def test_a_long_selector_shows_what_differs(plan):
    same = {f"example.com/label-{n}": "same" for n in range(8)}
    said = plan([relabelled(DB, **same, tier="a")], [relabelled(DB, **same, tier="b")]).said
    assert "from {matchLabels: {tier: a}} among others to {matchLabels: {tier: b}} among others" in said
    assert "{}" not in plan([relabelled(DB, **same, tier="a")], [relabelled(DB, **same)]).said


def test_a_claim_of_an_unknown_owner_is_not_said_to_stay(plan):
    result = plan(None, [claim("store"), app("store")], live=[dumps.claim(), dumps.live(app())])
    assert "keeps its data unless its owner prunes it" in result.said


def test_a_marker_that_only_the_dump_has_may_go(plan):
    result = plan(None, [claim("orders")], live=[dumps.claim(metadata={"annotations": KEEP})], status=0)
    assert "retention-lowered" in result.rules
    assert "loses it if Helm wrote it" in result.said


def test_a_slip_only_explains_a_change(plan):
    slipped = claim("orders", storageClassName=None, storageclassname="ssd")
    assert not plan([slipped], [slipped]).rules
    result = plan([claim("orders")], [slipped])
    assert (result.rules, verdicts(result)) == ({"field-case", "field-immutable"}, {"field-immutable"})


def test_a_claim_ref_that_names_another_claim_takes_the_volume(plan):
    old = [pv("disk", claimRef=ref("orders")), claim("orders")]
    new = [pv("disk", claimRef=ref("store")), claim("orders")]
    result = plan(old, new)
    assert verdicts(result) == {"bound-elsewhere"}
    assert "from shop/orders to shop/store" in result.said
    assert not verdicts(plan(new, new))


def test_a_new_mount_of_the_same_claim_with_another_sub_path(plan):
    new = [claim("orders"), mounting(app(), ("files", "/srv", "orders", "v2"))]
    assert verdicts(plan(ORDERS, new)) == {"data-path-changed"}


def test_a_job_of_the_same_name_is_the_last_choice_of_a_successor(plan):
    job = mounting(app(), ("data", "/data", None)) | {"apiVersion": "batch/v1", "kind": "Job"}
    assert verdicts(plan(ORDERS, [claim("orders"), job])) == {"claim-abandoned"}
    assert not verdicts(plan(ORDERS, [claim("orders"), job, app(name="site")]))


def test_a_dump_without_an_owner_shows_a_change_of_kind(plan):
    result = plan(None, [statefulset("web")], live=[dumps.claim(), dumps.live(app())])
    assert verdicts(result) == {"claim-abandoned"}


def test_an_owner_that_marks_nothing_in_sight_is_no_alarm(plan):
    assert not verdicts(plan(None, ORDERS, "--owner=shop", by="kubectl", live=[dumps.claim(), dumps.live(app())]))
    assert not verdicts(plan(None, [DB], "--owner=shop", live=[dumps.live(claim("data-db-0"))]))


@pytest.mark.parametrize(("surge", "rules"), [("25%", {"strategy-rejected"}), (1, set())])
def test_a_dump_alone_shows_a_defaulted_strategy(plan, surge, rules):
    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": surge, "maxUnavailable": "25%"}}
    result = plan(None, [app()], live=[dumps.live(edited(app(), "spec strategy", strategy))])
    assert verdicts(result) == rules
    assert [change["action"] for change in result.report["changes"]] == ["update"]


def test_the_advice_on_a_replaced_claim_names_the_option(plan):
    assert "Apply without Helm's --force" in plan(ORDERS, ORDERS, "--force").said


def test_a_set_that_is_not_pruned_still_has_its_claims(plan):
    (change,) = plan([DB], [OTHER], by="kubectl").report["changes"]
    assert "StatefulSet/db leaves the manifests, but is not deleted" in change["summary"]


def test_a_workload_that_was_deleted_by_hand_is_still_followed(plan):
    live = [dumps.claim(name="data-db-0"), dumps.live(statefulset("other"))]
    assert verdicts(plan([DB], [with_templates(DB, store="/data")], live=live)) == {"claim-abandoned"}
    assert not plan([DB], [relabelled(DB, name="db")], live=live).changes


def test_the_claims_that_scaling_down_has_left_are_followed(plan):
    stopped = statefulset("db", 0)
    live = [dumps.live(stopped), *(dumps.live(claim(f"data-db-{n}")) for n in range(2))]
    assert "the empty shop/data-primary-1" in plan([stopped], [statefulset("primary", 2)], live=live).said
    assert not plan([stopped], [stopped], live=live).changes


@pytest.mark.parametrize("kept", [("data", "/srv", "orders", "x"), ("files", "/x", "orders", "x")])
def test_a_mount_that_keeps_its_folder_succeeds_no_other(plan, kept):
    old = mounting(app(), ("data", "/x", "orders", "x"), ("data", "/y", "orders", "y"))
    new = edited(mounting(app(), kept), "spec template spec containers 0 name", "main")
    assert not verdicts(plan([claim("orders"), old], [claim("orders"), new]))


@pytest.mark.parametrize(("new", "args", "deleted"), [(ORDERS, [], []), ([OTHER], ["-n", "shop"], ["shop"])])
def test_a_release_of_the_same_name_in_another_namespace_is_not_the_owner(plan, new, args, deleted):
    def owned(namespace):
        marks = {"meta.helm.sh/release-name": "db", "meta.helm.sh/release-namespace": namespace}
        return dumps.live(claim("orders", namespace=namespace), own_uid=namespace, annotations=marks)

    changes = plan(None, new, "--owner=db", *args, live=[owned("shop"), owned("wiki")]).report["changes"]
    assert [change["object"]["namespace"] for change in changes] == deleted


def test_argo_cd_owns_no_claim_that_scaling_down_has_left(plan):
    items = [DB, claim("data-db-0"), claim("data-db-1")]
    live = [dumps.live(item, labels={"app.kubernetes.io/instance": "db"}) for item in items]
    assert not plan(None, [DB], "--owner=db", by="argocd", live=live).changes


def test_an_unrelated_application_takes_no_place(plan):
    result = plan([KEPT, app()], [claim("pages"), app("pages", "wiki", "wiki")], status=0)
    assert result.rules == {"change-unverified"}
    assert verdicts(plan([KEPT, app()], [claim("pages"), relabelled(app("pages", "wiki", "wiki"), app="web", v="2")]))


def test_the_advice_names_the_candidate_that_is_most_alike(plan):
    old, new = ([relabelled(statefulset(f"{c}-{p}", 2), chart=c, part=p) for p in ("in", "out")] for c in "ab")
    said = plan(old, new).said
    assert "moves: {from: data-a-out-1, to: data-b-out-1}. Then hand its volume over" in said
    assert "--carry-over" not in said
