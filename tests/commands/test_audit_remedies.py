"""Each remedy of audit, followed word for word, turns the no into a yes."""

import copy
import itertools
import re
from functools import partial

import pytest
from support import dumps, objects, stream
from support.audit import ARGOCD_KEEP, FLUX_KEEP, HELM_KEEP, namespace, retention, run_audit
from support.backups import source
from support.manifests import manifest
from support.shop import claim, pv, ref, statefulset

KEEP = {"helm": HELM_KEEP, "flux": FLUX_KEEP, "argocd": ARGOCD_KEEP}
HOOK = {"helm.sh/hook": "pre-upgrade"}
SET_POLICY = "persistentVolumeClaimRetentionPolicy"


@pytest.fixture
def audit(claimpin, tmp_path):
    return partial(run_audit, claimpin, tmp_path)


class App:
    """One claim in a namespace of its own, with the objects that can take it with them."""

    def __init__(self, name, maker, annotations, holds_namespace, is_live):
        self.name = name
        self.written = {"Namespace": namespace(name)} if holds_namespace else {}
        metadata = {"namespace": name}
        if maker in ("claim", "both"):
            self.written["claim"] = claim("data-db-0", namespace=name, annotations=dict(annotations))
        if maker in ("set", "both"):
            self.written["set"] = statefulset("db", namespace=name, **retention(whenDeleted="Delete"))
        if maker == "operator":
            spec = {"instances": 1}
            self.written["Cluster"] = manifest("postgresql.cnpg.io/v1", "Cluster", "db", spec, namespace=name)
            metadata["ownerReferences"] = [{"kind": "Cluster", "name": "db"}]
        self.volume = dumps.volume(name=name, persistentVolumeReclaimPolicy="Delete")
        self.claim = dumps.claim(
            name="db-1" if maker == "operator" else "data-db-0", metadata=metadata, volumeName=name
        )
        self.applied = copy.deepcopy(self.written) if is_live or maker == "operator" else None

    def live(self):
        if self.applied is None:
            return []
        annotations = self.applied.get("claim", self.claim)["metadata"].get("annotations", {})
        bound = self.claim | {"metadata": self.claim["metadata"] | {"annotations": annotations}}
        return [bound, self.volume, *(item for key, item in self.applied.items() if key in ("set", "Namespace"))]

    def annotations(self, title):
        return self.written[title.split()[1]]["metadata"].setdefault("annotations", {})

    def follow(self, remedy, by):
        if "reclaim policy Retain" in remedy:
            self.volume["spec"]["persistentVolumeReclaimPolicy"] = "Retain"
            self.applied = self.applied or {}
            return
        for step in re.split(", (?:and )?(?!since)", remedy[0].lower() + remedy[1:]):
            if found := re.fullmatch("annotate (.*?) with (.*)", step):
                marker = KEEP[by] if "keep marker" in step else dict([found[2].split(": ")])
                for title in found[1].split(" and "):
                    self.annotations(title).update(marker)
            elif found := re.fullmatch("remove the hook annotation from (.*)", step):
                del self.annotations(found[1])["helm.sh/hook"]
            elif step.endswith(f"to Retain in its StatefulSet's {SET_POLICY}"):
                self.written["set"]["spec"][SET_POLICY] = {"whenDeleted": "Retain", "whenScaled": "Retain"}
            elif step.startswith("apply the manifests"):
                self.applied = copy.deepcopy(self.written)
            else:
                assert step == "name the applier with --by"


@pytest.mark.parametrize(
    ("told", "by"), [*((by, by) for by in (*KEEP, "kubectl")), *((None, by) for by in KEEP)], ids=str
)
def test_remedies_for_lost_data(audit, told, by):
    cases = itertools.product(
        ["claim", "set", "both", "operator"],
        [{}, *KEEP.values(), HOOK, HOOK | HELM_KEEP | ARGOCD_KEEP | FLUX_KEEP],
        [False, True],
        [False, True],
    )
    apps = {f"app{n}": App(f"app{n}", *case) for n, case in enumerate(cases)}

    def run(applier):
        written = [item for app in apps.values() for item in app.written.values()]
        result = audit(*written, by=applier, live=[item for app in apps.values() for item in app.live()])
        assert len(result.report["claims"]) == len(apps)
        return result, {c["namespace"] for c in result.report["claims"] if "lost" in (c["prune"], c["uninstall"])}

    before, lost = run(told)
    assert len(lost) > len(apps) / 2
    helped = []
    for remedy, claims in before.remarks("remedies").items():
        for name in [] if remedy.startswith("Back it up") else [path.split("/")[0] for path in claims]:
            apps[name].follow(remedy, by)
            helped.append(name)
    assert sorted(helped) == sorted(lost)
    after, lost = run(by)
    assert (after.status, lost) == (0, set())


