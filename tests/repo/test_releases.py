"""Following HelmReleases."""

import hashlib
import json
from pathlib import Path

import pytest
from support import objects, run, stream
from support.chart_server import package
from support.hosts import by_identity, post_render
from support.manifests import claim, manifest
from support.repos import (
    CLAIM_TEMPLATE,
    ENTRY,
    Repository,
    chart,
    chart_spec,
    encrypted,
    kustomize_file,
    release,
    settings,
    source,
    write_files,
)

ALL = f"{ENTRY}/all.yaml"
STORE = chart("charts/store")


def values_from(kind, name, **fields):
    return {"kind": kind, "name": name, **fields}


def of_repository(name, version, chart_name="store", repository="web", **fields):
    return release(name, chart=chart_spec(chart_name, "HelmRepository", repository, version=version, **fields))


def by_reference(name, server, **ref):
    own = source("OCIRepository", name, f"{server.registry}/store", "apps", ref=ref, insecure=True)
    return [own, release(name, chartRef={"kind": "OCIRepository", "name": name})]


def test_a_release_is_helm_template_and_then_its_post_renderers(repo, render):
    def patch(value):
        operation = [{"op": "add", "path": "/spec/storageClassName", "value": value}]
        return {"kustomize": {"patches": [{"patch": json.dumps(operation), "target": {"name": "media-.*"}}]}}

    renderers = [patch("first"), patch("second")]
    hook = stream(claim("hook", annotations={"helm.sh/hook": "pre-install"}))
    test = stream(claim("test", annotations={"helm.sh/hook": "test"}))
    files = chart("charts/store", files={"templates/hook.yaml": hook, "templates/test.yaml": test})
    own = release("plex", targetNamespace="media", values={"size": "3Gi"}, postRenderers=renderers)
    repo.write(files | {ALL: "# Plex\n" + stream(own)})
    units = render()
    flags = ("-n", "media", "--set", "size=3Gi", "--skip-tests")
    real = run(repo.real["helm"], "template", "media-plex", "charts/store", *flags, cwd=repo.root).out
    assert objects(units["plex"]["beforePostRender"]) == objects(real)
    assert by_identity([e["object"] for e in units["plex"]["objects"]]) == by_identity(
        post_render(real, renderers).objects
    )
    assert {name: entry["written"] for name, entry in units.claims.items()} == dict.fromkeys(
        ("media/media-plex", "media/hook"), f"{ALL}:2"
    )


def test_release_names_and_common_metadata_are_fluxs(repo, render):
    long = "a" * 60
    keep = {"annotations": {"helm.sh/resource-policy": "keep"}}
    releases = [release("named", releaseName="own", commonMetadata=keep), release(long), release("old")]
    releases[2]["spec"]["install"] = {"serverSideApply": False}
    repo.write(STORE | {ALL: releases})
    units = render()
    assert set(units.claims) == {
        "apps/own",
        "apps/old",
        f"apps/{long[:40]}-{hashlib.sha256(long.encode()).hexdigest()[:12]}",
    }
    assert units.annotation("apps/own", "helm.sh/resource-policy") == "keep"
    assert (units["named"]["applier"], units["old"]["applier"]) == ("helm", "helm3")


def test_values_are_merged_in_fluxs_order(repo, render):
    references = [
        values_from("ConfigMap", "single", valuesKey="d", targetPath="shown.d"),
        values_from("ConfigMap", "generated"),
        values_from("Secret", "clear", valuesKey="more"),
        values_from("ConfigMap", "absent", optional=True),
    ]
    naming = {"kind": "ConfigMap", "fieldSpecs": [{"kind": "HelmRelease", "path": "spec/valuesFrom/name"}]}
    generator = [{"name": "generated", "files": ["values.yaml"]}]
    repo.write(
        STORE
        | {
            f"{ENTRY}/kustomization.yaml": kustomize_file(
                "all.yaml", namespace="apps", configMapGenerator=generator, configurations=["names.yaml"]
            ),
            f"{ENTRY}/names.yaml": {"nameReference": [naming]},
            f"{ENTRY}/values.yaml": {"shown": dict.fromkeys("abcd", "map")},
            ALL: [
                release("db", valuesFrom=references, values={"shown": {"c": "own", "d": "own"}}),
                settings("ConfigMap", "single", d="7"),
                settings("Secret", "clear", more="shown: {b: 2, c: 2}"),
            ],
        }
    )
    for _ in ("cold", "warm"):
        assert json.loads(render().annotation("apps/db", "values")) == {"a": "map", "b": 2, "c": "own", "d": 7}


