"""Random mixes of what --repo follows and what it cannot follow. $CLAIMPIN_SEEDS, such as 0:200, runs other seeds.

A part is a claim in a layout, an applier that reads the layout, and a route from the entry to that applier.
"""

import os
from dataclasses import dataclass, field
from random import Random

import pytest
from support import stream
from support.git import git
from support.manifests import claim, manifest
from support.repos import (
    ENTRY,
    URL,
    application,
    chart_spec,
    kustomization,
    kustomize_file,
    release,
    settings,
    source,
)

SEEDS = range(*map(int, os.environ.get("CLAIMPIN_SEEDS", "0:14").split(":")))
SYNC = {"automated": {"prune": True}}
FINALIZERS = ["resources-finalizer.argocd.argoproj.io"]
PLUGIN = {"apiVersion": "viaduct.ai/v1", "kind": "ksops", "metadata": {"name": "a"}, "files": ["./all.yaml"]}


@dataclass
class Part:
    name: str
    files: dict = field(default_factory=dict)
    holder: str = ""  # the file with the claim
    appliers: list = field(default_factory=list)
    reads_anything: bool = False
    can_lose_file: bool = False  # the build goes on without the holder
    story: list = field(default_factory=list)

    @property
    def folder(self):
        return f"apps/{self.name}"

    def hold(self, path):
        self.holder = path
        self.files[path] = [claim(self.name, namespace="apps"), self.filler]

    @property
    def filler(self):
        return settings("ConfigMap", self.name, "apps")

    def flux(self, path=None, **spec):
        self.appliers.append(kustomization(self.name, path or self.folder, **spec))

    def argo(self, **fields):
        self.appliers.append(application(self.name, self.folder, FINALIZERS, SYNC, **fields))


def plain(part):
    part.hold(f"{part.folder}/all.yaml")
    part.files[f"{part.folder}/more.yaml"] = settings("ConfigMap", f"{part.name}-more", "apps")
    part.can_lose_file = True


def with_base(part):
    part.hold(f"bases/{part.name}/all.yaml")
    part.files[f"bases/{part.name}/kustomization.yaml"] = kustomize_file("all.yaml")
    part.files[f"{part.folder}/kustomization.yaml"] = kustomize_file(f"../../bases/{part.name}")


def with_component(part):
    part.hold(f"components/{part.name}/all.yaml")
    part.files[f"components/{part.name}/kustomization.yaml"] = kustomize_file("all.yaml", kind="Component")
    part.files[f"{part.folder}/kustomization.yaml"] = kustomize_file(components=[f"../../components/{part.name}"])


def add_chart(part, name, **fields):
    part.files[f"charts/{name}/Chart.yaml"] = {"apiVersion": "v2", "name": name, "version": "1.0.0", **fields}
    return release(name, chart=chart_spec(f"./charts/{name}", reconcileStrategy="Revision"))


def with_release(part):
    part.hold(f"charts/{part.name}/templates/all.yaml")
    part.files[f"{part.folder}/release.yaml"] = add_chart(part, part.name)


def with_subchart(part):
    library = f"{part.name}-store"
    part.hold(f"charts/{library}/templates/all.yaml")
    add_chart(part, library)
    needs = [{"name": library, "version": "1.0.0", "repository": f"file://../{library}"}]
    part.files[f"{part.folder}/release.yaml"] = add_chart(part, part.name, dependencies=needs)


def unknown_path(part):
    part.flux("./${FOLDER}")
    part.reads_anything = True


def unknown_source(part):
    part.flux(source="${SOURCE}")


def pushed(part):
    part.appliers.append(source("OCIRepository", part.name, f"oci://registry.example.org/{part.name}"))
    part.flux("./", source=part.name, kind="OCIRepository")


def on_missing_branch(part):
    part.appliers.append(source("GitRepository", part.name, URL, ref={"branch": "absent"}))
    part.flux(source=part.name)


def with_generator(part):
    """The claim comes out of the plugin alone."""
    part.files, part.can_lose_file = {}, False
    part.hold(f"{part.folder}/all.yaml")
    part.files[f"{part.folder}/plugin.yaml"] = PLUGIN
    part.files[f"{part.folder}/kustomization.yaml"] = kustomize_file(generators=["plugin.yaml"])
    part.argo()


def with_jsonnet(part):
    part.files, part.can_lose_file = {}, False
    part.hold(f"lib/{part.name}.libsonnet")
    part.files[f"{part.folder}/main.jsonnet"] = f"import '../../lib/{part.name}.libsonnet'\n"
    part.argo()


def in_submodule(part):
    """It is not checked out, so the claim leaves by a new commit of the submodule."""
    part.files, part.holder, part.can_lose_file = {}, "", False
    part.flux()


