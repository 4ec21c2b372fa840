"""Auditing objects in the namespace `shop`, and reading the answers."""

import json
from dataclasses import dataclass

from support import stream
from support.dumps import dump
from support.manifests import present

HELM_KEEP = {"helm.sh/resource-policy": "keep"}
FLUX_KEEP = {"kustomize.toolkit.fluxcd.io/prune": "disabled"}
SYNC_OPTIONS = "argocd.argoproj.io/sync-options"
ARGOCD_KEEP = {SYNC_OPTIONS: "Prune=false,Delete=false"}


def namespace(name="shop", annotations=None):
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": present({"name": name, "annotations": annotations})}


def argocd_controller(version):
    """The workload whose image tells the version of Argo CD."""
    pod = {"spec": {"containers": [{"name": "controller", "image": f"example.org/argoproj/argocd:{version}"}]}}
    metadata = {"name": "argocd-application-controller", "namespace": "argocd"}
    return {"apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": metadata, "spec": {"template": pod}}


def retention(**when):
    return {"persistentVolumeClaimRetentionPolicy": when}


@dataclass
class Audit:
    status: int
    report: dict

    def column(self, *fields):
        """From a claim's name to one field, or to a tuple of several."""
        rows = {claim["name"]: tuple(claim[field] for field in fields) for claim in self.report["claims"]}
        assert len(rows) == len(self.report["claims"])
        return {name: row if len(fields) > 1 else row[0] for name, row in rows.items()}

    @property
    def fates(self):
        return self.column("prune", "uninstall")

    @property
    def unexamined(self):
        return {f"{entry['kind']}/{entry['name']}": entry["reason"] for entry in self.report["notExamined"]}

    def remarks(self, key):
        return {remark["text"]: remark["claims"] for remark in self.report[key]}

    def assumes(self, words):
        """The claims of the one assumption that has these words, or None."""
        found = [claims for text, claims in self.remarks("assumptions").items() if words in text]
        assert len(found) < 2
        return found[0] if found else None


def run_audit(claimpin, folder, *items, by="flux", live=None, elsewhere=None, args=()):
    args = ["audit", "--format", "json", *args, *(["--by", by] if by else [])]
    for option, objects in (("--live", live), ("--with", elsewhere)):
        if objects is not None:
            (folder / "context").mkdir(exist_ok=True)
            path = folder / "context" / f"{option[2:]}.json"
            path.write_text(dump(*objects))
            args += [option, path]
    # Through JSON, so that objects which share a part get no anchors.
    result = claimpin(*args, stdin=stream(*json.loads(json.dumps(items))), status=None)
    assert result.status in (0, 1), result.err
    return Audit(result.status, json.loads(result.out))