def test_values_that_are_not_known_leave_a_release_unexamined_if_they_could_matter(repo, render):
    made = manifest("external-secrets.io/v1", "ExternalSecret", "x", {"target": {"name": "made"}}, namespace="apps")
    references = {
        "encrypted": values_from("Secret", "sops"),
        "absent": values_from("ConfigMap", "absent"),
        "made": values_from("Secret", "made", optional=True),
        "size": values_from("Secret", "sops", targetPath="size"),
        "switch": values_from("Secret", "sops", targetPath="persistence.enabled"),
        "password": values_from("Secret", "sops", targetPath="auth.password"),
    }
    releases = [release(name, valuesFrom=[reference]) for name, reference in references.items()]
    repo.write(STORE | {ALL: [*releases, made, encrypted("sops", "apps", "values.yaml")]})
    units = render()
    assert set(units.unexamined) == set(references) - {"password"}
    assert list(units.claims) == ["apps/password"]


@pytest.mark.parametrize("helm", ["HELM3", "HELM4"])
def test_charts_come_from_repositories_and_registries(render, server, tmp_path, helm):
    repo = Repository(tmp_path / helm, helm)
    digests = {v: server.publish(chart("store", version=v)) for v in ("1.0.0", "1.10.0", "1.9.0", "2.0.0")}
    sources = [source("HelmRepository", "web", server.url)]
    sources += [source("HelmRepository", "oci", server.registry, type="oci", insecure=True)]
    template = chart_spec("store", "HelmRepository", "web", version="1.9.0")["spec"]
    sources += [manifest("source.toolkit.fluxcd.io/v1", "HelmChart", "own", template, namespace="apps")]
    releases = [of_repository("exact", "1.0.0"), of_repository("range", "1.x"), of_repository("absent", "3.0.0")]
    releases += [
        of_repository("registry", "<2", repository="oci"),
        release("own", chartRef={"kind": "HelmChart", "name": "own"}),
    ]
    releases += by_reference("tag", server, tag="2.0.0") + by_reference("digest", server, digest=digests["1.9.0"])
    repo.write({ALL: sources + releases})
    units = render(of=repo)
    assert list(units.unexamined) == ["absent"]
    assert "chart store 3.0.0" in units.unexamined["absent"]
    versions = {
        "exact": "1.0.0",
        "range": "1.10.0",
        "registry": "1.10.0",
        "own": "1.9.0",
        "tag": "2.0.0",
        "digest": "1.9.0",
    }
    assert {name: unit["version"] for name, unit in units.items() if "version" in unit} == versions
    assert {name: units.annotation(f"apps/{name}", "chart") for name in versions} == {
        n: f"store-{v}" for n, v in versions.items()
    }


def test_a_chart_that_is_published_again_is_not_taken_from_the_cache(repo, render, server):
    releases = [of_repository("web", "1.0.0"), *by_reference("oci", server, tag="1.0.0")]
    repo.write({ALL: [source("HelmRepository", "web", server.url), *releases]})
    for size in ("1Gi", "2Gi"):
        server.publish(chart("store", files={"values.yaml": f"size: {size}"}))
        units = render()
        assert (units.size("apps/web"), units.size("apps/oci")) == (size, size)
    server.requests.clear()
    assert {name: reason.split("; fetch it with: ")[1] for name, reason in render("--offline").unexamined.items()} == {
        "web": f"mkdir -p charts && helm pull store --repo {server.url} --version 1.0.0 -d charts",
        "oci": f"mkdir -p charts && helm pull {server.registry}/store --version 1.0.0 --plain-http -d charts",
    }
    assert server.requests == []


def test_charts_on_disk_come_first_with_their_dependencies(repo, render, server, tmp_path):
    library = {
        "templates/claim.yaml": "",
        "templates/_claim.tpl": '{{ define "claim" }}' + CLAIM_TEMPLATE + "{{ end }}",
    }
    needs = [{"name": "common", "version": "~4.1", "repository": server.url}]
    files = chart("other/app", "app", dependencies=needs, files={"templates/claim.yaml": '{{ include "claim" . }}'})
    files |= chart("library/common", "common", "4.1.1", library, type="library") | chart("store", version="1.9.0")
    files |= {"store-1.10.0.tgz": package(chart("store", version="1.10.0")), "broken.tgz": b"no archive"}
    files |= {"renamed.tgz": package(chart("store", version="0.5.0"))}
    files |= {"other/app/LICENSE": Path("../../../LICENSE"), "../LICENSE": "text", "linked": tmp_path / "elsewhere"}
    write_files(tmp_path / "shelf", files | chart("../elsewhere", version="0.6.0"))
    releases = [
        of_repository("app", "1.0.0", "app"),
        of_repository("range", ">=1.0.0 <2"),
        of_repository("renamed", "0.5.0"),
    ]
    releases += [
        of_repository("linked", "0.6.0"),
        of_repository("absent", "2.0.0"),
        *by_reference("oci", server, tag="1.9.0"),
    ]
    repo.write({ALL: [source("HelmRepository", "web", server.url), *releases]})
    units = render("--charts", tmp_path / "shelf", "--offline")
    assert {name: units.annotation(name, "chart") for name in units.claims} == {
        "apps/app": "app-1.0.0",
        "apps/range": "store-1.10.0",
        "apps/renamed": "store-0.5.0",
        "apps/oci": "store-1.9.0",
        "apps/linked": "store-0.6.0",
    }
    assert units.unexamined["absent"].startswith("chart store 2.0.0 is not in --charts, and --offline is set")
    assert server.requests == []


