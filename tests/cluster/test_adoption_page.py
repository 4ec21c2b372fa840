"""Runs docs/adoption.md. An `sh` block belongs to the routes that it is tagged with, or to all of them."""

import os
import re

import pytest
from support import ROOT, run, stream, tool
from support.appliers import make_applier, write_chart
from support.manifests import claim, claim_ref, deployment, pv
from support.markdown import blocks

PAGE = ROOT / "docs/adoption.md"
ROUTES = ("kubectl", "flux", "helm3", "helm4")

APP = (
    pv("pv-data", storageClassName="slow", claimRef=claim_ref("data"), persistentVolumeReclaimPolicy="Delete"),
    claim("data", storageClassName="slow"),
    deployment("app", "data"),
)
NO_SURGE = {"maxSurge": 0, "maxUnavailable": "100%"}


def commands(route):
    scripts = [block.text for block in blocks(PAGE) if block.language == "sh" and route in (block.tags or ROUTES)]
    return [re.sub(r"(?m)\s+# exits (\d+)\b.*$", r" && exit 1 || test $? = \1", script) for script in scripts]


class Reader:
    """Types the page's commands in `folder`, and checks after each that the claim is where it was."""

    def __init__(self, cluster, folder, programs, env=None):
        self.cluster, self.folder = cluster, folder
        (folder / "bin").mkdir()
        for name, path in (programs | {"kubectl": tool("KUBECTL")}).items():
            (folder / "bin" / name).symlink_to(path)
        self.env = (env or {}) | cluster.env | {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}
        cluster.wait_bound({"data": "pv-data"})
        self.uid = cluster.get("pvc", "data")["metadata"]["uid"]

    def types(self, *scripts):
        for script in scripts:
            run("bash", "-euo", "pipefail", "-c", script, cwd=self.folder, env=self.env)
            self.cluster.wait_bound({"data": "pv-data"})
            metadata = self.cluster.get("pvc", "data")["metadata"]
            assert (metadata["uid"], metadata.get("deletionTimestamp")) == (self.uid, None)


def assert_adopted(cluster):
    assert cluster.get("pv", "pv-data")["spec"]["persistentVolumeReclaimPolicy"] == "Retain"
    assert cluster.get("deploy", "app")["spec"]["strategy"]["rollingUpdate"] == NO_SURGE


@pytest.fixture
def manifests(tmp_path):
    file = tmp_path / "manifests/app.yaml"
    file.parent.mkdir()
    file.write_text(stream(*APP))
    return file


def test_every_block_is_on_a_route():
    assert {tag for block in blocks(PAGE) if block.language == "sh" for tag in block.tags} == set(ROUTES)


def test_kubectl_route(cluster, claimpin, manifests, tmp_path):
    cluster.kubectl("apply", "--server-side", "-f", manifests)
    reader = Reader(cluster, tmp_path, {"claimpin": claimpin.path})
    dump, start, stop = commands("kubectl")
    reader.types(dump, start)
    assert_adopted(cluster)
    reader.types(dump, start)
    assert cluster.get("deploy", "app")["spec"]["strategy"] == {"type": "Recreate"}
    reader.types(stop)
    assert "volumeName: pv-data" in manifests.read_text()


def test_flux_route(each_cluster, claimpin, manifests, tmp_path):
    each_cluster.apply(manifests.read_text())
    Reader(each_cluster, tmp_path, {"claimpin": claimpin.path}).types(*commands("flux"))
    for _ in range(3):
        each_cluster.apply(manifests.read_text())
        each_cluster.wait_bound({"data": "pv-data"})
    assert_adopted(each_cluster)


@pytest.mark.parametrize("route", ["helm3", "helm4"])
def test_helm_route(route, cluster, claimpin, tmp_path):
    helm = make_applier(route, cluster, claimpin, tmp_path).helm
    chart = write_chart(tmp_path / "chart", APP)
    template = chart / "templates/PersistentVolumeClaim-data.yaml"
    template.write_text("{{ if not (.Values.persistence).existingClaim }}\n" + template.read_text() + "{{ end }}\n")
    helm("install", "app", chart)
    reader = Reader(cluster, tmp_path, {"claimpin": claimpin.path, "helm": helm.path}, helm.env)
    start, stop = commands(route)
    reader.types(start, start)
    assert cluster.get("pv", "pv-data")["spec"]["persistentVolumeReclaimPolicy"] == "Retain"
    strategies = {"helm3": {"type": "Recreate"}, "helm4": {"type": "RollingUpdate", "rollingUpdate": NO_SURGE}}
    assert cluster.get("deploy", "app")["spec"]["strategy"] == strategies[route]
    reader.types(stop, stop)
    assert cluster.get("pvc", "data")["metadata"]["annotations"]["helm.sh/resource-policy"] == "keep"