def test_a_marker_that_flux_never_applies(audit):
    written = claim("orders", annotations=FLUX_KEEP | {"kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent"})
    volume = dumps.volume(persistentVolumeReclaimPolicy="Delete")
    assert "with kubectl annotate" in next(iter(audit(written, live=[dumps.claim(), volume]).remarks("remedies")))
    assert audit(written, live=[dumps.claim(metadata={"annotations": FLUX_KEEP}), volume]).status == 0


def only_remedy(result, name="orders"):
    (remedy,) = [text for text, claims in result.remarks("remedies").items() if f"shop/{name}" in claims]
    return remedy


class TestRebuild:
    KEPT = partial(claim, "orders", annotations=FLUX_KEEP)

    def test_harvested_volumes_are_found(self, audit, claimpin):
        live = [
            item
            for name in ("orders", "data-db-0")
            for item in (dumps.claim(name=name, volumeName=f"pvc-{name}"), dumps.volume(name=f"pvc-{name}", owner=name))
        ]
        items = [self.KEPT(), statefulset("db")]
        assert "harvest --volumes-only" in only_remedy(audit(*items), "data-db-0")
        volumes = claimpin("harvest", "--volumes-only", stdin=dumps.dump(*live)).objects
        assert audit(*items, *volumes, live=live).column("rebuild") == {"orders": "found", "data-db-0": "found"}

    def test_a_backup(self, audit):
        assert "Back it up" in only_remedy(audit(self.KEPT()))
        assert audit(self.KEPT(), source("orders")).remarks("remedies") == {}

    def test_a_backup_that_does_not_count_is_named(self, audit):
        remedies = audit(self.KEPT(), source("orders", paused=True)).remarks("remedies")
        assert any("ReplicationSource/orders is paused" in text for text in remedies)

    @pytest.mark.parametrize(
        ("words", "volume", "mended"),
        [
            ("Reserve its PV", pv("disk"), pv("disk", claimRef=ref("orders"))),
            ("Commit the PV that it names", pv("other"), pv("disk", claimRef=ref("orders"))),
            ("no other claim names", pv("disk", claimRef=ref("rival")), pv("disk", claimRef=ref("orders"))),
            ("Make it fit", pv("disk", "1Mi"), pv("disk", claimRef=ref("orders"))),
            (
                "ssa: IfNotPresent",
                pv("disk", claimRef=ref("orders"), annotations={"kustomize.toolkit.fluxcd.io/ssa": "Ignore"}),
                pv("disk", claimRef=ref("orders"), annotations={"kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent"}),
            ),
        ],
    )
    def test_mended_volumes(self, audit, words, volume, mended):
        items = [self.KEPT(volumeName="disk"), claim("rival")]
        assert words in only_remedy(audit(volume, *items))
        assert audit(mended, *items).column("rebuild")["orders"] == "found"

    @pytest.mark.parametrize("reference", [ref("orders", uid="old"), {"name": "orders"}, {"namespace": "shop"}])
    def test_the_filter_mends_a_claim_ref(self, audit, claimpin, reference):
        items = [pv("disk", claimRef=reference), self.KEPT(volumeName="disk")]
        assert "claimpin fix" in only_remedy(audit(*items))
        assert audit(*objects(claimpin(stdin=stream(*items)).stdout)).column("rebuild") == {"orders": "found"}

    def test_the_volume_that_it_has_in_the_cluster(self, audit, claimpin):
        live = [dumps.claim(metadata={"annotations": FLUX_KEEP}), dumps.volume()]
        assert "that it has in the cluster" in only_remedy(audit(pv("old"), self.KEPT(volumeName="old"), live=live))
        harvested = claimpin("harvest", stdin=dumps.dump(*live)).objects
        assert audit(*harvested, live=live).column("rebuild") == {"orders": "found"}
