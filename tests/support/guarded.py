"""A release that `claimpin helm` guards, under the real Helm and on the real control plane."""

import os
from pathlib import Path

from support import run, stream, tool
from support.cluster import wait_for
from support.helm import private_environment
from support.manifests import claim, deployment, pv

NAME = "notes"


def app(claim_name="uploads", workload="web", **options):
    """A Deployment on its claim."""
    return [claim(claim_name, storageClassName="disk", **options), deployment(workload, claim_name)]


# The API server refuses this port, and Helm gets to an Ingress only after the claims and the workloads.
REFUSED = {
    "apiVersion": "networking.k8s.io/v1",
    "kind": "Ingress",
    "metadata": {"name": "web"},
    "spec": {"defaultBackend": {"service": {"name": "web", "port": {"number": 70000}}}},
}


def write_chart(folder, *templates):
    """Each template is an object or text."""
    (folder / "templates").mkdir(parents=True, exist_ok=True)
    (folder / "Chart.yaml").write_text("apiVersion: v2\nname: notes\nversion: 1.0.0\n")
    texts = [template if isinstance(template, str) else stream(template) for template in templates]
    (folder / "templates/all.yaml").write_text("---\n".join(texts))
    return folder


def user_environment(major, claimpin, folder, cluster=None):
    """A user with claimpin, this Helm and kubectl on PATH, and no plugin."""
    programs = [claimpin.path, tool(f"HELM{major}"), tool("KUBECTL")]
    (folder / "tmp").mkdir()
    path = os.pathsep.join([*(str(Path(program).parent) for program in programs), os.environ["PATH"]])
    own = {"PATH": path, "TMPDIR": folder / "tmp", "HOME": folder}
    return private_environment(folder / "helm") | own | (cluster.env if cluster else {})


class Guarded:
    def __init__(self, major, claimpin, cluster, folder):
        self.major, self.claimpin, self.cluster, self.folder = major, claimpin, cluster, folder
        self.env = user_environment(major, claimpin, folder, cluster)
        cluster.apply(*(pv(f"pv-{n}", storageClassName="disk") for n in range(3)))

    def __call__(self, *args, env=None, **options):
        return self.claimpin("helm", *args, env=self.env | (env or {}), **options)

    def plain(self, *args, **options):
        return run("helm", *args, env=self.env, **options)

    def chart(self, *templates):
        return write_chart(self.folder / "chart", *templates)

    def install(self, *templates, flags=(), plain=False, **options):
        """Returns once the claims are Bound, since a Pending claim has no data to guard."""
        result = (self.plain if plain else self)("install", NAME, self.chart(*templates), *flags, **options)
        self.wait_bound()
        return result

    def upgrade(self, *templates, flags=(), plain=False, **options):
        return (self.plain if plain else self)("upgrade", NAME, self.chart(*templates), *flags, **options)

    def wait_bound(self):
        wait_for(lambda: self.cluster.claim_uids(bound=True) == self.cluster.claim_uids())

    def claims(self):
        """The uid of each claim that is not being deleted, by name."""
        return {path.split("/")[1]: uid for path, uid in self.cluster.claim_uids().items()}

    def mounted(self, workload="web"):
        """The name and the uid of the claim that a Deployment mounts."""
        (volume,) = self.cluster.get("deploy", workload)["spec"]["template"]["spec"]["volumes"]
        name = volume["persistentVolumeClaim"]["claimName"]
        return name, self.claims().get(name)

    def revisions(self):
        """The status of each revision that Helm has stored."""
        labels = [secret["metadata"].get("labels", {}) for secret in self.cluster.items("secret").values()]
        stored = {int(each["version"]): each["status"] for each in labels if each.get("owner") == "helm"}
        return [stored[number] for number in sorted(stored)]
