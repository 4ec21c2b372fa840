"""Following Argo CD Applications."""

import json

from support.git import git
from support.manifests import claim, manifest, statefulset
from support.repos import URL, application, chart, kustomize_file

ROOT = "root.yaml"


def test_an_app_of_apps_leads_to_folders_kustomizations_and_charts(repo, render):
    helm = {
        "releaseName": "own",
        "valueFiles": ["/values/prod.yaml", "absent.yaml"],
        "ignoreMissingValueFiles": True,
        "valuesObject": {"shown": {"b": "object", "c": "object"}},
        "parameters": [{"name": "shown.c", "value": "1,2"}],
    }
    options = {"namePrefix": "p-", "commonLabels": {"team": "a"}, "replicas": [{"name": "db", "count": "3"}]}
    children = [
        application("flat", "plain"),
        application("deep", "plain", directory={"recurse": True, "exclude": "{top.yaml,*/skip.*}"}),
        application("built", "overlay", kustomize=options),
        application("chart", "charts/store", helm=helm),
    ]
    repo.write(
        chart("charts/store", files={".argocd-source-chart.yaml": "helm: {releaseName: overridden}"})
        | {
            ROOT: application("root", "apps"),
            "apps/all.yaml": children,
            "plain/top.yaml": claim("top"),
            "plain/settings.yaml": "no: manifest",
            "plain/below/claim.json": json.dumps(claim("below")),
            "plain/below/skip.yaml": claim("skipped"),
            "overlay/kustomization.yaml": kustomize_file("../plain/top.yaml", "db.yaml"),
            "overlay/db.yaml": statefulset("db"),
            "values/prod.yaml": {"shown": dict.fromkeys("abc", "file")},
        }
    )
    units = render(entry=ROOT)
    assert {name: entry["written"].split(":")[0] for name, entry in units.claims.items()} == {
        "flat/top": "plain/top.yaml",
        "deep/below": "plain/below/claim.json",
        "built/p-top": "plain/top.yaml",
        "chart/overridden": "apps/all.yaml",
    }
    assert json.loads(units.annotation("chart/overridden", "values")) == {"a": "file", "b": "object", "c": "1,2"}
    (spec,) = [e["object"]["spec"] for e in units["built"]["objects"] if e["object"]["kind"] == "StatefulSet"]
    assert (spec["replicas"], spec["selector"]["matchLabels"]["team"]) == (3, "a")
    assert units["flat"]["parent"] == "Application argocd/root"


def test_several_sources_share_values_and_the_last_one_wins(repo, render, server):
    server.publish(chart("store"))
    sources = [
        {"repoURL": server.url, "chart": "store", "targetRevision": "1.*", "helm": {"valueFiles": ["$own/big.yaml"]}},
        {"repoURL": URL, "ref": "own"},
        {"repoURL": URL, "path": "first"},
        {"repoURL": URL, "path": "second"},
    ]
    files = {"first/c.yaml": claim("twice", "1Gi"), "second/c.yaml": claim("twice", "2Gi"), "big.yaml": "size: 9Gi"}
    repo.write(files | {"apps/db.yaml": application("db", sources=sources)})
    units = render(entry="apps")
    assert [len(units["db"]["objects"]), units.size("db/db"), units.size("db/twice")] == [2, "9Gi", "2Gi"]


def test_an_application_says_whether_it_applies_server_side(repo, render):
    applications = [
        application("plain", "data"),
        application("server", "data", syncPolicy={"syncOptions": ["ServerSideApply=true"]}),
    ]
    repo.write({ROOT: applications, "data/claim.yaml": claim("c")})
    units = render(entry=ROOT)
    assert (units["plain"]["serverSide"], units["server"]["serverSide"]) == (False, True)


def test_what_only_argo_cd_can_render_is_listed_and_changes_with_its_files(repo, render):
    folders = {"git": {"repoURL": URL, "directories": [{"path": "sets/*"}]}}
    generators = [{"matrix": {"generators": [{"scmProvider": {}}, folders]}}]
    template = application("{{path.basename}}", "{{path}}")
    generated = manifest(
        "argoproj.io/v1alpha1", "ApplicationSet", "set", {"generators": generators, "template": template}
    )
    applications = [
        application("foreign", "data", repoURL="https://git.example.org/team/other"),
        application("plugin", "data", plugin={"name": "own"}),
        application("jsonnet", "code"),
        application("held", "data", targetRevision="v9.9.9"),
        generated,
    ]
    git(repo.root, "remote", "add", "origin", "git@git.example.org:team/cluster.git")
    files = {"data/claim.yaml": claim("c"), "code/main.jsonnet": "{}", "sets/a/claim.yaml": claim("c")}
    repo.write(files | {ROOT: applications}).commit().write({"sets/a/claim.yaml": claim("renamed")})
    old, new = render(entry=ROOT, at="HEAD"), render(entry=ROOT)
    assert (set(new.unexamined), new.claims) == ({"foreign", "plugin", "jsonnet", "held", "set"}, {})
    assert {name for name in new if old[name]["inputs"] != new[name]["inputs"]} == {"set"}


def test_an_application_that_applies_the_entry_is_the_root_and_needs_no_flux(repo, render):
    (repo.programs / "flux").unlink()
    repo.write({"apps/all.yaml": [application("root", "apps"), application("db", "data")], "data/c.yaml": claim("c")})
    units = render(entry="apps")
    assert (list(units), list(units.claims)) == (["root", "db"], ["db/c"])


def test_the_tool_is_chosen_as_argo_cd_chooses_it(repo, render):
    apps = [
        application("neither", "both"),
        application("blank", "both", directory={"recurse": False}, helm={"valueFiles": []}),
        application("helm", "both", helm={"releaseName": "chart"}),
    ]
    built = {
        "both/kustomization.yaml": kustomize_file("claim.yaml", namePrefix="built-"),
        "both/claim.yaml": claim("a"),
    }
    repo.write(chart("both") | built | {ROOT: apps})
    assert list(render(entry=ROOT).claims) == ["neither/built-a", "blank/built-a", "helm/chart"]