def test_a_chart_in_the_checkout_gets_its_dependencies_and_values_files(repo, render, server):
    server.publish(
        chart("remote", "remote", files={"values.yaml": "{name: remote, size: 1Gi}", "big.yaml": "size: 9Gi"})
    )
    needs = [
        {"name": "remote", "version": "1.0.0", "repository": server.url},
        {"name": "near", "version": "1.0.0", "repository": "file://../near"},
    ]
    files = chart("charts/store", dependencies=needs, files={"values.yaml": "{name: default, size: 1Gi}"})
    files |= chart("charts/near", "near", files={"values.yaml": "{name: near, size: 1Gi}"})
    releases = [release("git", chart=chart_spec(valuesFiles=["./prod.yaml"]))]
    releases += [of_repository("packed", "1.0.0", "remote", valuesFiles=["values.yaml", "big.yaml"])]
    releases[1]["metadata"]["namespace"] = "packed"
    repo.write(files | {"prod.yaml": "size: 5Gi", ALL: [source("HelmRepository", "web", server.url), *releases]})
    units = render()
    sizes = {name: units.size(name) for name in units.claims}
    assert sizes == {"apps/git": "5Gi", "apps/remote": "1Gi", "apps/near": "1Gi", "packed/remote": "9Gi"}


def test_charts_are_rendered_for_the_policys_kubernetes(repo, render):
    template = CLAIM_TEMPLATE.replace(".Values.name", '(print "v" .Capabilities.KubeVersion.Minor)')
    repo.write(chart("charts/store", files={"templates/claim.yaml": template}) | {ALL: release("db")})
    assert list(render().claims) == ["apps/v34"]
    repo.write({".claimpin.yaml": manifest("claimpin.dev/v1", "StoragePolicy", "p", {"kubernetes": "1.24"})})
    assert list(render().claims) == ["apps/v24"]


def test_the_report_names_the_version_that_a_range_gave(repo, claimpin):
    repo.write(
        chart("shelf/store", version="1.4.0") | {ALL: [of_repository("range", "1.x"), of_repository("exact", "1.4.0")]}
    )
    result = claimpin.reported("check", "--repo", ENTRY, "--charts", "shelf", "--offline", status=None, **repo.options)
    assert [(f["object"]["name"], f["message"]) for f in result.report["findings"] if f["rule"] == "chart-version"] == [
        ("range", "chart store 1.4.0 was used for 1.x")
    ]


def test_hooks_that_share_a_name_do_not_stop_the_post_renderers(repo, render):
    hooks = [
        manifest("batch/v1", "Job", "job", {}, annotations={"helm.sh/hook": hook})
        for hook in ("pre-install", "post-upgrade")
    ]
    files = chart("charts/store", files={"templates/hooks.yaml": stream(*hooks)})
    repo.write(files | {ALL: release("db", commonMetadata={"annotations": {"team": "a"}})})
    assert render().annotation("apps/db", "team") == "a"


def test_a_definition_is_kept_without_its_schema_unless_it_is_in_the_crds_folder(repo, render):
    def definition(plural):
        spec = {"group": "example.org", "names": {"plural": plural, "kind": "Own"}}
        metadata = {"name": f"{plural}.example.org"}
        return {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": metadata} | {
            "spec": spec | {"scope": "Cluster", "versions": [{"name": "v1"}]}
        }

    files = {"templates/definition.yaml": definition("templated"), "crds/definition.yaml": definition("fixed")}
    repo.write(chart("charts/store", files=files) | {f"{ENTRY}/all.yaml": [release("db"), definition("plain")]})
    found = [own["object"] for unit in render().values() for own in unit["objects"]]
    assert [own["spec"] for own in found if own["kind"] == "CustomResourceDefinition"] == [
        {"group": "example.org", "names": {"plural": plural, "kind": "Own"}} for plural in ("plain", "templated")
    ]