APPLIERS = {
    "flux": Part.flux,
    "argo": Part.argo,
    "unknown namespace": lambda part: part.flux(targetNamespace="${TENANT}"),
    "unknown settings": lambda part: part.flux(postBuild={"substituteFrom": [{"kind": "Secret", "name": "a-${X}"}]}),
    "unknown path": unknown_path,
    "unknown source": unknown_source,
    "unknown flux field": lambda part: part.flux(skipFolders=["old"]),
    "unknown argo field": lambda part: part.argo(tagPrefix="v"),
    "other cluster": lambda part: part.flux(kubeConfig={"secretRef": {"name": "edge"}}),
    "pushed artifact": pushed,
    "flux branch": on_missing_branch,
    "argo branch": lambda part: part.argo(targetRevision="absent"),
    "plugin": lambda part: part.argo(plugin={"name": "custom"}),
    "generator": with_generator,
    "jsonnet": with_jsonnet,
    "submodule": in_submodule,
}


def directly(_):
    pass


def by_parent(part, **spec):
    part.files[f"parents/{part.name}/all.yaml"] = part.appliers
    part.appliers = [kustomization(f"{part.name}-parent", f"parents/{part.name}", **spec)]


def by_chart(part):
    part.files[f"charts/{part.name}-maker/templates/all.yaml"] = part.appliers
    part.files[f"makers/{part.name}/release.yaml"] = add_chart(part, f"{part.name}-maker")
    part.appliers = [kustomization(f"{part.name}-maker", f"makers/{part.name}")]


def by_resource_set(part):
    spec = {"resources": part.appliers}
    part.appliers = [manifest("fluxcd.controlplane.io/v1", "ResourceSet", part.name, spec, namespace="apps")]


def by_application_set(part):
    part.files[f"sets/{part.name}/only/all.yaml"] = part.appliers
    generator = {"git": {"repoURL": URL, "revision": "HEAD", "directories": [{"path": f"sets/{part.name}/*"}]}}
    template = {"metadata": {"name": f"{part.name}-made"}, "spec": application("a", "{{path}}", None, SYNC)["spec"]}
    spec = {"generators": [generator], "template": template}
    part.appliers = [manifest("argoproj.io/v1alpha1", "ApplicationSet", part.name, spec, namespace="argocd")]


def by_unknown_parent(part):
    by_parent(part, namePrefix="${PREFIX}")
    part.reads_anything = True


def past_the_limit(part):
    for depth in range(22):
        part.files[f"deep/{part.name}/{depth}/all.yaml"] = part.appliers
        part.appliers = [application(f"{part.name}-{depth}", f"deep/{part.name}/{depth}", FINALIZERS, SYNC)]
    part.reads_anything = True


LAYOUTS = [plain, plain, with_base, with_component, with_release, with_subchart]
ROUTES = [*[directly] * 5, by_parent, by_chart, by_resource_set, by_application_set]


def make_parts(random, seed):
    """The seed picks two appliers in turn, so that few seeds cover them all."""
    names = list(APPLIERS)
    parts = []
    for number, applier in enumerate([names[2 * seed % len(names)], names[(2 * seed + 1) % len(names)], None]):
        applier = applier or random.choice(["flux", "argo", *names])
        layout = random.choice(LAYOUTS)
        route = random.choice(ROUTES) if number < 2 or seed % 3 else [by_unknown_parent, past_the_limit][seed % 2]
        part = Part(f"part{number}", story=[layout.__name__, applier, route.__name__])
        for step in (layout, APPLIERS[applier], route):
            step(part)
        parts.append(part)
    return parts


def point_submodule(repo, part, digit):
    (repo.root / part.folder).mkdir(parents=True, exist_ok=True)
    git(repo.root, "update-index", "--add", "--cacheinfo", f"160000,{digit * 40},{part.folder}")


def remove_claim(random, repo, part):
    if not part.holder:
        point_submodule(repo, part, "2")
    elif part.can_lose_file and random.random() < 0.5:
        git(repo.root, "rm", "-q", "--cached", part.holder)
        repo.write({".git/info/exclude": part.holder})
    else:
        repo.write({part.holder: None if part.can_lose_file else stream(part.filler)})


@pytest.mark.parametrize("seed", SEEDS)
def test_no_removal_passes_and_no_harmless_change_fails(claimpin, repo, seed):
    random = Random(seed)
    parts = make_parts(random, seed)
    own = source("GitRepository", "flux-system", URL, recurseSubmodules=True)
    repo.write({"bystander/a.yaml": settings("ConfigMap", "bystander", color="red"), "README.md": "Old\n"})
    appliers = [applier for part in parts for applier in part.appliers]
    repo.write({f"{ENTRY}/all.yaml": [own, kustomization("bystander", "bystander"), *appliers]})
    for part in parts:
        repo.write(part.files)
        if not part.holder:
            point_submodule(repo, part, "1")
    repo.commit()

    def plan():
        result = claimpin("plan", "--repo", ENTRY, "--from-git=HEAD", "--offline", status=None, **repo.options)
        repo.write({".git/info/exclude": ""})
        git(repo.root, "reset", "-q", "--hard")
        return result

    for part in parts:
        remove_claim(random, repo, part)
        result = plan()
        assert result.status == 1, (part.story, result.out, result.err)
    repo.write({"README.md": "New\n"})
    if not any(part.reads_anything for part in parts):
        repo.write({"bystander/a.yaml": settings("ConfigMap", "bystander", color="blue")})
    result = plan()
    assert result.status == 0, ([part.story for part in parts], result.out, result.err)
