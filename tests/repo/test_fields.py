"""Every field of an applier or a source is modelled, cannot matter, or leaves its unit not examined."""

from collections import Counter, defaultdict

import pytest
import yaml
from support import Loader, run
from support.manifests import claim, manifest
from support.repos import ENTRY, URL, application, chart, kustomization, release, settings, source

# These select another cluster, so the unit fails whatever they hold.
REFUSED_WHOLE = {"kubeConfig"}
APPLIER_GROUPS = ("kustomize.", "helm.", "source.")


def leaves(schema, path=""):
    fields = schema.get("items", schema).get("properties", {})
    return [leaf for key, own in fields.items() for leaf in leaves(own, f"{path}.{key}".lstrip("."))] or [path]


def test_the_tables_cover_the_definitions_that_flux_installs(build, repo):
    tables = defaultdict(list)
    for line in run(build / "tests/repo/fields").out.splitlines():
        group, kind, role, *paths = line.split()
        tables[group, kind] += [(path, role) for path in paths]
    exported = run(repo.real["flux"], "install", "--export", "--components-extra=source-watcher", **repo.options)
    specs = [own["spec"] for own in yaml.load_all(exported.out, Loader) if own["kind"] == "CustomResourceDefinition"]
    specs = [spec for spec in specs if spec["group"].startswith(APPLIER_GROUPS)]
    assert {"Kustomization", "HelmRelease", "GitRepository"} <= {spec["names"]["kind"] for spec in specs}
    for spec in specs:
        table = tables[spec["group"], spec["names"]["kind"]]
        covering = {path for path, role in table if role == "idle"} | REFUSED_WHOLE
        fields = {
            leaf
            for version in spec["versions"]
            for leaf in leaves(version["schema"]["openAPIV3Schema"]["properties"]["spec"])
        }
        unlisted = {f for f in fields - dict(table).keys() if not any(f.startswith(f"{own}.") for own in covering)}
        assert not unlisted, spec["names"]["kind"]
    for kind, table in tables.items():
        assert [path for path, count in Counter(path for path, _ in table).items() if count > 1] == [], kind


def test_a_field_that_is_not_modelled_is_named(repo, render):
    generators = [{"matrix": {"generators": [{"list": {"elements": [{"a": "b"}], "shuffle": True}}] * 2}}]
    template = {"metadata": {"name": "made"}, "spec": application("made", "idle")["spec"]}
    items = [
        kustomization("top", "data", skipFolders=["a"]),
        kustomization("nested", "idle", postBuild={"substituteFrom": [{"kind": "Secret", "name": "a", "key": "b"}]}),
        kustomization("idle", "idle", timeout="1m", wait=True, healthChecks=[{"anything": 1}], unset=None),
        source("GitRepository", "own", URL, lfs=True),
        source("GitRepository", "flux-system", URL),
        kustomization("sourced", "idle", "own"),
        release("keeps", upgrade={"preserveValues": True}),
        release("resets", upgrade={"preserveValues": False}),
        application("argo", sources=[{"repoURL": URL, "path": "idle", "directory": {"depth": 2}}]),
        manifest("argoproj.io/v1alpha1", "ApplicationSet", "set", {"generators": generators, "template": template}),
    ]
    files = {"data/claim.yaml": claim("data"), "idle/a.yaml": settings("ConfigMap", "a"), **chart("charts/store")}
    repo.write(files | {f"{ENTRY}/all.yaml": items})
    units = render()
    reasons = {name: text.removeprefix("claimpin does not model ") for name, text in units.unexamined.items()}
    assert {name: text.split(";")[0].split(",")[0] for name, text in reasons.items()} == {
        "top": "its spec.skipFolders",
        "nested": "its spec.postBuild.substituteFrom[0].key",
        "sourced": "spec.lfs of its source GitRepository/own",
        "keeps": "its spec.upgrade.preserveValues",
        "argo": "its spec.sources[0].directory.depth",
        "set": "its spec.generators[0].matrix.generators[0].list.shuffle",
    }
    assert "default/data" in units.claims


@pytest.mark.parametrize(
    ("change", "rules"),
    [
        ({"README.md": "Hello\n"}, set()),
        ({"more/claim.yaml": None}, {"not-examined"}),
        ({"data/claim.yaml": None}, {"not-examined", "claim-deleted"}),
    ],
)
def test_a_change_beside_such_a_field(claimpin, repo, change, rules):
    repo.write({f"{folder}/claim.yaml": claim(folder) for folder in ("data", "more")})
    repo.write({"data/a.yaml": settings("ConfigMap", "a")})
    repo.write({f"{ENTRY}/all.yaml": kustomization("app", "data", extraPaths=["./more"])}).commit().write(change)
    result = claimpin.reported("plan", "--repo", ENTRY, "--from-git=HEAD", status=int(bool(rules)), **repo.options)
    assert result.rules == rules
