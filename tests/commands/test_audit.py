"""The answers of audit on a plain stream, and the forms in which it gives them."""

import json
import re
from functools import partial

import pytest
from support import dumps, manifests, stream
from support.audit import ARGOCD_KEEP, FLUX_KEEP, HELM_KEEP, SYNC_OPTIONS, namespace, retention, run_audit
from support.manifests import manifest, storage_class
from support.shop import claim, deployment, policy, pv, ref, statefulset, write
from support.terminal import Terminal

KEPT, RELEASED, LOST = ("kept", "kept"), ("released", "released"), ("lost", "lost")
ALL_KEEP = HELM_KEEP | FLUX_KEEP | ARGOCD_KEEP
DELETE = {"persistentVolumeReclaimPolicy": "Delete"}
SOURCE = {"apiGroup": "volsync.backube", "kind": "ReplicationDestination", "name": "backup"}
CNPG = manifest("postgresql.cnpg.io/v1", "Cluster", "pg", {"storage": {"size": "1Gi"}}, namespace="shop")


@pytest.fixture
def audit(claimpin, tmp_path):
    return partial(run_audit, claimpin, tmp_path)


def provisioned(name="orders", reclaim="Delete", **metadata):
    """A claim and its volume, as a dump has them."""
    volume = dumps.volume(name=f"pvc-{name}", owner=name, persistentVolumeReclaimPolicy=reclaim)
    return [dumps.claim(name=name, metadata=metadata, volumeName=f"pvc-{name}"), volume]


