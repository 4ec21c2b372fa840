"""Following Argo CD ApplicationSets, and telling their clusters apart."""

import pytest
from support.manifests import claim, claim_ref, manifest, pv
from support.repos import URL, application, chart, kustomize_file

ROOT = "root.yaml"
PLAN = ("plan", "--repo", ROOT, "--from-git=HEAD", "--offline")


def application_set(generators, name, path, namespace=None, cluster="in-cluster", **spec):
    own = application(name, path)["spec"] | {"destination": {"name": cluster, "namespace": namespace or name}}
    spec |= {"generators": generators, "template": {"metadata": {"name": name}, "spec": own}}
    return manifest("argoproj.io/v1alpha1", "ApplicationSet", "set", spec, namespace="argocd")


def matching(kind, *patterns, **fields):
    items = [{"path": pattern.lstrip("!"), "exclude": pattern.startswith("!")} for pattern in patterns]
    return {"git": {"repoURL": URL, "revision": "HEAD", kind: items, **fields}}


def listing(*elements, **fields):
    return {"list": {"elements": list(elements), **fields}}


@pytest.mark.parametrize(
    ("go", "name", "path", "namespace"),
    [
        (False, "{{ path.basenameNormalized }}", "{{path}}", "{{path[1]}}"),
        (True, "{{ .path.basenameNormalized }}", "{{.path.path}}", "{{ index .path.segments 1 }}"),
    ],
)
def test_each_folder_is_an_application(repo, render, go, name, path, namespace):
    folders = ["apps/media/My_App", "apps/media/My_App/deep", "apps/media/.hidden", "apps/old/gone", "apps/db/pg"]
    generators = [matching("directories", "!apps/old/*", "apps/*/*")]
    repo.write({f"{folder}/claim.yaml": claim("data") for folder in folders})
    repo.write({ROOT: application_set(generators, name, path, namespace, goTemplate=go)})
    (repo.root / "apps/db/empty").mkdir()
    units = render(entry=ROOT)
    assert (list(units)[1:], units.unexamined) == (["set", "pg", "my-app"], {})
    assert {name: entry["written"].split(":")[0] for name, entry in units.claims.items()} == {
        "db/data": "apps/db/pg/claim.yaml",
        "media/data": "apps/media/My_App/claim.yaml",
    }


def test_files_matrices_merges_selectors_and_patches(repo, render):
    files = matching("files", "{{ .team }}/*.json", "!*/off.json", values={"full": "{{ .team }}-{{ .app.name }}"})
    teams = listing({"team": "red", "on": "yes"}, {"team": "blue", "on": "no"})
    matrix = {"matrix": {"generators": [teams | {"selector": {"matchLabels": {"on": "yes"}}}, files]}}
    base = listing(elementsYaml="[{id: a, values: {full: plain}}, {id: b, values: {full: lost}}]")
    merge = {"merge": {"mergeKeys": ["id"], "generators": [base, listing({"id": "b", "values": {"full": "won"}})]}}
    merge["merge"]["template"] = {"metadata": {}, "spec": {"project": "", "source": {"repoURL": "", "path": "other"}}}
    patch = "{{- if .ssa }}\nspec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}\n{{- end }}"
    repo.write(
        {
            ROOT: application_set([matrix, merge], "{{ .values.full }}", "data", goTemplate=True, templatePatch=patch),
            "red/deep/two.json": '[{"app": {"name": "a"}, "ssa": true}, {"app": {"name": "b"}, "ssa": false}]',
            "red/off.json": '{"app": {"name": "off"}}',
            "blue/one.json": '{"app": {"name": "c"}}',
            "data/claim.yaml": claim("data"),
            "other/claim.yaml": claim("other"),
        }
    )
    units = render(entry=ROOT)
    assert (list(units.claims), units.unexamined) == (["red-a/data", "red-b/data", "plain/other", "won/other"], {})
    assert (units["red-a"]["serverSide"], units["red-b"]["serverSide"]) == (True, False)


@pytest.mark.parametrize(
    ("generator", "name", "reason"),
    [
        ({"scmProvider": {}}, "{{ .name }}", "only Argo CD can run its scmProvider generator"),
        (listing({"other": "b"}), "app-{{ .name }}", "needs a parameter that its generator does not give"),
        (listing({"name": "b"}, template={"metadata": {"name": "{{ slugify .name }}"}}), "{{ .name }}", "slugify"),
    ],
)
def test_a_generator_that_cannot_be_run_leaves_the_others(repo, render, generator, name, reason):
    own = application_set([listing({"name": "a"}), generator], name, "data", "apps", goTemplate=True)
    repo.write({ROOT: own, "data/claim.yaml": claim("data")})
    units = render(entry=ROOT)
    assert (list(units.claims), list(units.unexamined)) == (["apps/data"], ["set"])
    assert reason in units.unexamined["set"]


@pytest.mark.parametrize(
    ("policy", "is_deleted"),
    [({}, True), ({"preserveResourcesOnDeletion": True}, False), ({"applicationsSync": "create-update"}, False)],
)
def test_a_removed_folder_takes_its_claims_along(claimpin, repo, policy, is_deleted):
    own = application_set([matching("directories", "apps/*")], "{{path.basename}}", "{{path}}", syncPolicy=policy)
    own["spec"]["template"]["metadata"]["annotations"] = {"argocd.argoproj.io/sync-options": "Prune=false"}
    repo.write({ROOT: own, "apps/a/c.yaml": claim("data"), "apps/b/c.yaml": claim("data")}).commit()
    result = claimpin.reported(*PLAN, **repo.write({"apps/b/c.yaml": None}).options, status=None)
    assert ("claim-deleted" in [finding["rule"] for finding in result.report["findings"]]) == is_deleted


