"""The clusters generator, sourceHydrator, declared plugins, and the limit on what generators make."""

import base64

import pytest
from support.manifests import claim, manifest
from support.repos import URL, application, chart, kustomize_file

ROOT = "root.yaml"


def cluster(name, **labels):
    labels |= {"argocd.argoproj.io/secret-type": "cluster"}
    data = {"name": name, "server": f"https://{name}.example.org", "config": "token-of-the-cluster"}
    data = {key: base64.b64encode(value.encode()).decode() for key, value in data.items()}
    metadata = {"name": f"cluster-{name}", "namespace": "argocd", "labels": labels}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data}


def application_set(generator, name="{{name}}", **spec):
    own = application("web", "web")["spec"] | {"destination": {"server": "{{server}}", "namespace": name}}
    if spec.get("goTemplate"):
        own["destination"]["server"] = "{{.server}}"
    spec |= {"generators": [generator], "template": {"metadata": {"name": name}, "spec": own}}
    return manifest("argoproj.io/v1alpha1", "ApplicationSet", "set", spec, namespace="argocd")


@pytest.mark.parametrize("place", [ROOT, "by-hand/clusters.yaml"])
@pytest.mark.parametrize(
    ("generator", "name", "go", "namespaces"),
    [
        ({}, "{{name}}", False, ["east", "west", "in-cluster"]),
        ({"selector": {"matchLabels": {"env": "prod"}}}, "{{metadata.labels.env}}-{{name}}", False, ["prod-east"]),
        (
            {"selector": {"matchLabels": {"env": "dev"}}, "values": {"a": "x-{{.name}}"}},
            "{{.values.a}}",
            True,
            ["x-west"],
        ),
    ],
)
def test_the_clusters_generator_reads_the_secrets(repo, render, place, generator, name, go, namespaces):
    files = {ROOT: [application_set({"clusters": generator}, name, goTemplate=go)], "web/claim.yaml": claim("data")}
    files[place] = [*files.get(place, ()), cluster("east", env="prod"), cluster("west", env="dev")]
    repo.write(files)
    units = render(entry=ROOT)
    assert (list(units.claims), units.unexamined) == ([f"{own}/data" for own in namespaces], {})
    assert "token-of-the-cluster" not in units.text


def test_without_any_secret_only_argo_cds_own_cluster_is_known(repo, render):
    repo.write({ROOT: application_set({"clusters": {}}), "web/claim.yaml": claim("data")})
    units = render(entry=ROOT)
    assert list(units.claims) == ["in-cluster/data"]
    assert "the repository holds none" in units.unexamined["set"]


def test_a_hydrated_application_is_rendered_from_its_dry_source(repo, render):
    app = application("web")
    dry = {"repoURL": URL, "targetRevision": "HEAD", "path": "web"}
    del app["spec"]["source"]
    app["spec"]["sourceHydrator"] = {"drySource": dry, "syncSource": {"targetBranch": "env/prod", "path": "out"}}
    repo.write({ROOT: app, "web/claim.yaml": claim("data")})
    units = render(entry=ROOT)
    assert (list(units.claims), units.unexamined) == (["web/data"], {})


@pytest.mark.parametrize(
    ("program", "plugin", "claims", "says"),
    [
        ("kustomize", {}, ["web/listed"], None),
        ("directory", {}, ["web/listed", "web/unlisted"], None),
        ("helm", {}, ["web/web"], None),
        ("helm", {"env": [{"name": "HELM_ARGS", "value": "-f prod.yaml"}]}, ["web/web"], "cannot pass on"),
        ("helm", {"name": "other"}, [], "plugins: {other: kustomize}"),
    ],
)
def test_a_plugin_stands_for_the_program_that_the_policy_names(repo, render, program, plugin, claims, says):
    repo.write({ROOT: application("web", "web", plugin={"name": "sops"} | plugin)})
    repo.write({f"web/{name}.yaml": claim(name) for name in ("listed", "unlisted")})
    repo.write(
        {"helm": chart("web"), "kustomize": {"web/kustomization.yaml": kustomize_file("listed.yaml")}}.get(program, {})
    )
    units = render(f"--set=plugins.sops={program}", entry=ROOT)
    assert list(units.claims) == claims
    assert says in units.unexamined["web"] if says else not units.unexamined


def test_generators_that_multiply_past_the_limit_are_not_examined(repo, render):
    def square(a, b):
        return {
            "matrix": {"generators": [{"list": {"elements": [{key: str(n)} for n in range(35)]}} for key in (a, b)]}
        }

    discarded = square("c", "d") | {"selector": {"matchLabels": {"c": "none"}}}
    repo.write({ROOT: application_set({"matrix": {"generators": [square("a", "b"), discarded]}})})
    assert "make more than" in render(entry=ROOT).unexamined["set"]


@pytest.mark.parametrize(
    ("given", "image"),
    [("old:17", "old:17"), ("old=example.org:5000/new", "example.org:5000/new:1"), ("other:2", "renamed:16")],
)
def test_an_applications_images_replace_those_of_the_kustomization(repo, render, given, image):
    pod = manifest("v1", "Pod", "db", {"containers": [{"name": "db", "image": "old:1"}]})
    own = kustomize_file("pod.yaml", images=[{"name": "old", "newName": "renamed", "newTag": "16"}])
    repo.write({ROOT: application("web", "web", kustomize={"images": [given]})})
    repo.write({"web/pod.yaml": pod, "web/kustomization.yaml": own})
    assert render(entry=ROOT)["web"]["objects"][0]["object"]["spec"]["containers"][0]["image"] == image