class TestForms:
    INPUT = stream(
        pv("pv-photos", "2Ti", claimRef=ref("photos")),
        claim("photos", "2Ti", annotations=HELM_KEEP),
        claim("gallery", "5Gi"),
        deployment("gallery", "gallery"),
        statefulset("pg", replicas=3, storage_class="fast"),
        storage_class("fast", provisioner="disk.example.com"),
        manifest("apps.kruise.io/v1beta1", "StatefulSet", "kruise", {"volumeClaimTemplates": [{}]}, namespace="shop"),
    )

    def test_text(self, claimpin):
        groups, rest = claimpin("audit", "--by", "helm", stdin=self.INPUT, status=1).out.split("not examined: ")
        assert groups == (
            "1 of 5 claims can be deleted with its data and has no backup. 1 part was not examined.\n"
            "\n"
            "Can be deleted with its data, and has no backup (1)\n"
            "  CLAIM         SIZE  PRUNE  UNINSTALL  REBUILD  APPLIED BY\n"
            "  shop/gallery  5Gi   LOST   LOST       empty    Helm\n"
            "\n"
            "Survives a deletion, but has no backup and may not come back on a new cluster (3)\n"
            "  CLAIM              SIZE  PRUNE  UNINSTALL  REBUILD  APPLIED BY\n"
            "  shop/data-pg-0..2  1Gi   kept   kept       empty    Helm\n"
            "\n"
            "Safe: 1. -v lists every claim.\n"
            "\n"
        )
        assert "\n    StatefulSet/kruise in shop\n" in rest
        assert "remedy: Annotate the claim with helm.sh/resource-policy: keep\n    shop/gallery\n" in rest

    def test_verbose_lists_every_claim_with_its_mounts(self, claimpin):
        out = claimpin("audit", "--by", "helm", "-v", stdin=self.INPUT, status=1).out
        assert "applied by Helm; mounted by Deployment/gallery; volume provisioned; backup none" in out
        assert re.search(r"Safe \(1\)\n.*\n  shop/photos +2Ti +kept +kept +found", out)

    def test_text_fits_100_columns(self, claimpin):
        names = [f"{'long-' * (n % 16)}{n}" for n in range(60)]
        out = claimpin("audit", stdin=stream(*(claim(name) for name in names)), status=1).out
        assert max(map(len, out.splitlines())) <= 100
        assert all(f"shop/{name}" in out.split() for name in names)

    def test_an_operators_numbered_claims_share_a_row(self, claimpin):
        cluster = manifest("postgresql.cnpg.io/v1", "Cluster", "pg", {"instances": 3}, namespace="shop")
        assert re.findall(r"(?m)^  (shop/\S+)", claimpin("audit", stdin=stream(cluster), status=1).out) == [
            "shop/pg-1..3"
        ]

    @pytest.mark.parametrize(("env", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
    def test_colour_at_a_terminal(self, claimpin, tmp_path, env, has_colour):
        (tmp_path / "app.yaml").write_text(self.INPUT)
        with Terminal(claimpin.path, "audit", "--report=saved.txt", "app.yaml", cwd=tmp_path, env=env) as terminal:
            assert ("\x1b[1;31mLOST" in terminal.finish()[1]) == has_colour
        assert "\x1b" not in (tmp_path / "saved.txt").read_text()

    def test_a_report_file_has_the_findings_that_the_table_shows(self, claimpin, tmp_path):
        out = claimpin("audit", "--by=helm", "--report", tmp_path / "a.sarif", stdin=self.INPUT, status=1).out
        assert ("claim-at-risk" in out, len(json.loads((tmp_path / "a.sarif").read_text())["runs"][0]["results"])) == (
            False,
            2,
        )

    def test_json(self, claimpin, tmp_path):
        (tmp_path / "app.yaml").write_text(self.INPUT)
        report = json.loads(claimpin("audit", "--by=helm", "--format=json", "app.yaml", cwd=tmp_path, status=1).out)
        assert [entry["name"] for entry in report["claims"]] == ["photos", "gallery", *(f"data-pg-{n}" for n in "012")]
        assert report["claims"][1] == {
            "namespace": "shop",
            "name": "gallery",
            "size": "5Gi",
            "class": "ssd",
            "volume": "provisioned",
            "mountedBy": ["Deployment/gallery"],
            "appliedBy": "Helm",
            "file": "app.yaml",
            "prune": "lost",
            "uninstall": "lost",
            "rebuild": "empty",
            "madeBy": "",
            "backup": "none",
            "expendable": False,
        }
        (entry,) = report["notExamined"]
        assert entry | {"reason": ""} == {"kind": "StatefulSet", "namespace": "shop", "name": "kruise", "reason": ""}
        assert [finding["rule"] for finding in report["findings"]] == ["claim-at-risk", "not-examined"]

    def test_markdown(self, claimpin):
        lines = claimpin("audit", "--by=helm", "--format=markdown", stdin=self.INPUT, status=1).out.splitlines()
        assert lines[0].startswith("**1 of 5 claims")
        assert lines[2] == "| CLAIM | SIZE | MOUNTED BY | APPLIED BY | VOLUME | PRUNE | UNINSTALL | REBUILD | BACKUP |"
        row = "| shop/data-pg-0..2 | 1Gi | StatefulSet/pg | Helm | provisioned | kept | kept | empty | none |"
        assert lines[lines.index(row) - 4].startswith("<details><summary>Survives a deletion")
        assert {"  - `shop/gallery`, `shop/data-pg-0..2`", "  - `StatefulSet/kruise in shop`"} <= set(lines)

    def test_names_stay_text(self, claimpin):
        name = "a|<b>\n[c](d)\x1b"
        text = stream(claim(name), deployment(name, name), deployment("app", name + "2"))
        assert "\x1b" not in claimpin("audit", stdin=text, status=1).out
        out = claimpin("audit", "--format=markdown", stdin=text, status=1).out
        assert len(re.findall(r"(?<!\\)\|", out.splitlines()[4])) == 10
        assert not re.search(r"(?<!\\)[<\[\x1b]", re.sub("`[^`]*`|</?details>|</?summary>", "", out))

    def test_ordinals_with_other_answers_get_their_own_row(self, claimpin):
        text = stream(statefulset("pg", replicas=5), pv("disk", claimRef=ref("data-pg-2")))
        rows = re.findall(r"(?m)^  (shop/\S+)", claimpin("audit", "-v", stdin=text).out)
        assert rows == ["shop/data-pg-0..1", "shop/data-pg-3..4", "shop/data-pg-2"]

    def test_no_claims(self, claimpin):
        assert claimpin("audit", stdin=stream(namespace())).out == "0 claims.\n"

    def test_a_renderer_that_printed_nothing_does_not_pass(self, claimpin):
        result = claimpin("audit", stdin="# nothing\n", status=2)
        assert (result.out, "the input is empty" in result.err) == ("", True)

    def test_bad_input_gets_no_table(self, claimpin):
        assert claimpin("audit", stdin=stream(claim("a")) + "---\n[", status=2).out == ""

    def test_sarif_has_each_claim_at_risk(self, claimpin):
        report = json.loads(claimpin("audit", "--by=helm", "--format=sarif", stdin=self.INPUT, status=1).out)
        results = report["runs"][0]["results"]
        assert [result["ruleId"] for result in results] == ["claim-at-risk", "not-examined"]
        assert "shop/gallery" in results[0]["message"]["text"]

    def test_a_waived_claim_fails_nothing(self, audit):
        waived = claim("orders", annotations={"claimpin.dev/ignore": "claim-at-risk"})
        assert (audit(waived).status, audit(waived).fates) == (0, {"orders": LOST})
        assert audit(waived, claim("other")).status == 1


class TestAppliers:
    @pytest.mark.parametrize(
        ("by", "annotations", "fates"),
        [
            ("helm", None, LOST),
            ("helm", HELM_KEEP, KEPT),
            ("helm3", HELM_KEEP, KEPT),
            ("helm", FLUX_KEEP | ARGOCD_KEEP, LOST),
            ("flux", FLUX_KEEP, KEPT),
            ("flux", HELM_KEEP | ARGOCD_KEEP, LOST),
            ("argocd", ARGOCD_KEEP, KEPT),
            ("argocd", HELM_KEEP, ("lost", "kept")),
            ("argocd", {SYNC_OPTIONS: "Prune=false"}, ("kept", "lost")),
            ("kubectl", ALL_KEEP, ("kept", "lost")),
            (None, HELM_KEEP | FLUX_KEEP, LOST),
            (None, ALL_KEEP, ("kept", "lost")),
            ("helm", HELM_KEEP | {"helm.sh/hook": "pre-upgrade"}, LOST),
            ("argocd", ARGOCD_KEEP | {"argocd.argoproj.io/hook": "PreSync"}, LOST),
            ("flux", FLUX_KEEP | {"helm.sh/hook": "pre-upgrade"}, KEPT),
        ],
    )
    def test_each_reads_its_own_markers(self, audit, by, annotations, fates):
        result = audit(claim("orders", annotations=annotations), by=by)
        assert result.fates == {"orders": fates}
        assert result.status == ("lost" in fates)
        assert (result.assumes("--by names no applier") is None) == bool(by)

    def test_the_policy_names_the_applier(self, audit, tmp_path):
        path = write(tmp_path / "policy.yaml", policy(appliedBy="helm"))
        assert audit(claim("orders", annotations=HELM_KEEP), by=None, args=["-c", path]).fates == {"orders": KEPT}

    @pytest.mark.parametrize(
        ("by", "written", "applied", "fates"),
        [
            ("flux", FLUX_KEEP, {}, LOST),
            ("flux", {}, FLUX_KEEP, KEPT),
            ("helm", HELM_KEEP, {}, LOST),
            ("helm", {}, HELM_KEEP, ("kept", "lost")),
            ("helm", HELM_KEEP, HELM_KEEP, KEPT),
        ],
    )
    def test_a_marker_counts_once_it_is_applied(self, audit, by, written, applied, fates):
        result = audit(claim("orders", annotations=written), by=by, live=provisioned(annotations=applied))
        assert result.fates == {"orders": fates}

    def test_a_namespace_takes_every_claim_with_it(self, audit):
        other = claim("other", namespace="other", annotations=FLUX_KEEP)
        items = [claim("orders", annotations=FLUX_KEEP), statefulset("db"), other]
        gone = ("kept", "lost")
        assert audit(namespace(), *items).fates == {"orders": gone, "data-db-0": gone, "other": KEPT}
        assert set(audit(namespace(annotations=FLUX_KEEP), *items).fates.values()) == {KEPT}
        assert set(audit(*items, elsewhere=[namespace()]).fates.values()) == {KEPT}

    def test_a_claim_without_a_namespace_may_be_in_it(self, audit):
        items = [namespace(), manifests.claim("orders", annotations=FLUX_KEEP)]
        assert audit(*items).fates == {"orders": ("kept", "lost")}
        assert audit(*items, args=["-n", "other"]).fates == {"orders": KEPT}


class TestStatefulSets:
    @pytest.mark.parametrize(
        ("when", "fates"),
        [({}, KEPT), ({"whenDeleted": "Delete"}, LOST), ({"whenScaled": "Delete"}, ("lost", "kept"))],
    )
    def test_the_retention_policy_beats_markers(self, audit, when, fates):
        written = claim("data-db-0", annotations=FLUX_KEEP)
        result = audit(statefulset("db", replicas=2, **retention(**when)), written)
        assert result.fates == {"data-db-0": fates, "data-db-1": fates}
        assert result.column("mountedBy")["data-db-0"] == ["StatefulSet/db"]

    def test_a_set_that_is_kept_keeps_its_claims(self, audit):
        kept = statefulset("db", **retention(whenDeleted="Delete"))
        kept["metadata"]["annotations"] = FLUX_KEEP
        assert audit(kept).fates == {"data-db-0": KEPT}

    def test_the_policy_in_the_cluster_counts_too(self, audit):
        live = dumps.live(statefulset("db", **retention(whenDeleted="Delete")))
        assert audit(statefulset("db"), live=[live]).fates == {"data-db-0": LOST}

    def test_a_dump_without_the_set_shows_that_policy_on_the_claim(self, audit):
        live = provisioned("data-db-0")
        for item in live:
            if item["kind"] == "PersistentVolumeClaim":
                item["metadata"]["ownerReferences"] = [{"kind": "StatefulSet", "name": "db"}]
        assert audit(statefulset("db"), live=live).fates == {"data-db-0": LOST}

    def test_ordinals(self, audit):
        assert list(audit(statefulset("db", replicas=2, ordinals={"start": 5})).fates) == ["data-db-5", "data-db-6"]

    def test_a_dump_shows_the_claims_left_from_more_replicas(self, audit):
        live = [*provisioned("data-db-0"), *provisioned("data-db-3"), *provisioned("data-other-0")]
        assert audit(statefulset("db"), live=live).column("volume") == {
            "data-db-0": "pvc-data-db-0",
            "data-db-3": "pvc-data-db-3",
        }

    @pytest.mark.parametrize("replicas", [0, "${REPLICAS}"])
    def test_an_unknown_count_lists_the_first(self, audit, replicas):
        assert audit(statefulset("db", replicas=replicas)).assumes("replicas") == ["shop/data-db-0"]

    def test_past_the_limit_a_set_is_not_examined(self, audit):
        result = audit(statefulset("most", replicas=1000), statefulset("more", replicas=2**31 - 1))
        assert (result.status, len(result.fates)) == (1, 1000)
        assert "limit of 1000" in result.unexamined["StatefulSet/more"]


class TestReclaim:
    RETAINING = storage_class("ssd", provisioner="disk.example.com", reclaimPolicy="Retain")
    DELETING = storage_class("ssd", provisioner="disk.example.com")

    def test_dump_then_class_then_the_default(self, audit):
        orders = claim("orders")
        assert audit(orders, self.RETAINING, live=provisioned()).fates == {"orders": LOST}
        assert audit(orders, self.DELETING, live=provisioned(reclaim="Retain")).fates == {"orders": RELEASED}
        assert audit(orders, elsewhere=[self.RETAINING]).fates == {"orders": RELEASED}
        assert audit(orders, live=[self.RETAINING]).status == 0
        known, assumed = audit(orders, self.DELETING), audit(orders)
        assert known.fates == assumed.fates == {"orders": LOST}
        assert (known.assumes("reclaim policy"), assumed.assumes("reclaim policy")) == (None, ["shop/orders"])

    def test_the_default_class(self, audit):
        default = storage_class("ssd", default=True, reclaimPolicy="Retain")
        for result in (audit(manifests.claim("a"), default), audit(manifests.claim("a"), live=[default])):
            assert result.column("class", "prune") == {"a": ("ssd", "released")}

    @pytest.mark.parametrize(
        ("written", "applied", "fates"),
        [(None, "Retain", RELEASED), ("Retain", "Delete", LOST), ("Delete", "Retain", LOST), ("${X}", "Retain", LOST)],
    )
    def test_a_pv_must_retain_in_git_and_in_the_cluster(self, audit, written, applied, fates):
        live = [dumps.claim(), dumps.volume(persistentVolumeReclaimPolicy=applied)]
        items = [pv("disk", persistentVolumeReclaimPolicy=written), claim("orders", volumeName="disk")]
        assert audit(*items, live=live).fates == {"orders": fates}

    def test_a_class_says_nothing_of_a_named_pv(self, audit):
        result = audit(claim("orders", volumeName="disk"), self.RETAINING)
        assert (result.fates, result.assumes("the PV that it names")) == ({"orders": LOST}, ["shop/orders"])

    def test_the_loser_of_a_contest_may_be_provisioned(self, audit):
        items = [pv("disk"), claim("a"), claim("b")]
        assert audit(*items, self.DELETING).fates == {"a": LOST, "b": LOST}
        assert audit(*items, storage_class("ssd")).fates == {"a": RELEASED, "b": RELEASED}
        assert audit(*items, storage_class("ssd"), pv("other", **DELETE)).fates == {"a": LOST, "b": LOST}


NAMED = claim("orders", volumeName="disk")
REBUILDS = {
    "a claimRef": ("found", [pv("disk", claimRef=ref("orders")), claim("orders"), claim("rival")]),
    "a volumeName": ("found", [pv("disk"), NAMED]),
    "a rival that is too large": ("found", [pv("disk"), NAMED, claim("rival", "2Gi")]),
    "the only fit": ("found", [pv("disk"), claim("orders")]),
    "a selector": ("found", [pv("disk", labels={"a": "b"}), claim("orders", selector={"matchLabels": {"a": "b"}})]),
    "a rival": ("contested", [pv("disk"), NAMED, claim("rival")]),
    "a rival template": ("contested", [pv("disk"), NAMED, statefulset("db")]),
    "two fits": ("contested", [pv("disk"), pv("other"), claim("orders")]),
    "two claims name it": ("contested", [pv("disk"), NAMED, claim("rival", volumeName="disk")]),
    "a default class may come first": ("contested", [manifests.pv("disk"), manifests.claim("orders")]),
    "dataSourceRef out of sight": ("empty", [claim("orders", dataSourceRef=SOURCE)]),
    "dataSource": ("empty", [claim("orders", dataSource=SOURCE)]),
    "provisioned": ("empty", [claim("orders")]),
    "no such PV": ("empty", [claim("orders", volumeName="disk", dataSource=SOURCE)]),
    "too small": ("empty", [pv("disk", "1Mi"), NAMED]),
    "an old uid": ("empty", [pv("disk", claimRef=ref("orders", uid="old")), NAMED]),
    "half a claimRef": ("empty", [pv("disk", claimRef={"namespace": "shop"}), NAMED]),
    "never created": ("empty", [pv("disk", annotations={"kustomize.toolkit.fluxcd.io/ssa": "Ignore"}), NAMED]),
    "another default class": (
        "empty",
        [pv("disk"), manifests.claim("orders", volumeName="disk"), storage_class("other", default=True)],
    ),
}


class TestRebuild:
    @pytest.mark.parametrize("case", REBUILDS)
    def test_answers(self, audit, case):
        answer, items = REBUILDS[case]
        assert audit(*items).column("rebuild")["orders"] == answer

    def test_a_pv_that_only_the_cluster_has_is_not_rebuilt(self, audit):
        live = [dumps.claim(), dumps.volume()]
        assert audit(NAMED, live=live).column("volume", "rebuild") == {"orders": ("disk", "empty")}
        assert audit(NAMED, live=live, elsewhere=[pv("disk")]).column("rebuild") == {"orders": "found"}

    def test_being_bound_today_keeps_no_rival_off(self, audit):
        live = [dumps.claim(), dumps.volume(), *provisioned("rival")]
        result = audit(pv("disk"), NAMED, claim("rival"), live=live)
        assert result.column("rebuild") == {"orders": "contested", "rival": "empty"}

    def test_the_data_is_on_another_volume(self, audit):
        result = audit(pv("disk", claimRef=ref("orders")), claim("orders"), live=provisioned())
        assert result.column("volume", "prune", "rebuild") == {"orders": ("pvc-orders", "lost", "empty")}

    def test_replicas_can_swap_volumes(self, audit):
        assert set(audit(statefulset("db", replicas=2), pv("a"), pv("b")).column("rebuild").values()) == {"contested"}
        assert set(audit(statefulset("db", replicas=2), pv("a")).column("rebuild").values()) == {"contested"}

    @pytest.mark.parametrize(("by", "answer"), [("helm", "found"), ("flux", "contested")])
    def test_flux_lets_a_set_make_its_own_claim_first(self, audit, by, answer):
        items = [statefulset("db"), claim("data-db-0", volumeName="disk"), pv("disk")]
        assert audit(*items, by=by).column("rebuild") == {"data-db-0": answer}

    def test_a_pin_counts_only_once_it_is_written(self, audit, tmp_path):
        items = [pv("disk"), pv("other"), claim("orders")]
        good = write(tmp_path / "good.yaml", policy(pins=[{"claim": "orders", "volumeName": "disk"}]))
        assert audit(*items, args=["-c", good]).column("rebuild") == {"orders": "contested"}
        typo = write(tmp_path / "typo.yaml", policy(pins=[{"claim": "ordrs", "volumeName": "disk"}]))
        result = audit(*items, storage_class("ssd"), args=["-c", typo])
        assert (result.status, [finding["rule"] for finding in result.report["findings"]]) == (1, ["unmatched"])


class TestWhatIsNotWritten:
    STORAGE = {"storage": {"volumeClaimTemplate": {"spec": {"storageClassName": "ssd"}}}}  # noqa: RUF012
    PROMETHEUS = manifest("monitoring.coreos.com/v1", "Prometheus", "main", STORAGE, namespace="shop")

    @pytest.mark.parametrize(
        ("api_version", "kind", "spec", "is_listed"),
        [
            ("monitoring.coreos.com/v1", "Prometheus", STORAGE, False),
            ("monitoring.coreos.com/v1", "Prometheus", {"replicas": 1}, False),
            ("kafka.strimzi.io/v1", "KafkaNodePool", {"storage": {"type": "jbod"}}, False),
            ("kafka.strimzi.io/v1", "KafkaNodePool", {"storage": {"type": "ephemeral"}}, False),
            ("cluster.x-k8s.io/v1beta1", "Cluster", {"storage": {}}, False),
            ("apps.kruise.io/v1beta1", "StatefulSet", {"volumeClaimTemplates": [{}]}, True),
            ("helm.toolkit.fluxcd.io/v2", "HelmRelease", {"interval": "1h"}, True),
            ("kustomize.toolkit.fluxcd.io/v1", "Kustomization", {"path": "."}, True),
            ("argoproj.io/v1alpha1", "ApplicationSet", {"generators": []}, True),
        ],
    )
    def test_it_is_named_and_fails_the_audit(self, audit, api_version, kind, spec, is_listed):
        result = audit(manifest(api_version, kind, "main", spec))
        assert (result.status, list(result.unexamined)) == (int(is_listed), [f"{kind}/main"] * is_listed)

    def test_a_dump_shows_an_operators_claims(self, audit):
        live = [
            *provisioned("pg-1", ownerReferences=[{"kind": "Cluster", "name": "pg"}]),
            *provisioned("pg-2", labels={"cnpg.io/cluster": "pg"}),
            *provisioned("pg-other", labels={"cnpg.io/cluster": "other"}),
        ]
        result = audit(CNPG, self.PROMETHEUS, live=live)
        assert result.unexamined == {}
        assert result.fates == {"pg-1": LOST, "pg-2": LOST, "prometheus-main-db-prometheus-main-0": KEPT}
        assert result.column("mountedBy")["pg-1"] == ["Cluster/pg"]
        marked = CNPG | {"metadata": CNPG["metadata"] | {"annotations": FLUX_KEEP}}
        assert audit(marked, live=live).fates == {"pg-1": KEPT, "pg-2": KEPT}

    def test_a_dump_without_them_proves_nothing(self, audit):
        assert audit(CNPG, live=provisioned()).fates == {"pg-1": LOST}

    def test_a_chart_in_a_folder(self, audit, tmp_path):
        write(tmp_path / "apps/notes/Chart.yaml", {"name": "notes"})
        for path in ("apps", "apps/notes"):
            result = audit(args=[tmp_path / path])
            assert (result.status, list(result.unexamined)) == (1, [f"Chart/{tmp_path}/apps/notes"])

    def test_mounts(self, audit):
        rollout = deployment("canary", "orders") | {"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout"}
        items = [claim("orders"), statefulset("db"), deployment("backup", "data-db-0"), deployment("app", "gone")]
        result = audit(*items, rollout, elsewhere=[deployment("report", "orders")])
        assert result.column("mountedBy") == {
            "orders": ["Deployment/report", "Rollout/canary"],
            "data-db-0": ["StatefulSet/db", "Deployment/backup"],
        }
        assert result.assumes("shop/gone is looked after elsewhere") == []


def test_a_lock_gives_the_answers_of_its_dump(audit, claimpin, tmp_path):
    items = [claim("orders"), claim("other", annotations=FLUX_KEEP), statefulset("db"), CNPG]
    live = [
        *provisioned(annotations=FLUX_KEEP),
        *provisioned("other", "Retain"),
        *provisioned("pg-1", ownerReferences=[{"kind": "Cluster", "name": "pg"}]),
        *provisioned("pg-2", labels={"cnpg.io/cluster": "pg"}),
        dumps.live(statefulset("db", **retention(whenDeleted="Delete"))),
    ]
    (tmp_path / "lock").write_text(claimpin("harvest", "--lock", stdin=dumps.dump(*live)).out)
    expected = {"orders": KEPT, "other": RELEASED, "data-db-0": LOST, "pg-1": LOST, "pg-2": LOST}
    assert audit(*items, args=["--live", tmp_path / "lock"]).fates == audit(*items, live=live).fates == expected