def test_a_namesake_in_another_cluster_does_not_stand_in_for_a_claim(claimpin, repo, render):
    def deployed(*pairs):
        elements = [{"name": name, "cluster": cluster} for name, cluster in pairs]
        return {ROOT: application_set([listing(*elements)], "{{name}}", "data", "apps", "{{cluster}}")}

    def rules(*args):
        result = claimpin.reported(*PLAN, *args, **repo.options, status=None)
        return [finding["rule"] for finding in result.report["findings"]]

    repo.write(deployed(("a", "in-cluster"), ("b", "prod")) | {"data/claim.yaml": claim("data")}).commit()
    assert render(entry=ROOT).unexamined["b"].endswith("give --destination prod")
    units = render("--destination=prod", entry=ROOT)
    assert (len(units["a"]["objects"]), len(units["b"]["objects"]), units.unexamined) == (0, 1, {})
    repo.write(deployed(("a", "in-cluster")))
    assert rules() == ["not-examined"]
    assert rules("--destination=prod") == ["claim-deleted"]
    assert rules("--destination=https://kubernetes.default.svc") == []
    assert "their destinations are: in-cluster" in claimpin(*PLAN, "--destination=typo", **repo.options, status=2).err


def test_an_application_that_leaves_a_cluster_deletes_nothing_there(claimpin, repo):
    repo.write({ROOT: application("a", "data", syncPolicy={"automated": {"prune": True}}, cluster="prod")})
    repo.write({"data/claim.yaml": claim("data")}).commit()
    repo.write({ROOT: application("a", "data", syncPolicy={"automated": {"prune": True}}, cluster="new")})
    assert claimpin.reported(*PLAN, "--destination=prod", **repo.options, status=1).rules == {"not-examined"}


def test_a_namespace_that_no_parameter_fills_is_not_examined(repo, render):
    own = application_set([listing({"name": "a"})], "{{name}}", "data", "{{team}}")
    repo.write({ROOT: own, "data/claim.yaml": claim("data")})
    assert "the namespace in its template" in render(entry=ROOT).unexamined["set"]


OWN, VOLUMES = application("own", "apps/data", cluster="prod"), application("volumes", "volumes", cluster="prod")
TWIN = application("twin", "apps/data", cluster="stage")
FLEET = application_set(
    [{"matrix": {"generators": [{"clusters": {}}, matching("directories", "apps/*")]}}], "a", "{{path}}"
)
BUILT = {"apps/data/kustomization.yaml": kustomize_file("claim.yaml")}


@pytest.mark.parametrize(
    ("files", "args", "is_pinned"),
    [
        ({"bootstrap.yaml": application("root", "."), "other.yaml": application("other", "apps")}, (), True),
        ({ROOT: [OWN, VOLUMES, TWIN]}, ("--destination=prod",), False),
        ({ROOT: [OWN, VOLUMES, TWIN]} | BUILT, ("--destination=prod",), False),
        ({ROOT: [OWN, VOLUMES, FLEET]}, (), False),
        ({"stage.yaml": OWN}, (), False),
        ({"stage.yaml": application("all", "./apps/", directory={"recurse": True})}, (), False),
        ({ROOT: [OWN, application("volumes", "volumes", cluster="stage")]}, (), False),
    ],
)
def test_fix_pins_no_claim_that_goes_to_another_cluster(claimpin, repo, files, args, is_pinned):
    volume = pv("disk", claimRef=claim_ref("data", "own"))
    repo.write({ROOT: [OWN, VOLUMES], "apps/data/claim.yaml": claim("data"), "volumes/disk.yaml": volume} | files)
    result = claimpin.reported("fix", "--repo", ROOT, *args, status=None, **repo.options)
    assert result.status == ("Prune=false" not in (repo.root / "apps/data/claim.yaml").read_text())
    assert ("volumeName" in (repo.root / "apps/data/claim.yaml").read_text()) == is_pinned
    assert ("claimRef" in (repo.root / "volumes/disk.yaml").read_text()) != is_pinned
    assert ("built-apart" in result.rules) != is_pinned


@pytest.mark.parametrize("password", ["open-sesame", "pin7"])
def test_a_value_that_a_chart_makes_a_secret_of_stays_out_of_the_cache(repo, render, password):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {p: {{ .Values.password }} }\n"
    own = application_set([listing({"name": "a"})], "{{name}}", "charts/store")
    own["spec"]["template"]["spec"]["source"]["helm"] = {"valuesObject": {"password": password}}
    repo.write(chart("charts/store", files={"templates/secret.yaml": secret}))
    repo.write({"sets/set.yaml": own, "sets/kustomization.yaml": kustomize_file("set.yaml")})
    repo.write({ROOT: application("root", "sets")})
    assert list(render(entry=ROOT).claims) == ["a/a"]
    assert not [path for path in repo.cache.rglob("*") if path.is_file() and password.encode() in path.read_bytes()]
