"""Finding the entry of each cluster from the root of a checkout, and the commit that plan compares with."""

import json

import pytest
from support.git import git
from support.hosts import policy
from support.manifests import claim, claim_ref, manifest, pv
from support.repos import URL, application, kustomization, kustomize_file, release, settings
from support.terminal import Terminal

PRUNES = {"syncPolicy": {"automated": {"prune": True}}, "finalizers": ["resources-finalizer.argocd.argoproj.io"]}
WEB = {"apps/web/claim.yaml": claim("data", namespace="web")}
OLD = {"parked/old/claim.yaml": claim("old", namespace="old")}


def bootstrap(folder):
    return {f"{folder}/flux-system/gotk-sync.yaml": kustomization("flux-system", f"./{folder}")}


def sync(path, kind="GitRepository", url=URL):
    return {"sync": {"kind": kind, "url": url, "ref": "refs/heads/main", "path": path}}


def folders(pattern):
    generators = [{"git": {"repoURL": URL, "revision": "HEAD", "directories": [{"path": pattern}]}}]
    template = {"metadata": {"name": "{{path.basename}}"}, "spec": application("{{path.basename}}", "{{path}}")["spec"]}
    spec = {"generators": generators, "template": template}
    return manifest("argoproj.io/v1alpha1", "ApplicationSet", "set", spec, namespace="argocd")


def chart(folder, **templates):
    about = {f"{folder}/Chart.yaml": "apiVersion: v2\nname: root\nversion: 1.0.0\n"}
    return about | {f"{folder}/templates/{name}.yaml": content for name, content in templates.items()}


@pytest.fixture
def call(claimpin, repo):
    git(repo.root, "remote", "add", "origin", URL)

    def run(command, *args, status=None, entries=(".",)):
        words = [command, *(f"--repo={entry}" for entry in entries), "--offline", *args]
        result = claimpin(*words, "--format=json", status=status, **repo.options)
        report = json.loads(result.out or result.err)
        result.report, result.words = report, words
        result.said = "\n".join(finding["message"] for finding in report["findings"])
        result.claims = sorted(f"{row['namespace']}/{row['name']}" for row in report.get("claims", ()))
        result.lost = [
            (row.get("cluster"), row["object"]["name"])
            for row in report.get("changes", ())
            if row.get("data") == "lost"
        ]
        return result

    return run


LAYOUTS = {
    "bootstrap, and an archived one": (
        "clusters/home",
        bootstrap("clusters/home")
        | {"clusters/home/web.yaml": kustomization("web", "./apps/web")}
        | {"parked/ks.yaml": kustomization("old", "./parked/old")},
    ),
    "a FluxInstance that a chart makes": (
        "flux/cluster",
        {
            "flux/cluster/web.yaml": kustomization("web", "./apps/web"),
            "setup/flux.yaml": release("flux", values={"instance": sync("flux/cluster")}),
            "parked/ks.yaml": kustomization("old", "./parked/old"),
        },
    ),
    "a FluxInstance that syncs an artifact": (
        "fleet",
        {
            "fleet/web.yaml": kustomization("web", "./apps/web", kind="OCIRepository"),
            "fleet/flux.yaml": manifest(
                "fluxcd.controlplane.io/v1",
                "FluxInstance",
                "flux",
                sync("fleet", "OCIRepository", "oci://example.org/fleet"),
                namespace="flux-system",
            ),
        },
    ),
    "one that a kustomization leaves out": (
        "root",
        {
            "root/kustomization.yaml": kustomize_file("web.yaml"),
            "root/web.yaml": kustomization("web", "./apps/web"),
            "root/old.yaml": kustomization("old", "./parked/old"),
        },
    ),
    "a sample in the documentation": (
        "argo",
        {"argo/web.yaml": application("web", "apps/web"), "docs/sample.yaml": application("old", "parked/old")},
    ),
    "an Application of Applications, and a parked one": (
        "root.yaml",
        {
            "root.yaml": application("root", "argo"),
            "argo/web.yaml": application("web", "apps/web"),
            "parked/app.yaml": application("old", "parked/old"),
        },
    ),
    "the first Application beside Argo CD's own kustomization": (
        "argocd/root.yaml",
        {
            "argocd/root.yaml": application("root", "argocd/apps"),
            "argocd/kustomization.yaml": kustomize_file("settings.yaml"),
            "argocd/settings.yaml": settings("ConfigMap", "argocd-cm"),
            "argocd/apps/all.yaml": [application("argocd", "argocd"), application("web", "apps/web")],
        },
    ),
    "an ApplicationSet": ("set.yaml", {"set.yaml": folders("apps/*")}),
    "a chart": ("system/root", chart("system/root", web=application("web", "apps/web"))),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_entry_is_found_and_named(repo, call, layout):
    entry, files = LAYOUTS[layout]
    repo.write(WEB | OLD | files)
    result = call("audit")
    assert (result.claims, result.report["notExamined"]) == (["web/data"], [])
    assert f"the cluster starts at {entry}\n" in result.said
    assert "nothing applies 1 file with claims: parked/old/claim.yaml" in result.said


@pytest.mark.parametrize("files", [{}, bootstrap("."), {"kustomization.yaml": kustomize_file("apps/web/claim.yaml")}])
def test_a_root_that_is_the_entry_stays_so(repo, call, files):
    repo.write(WEB | files)
    result = call("audit")
    assert (result.claims, "starts at" in result.said, "nothing applies" in result.said) == (["web/data"], False, False)


def test_a_folder_that_an_application_applies_is_not_also_applied_by_the_entry_around_it(repo, call):
    template = "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: {{ .Release.Name }}\n"
    repo.write({"argo/apps.yaml": [application("web", "argo/web"), application("db", "argo/db")]})
    repo.write(
        {"argo/web/claim.yaml": claim("data"), "argo/own/claim.yaml": claim("own")} | chart("argo/db", claim=template)
    )
    assert call("audit", entries=["argo"]).claims == ["argocd/own", "db/db", "web/data"]


def test_an_entry_that_an_application_takes_over_is_applied_once(repo, call):
    repo.write({"system/argo/all.yaml": [folders("system/*"), claim("cache")]})
    repo.write({"system/argo/kustomization.yaml": kustomize_file("all.yaml")})
    assert call("audit").claims == ["argo/cache"]


def test_applications_that_are_applied_by_hand_are_one_cluster(repo, call):
    for name in ("web", "db"):
        repo.write({f"{name}/app.yaml": application(name, f"{name}/all"), f"{name}/all/claim.yaml": claim("data")})
    for entries in (["."], ["web/app.yaml", "db/app.yaml"]):
        result = call("audit", entries=entries)
        assert (result.claims, "clusters" in result.report) == (["db/data", "web/data"], False)


def two_clusters(repo):
    for name in ("prod", "staging"):
        repo.write({f"clusters/{name}/apps.yaml": kustomization("apps", f"./apps/{name}")})
        repo.write({f"apps/{name}/kustomization.yaml": kustomize_file("../web")})
    return repo.write(WEB | {"apps/web/kustomization.yaml": kustomize_file("claim.yaml")})


@pytest.mark.parametrize("entries", [["."], ["clusters/prod", "clusters/staging"]])
def test_a_claim_that_leaves_one_of_two_clusters_is_lost_there(claimpin, repo, call, entries):
    two_clusters(repo).commit()
    rows = call("audit", entries=entries, status=1).report["claims"]
    assert [(row["cluster"], row["name"]) for row in rows] == [("clusters/prod", "data"), ("clusters/staging", "data")]
    repo.write({"apps/staging/kustomization.yaml": kustomize_file()})
    result = call("plan", entries=entries, status=1)
    assert result.lost == [("clusters/staging", "data")]
    assert [own["cluster"] for own in result.report["findings"] if own["severity"] != "notice"] == ["clusters/staging"]
    (run,) = json.loads(claimpin(*result.words, "--format=sarif", status=1, **repo.options).out)["runs"]
    assert "in cluster clusters/staging" in run["results"][-1]["message"]["text"]
    assert "## Cluster `clusters/staging`" in claimpin(*result.words, "--format=markdown", status=1, **repo.options).out


def test_named_entries_are_one_cluster_unless_they_share_an_applier_on_either_side(repo, call):
    repo.write(
        WEB | {"one/web.yaml": kustomization("web", "./apps/web"), "two/disks.yaml": kustomization("disks", "./disks")}
    )
    repo.write({"disks/pv.yaml": pv("disk", claimRef=claim_ref("data", "web"))})
    (row,) = call("audit", entries=["one", "two"]).report["claims"]
    assert (row["volume"], row.get("cluster")) == ("disk", None)
    repo.write({"two/web.yaml": kustomization("web", "./apps/web")}).commit().write({"two/web.yaml": None})
    changes = call("plan", entries=["one", "two"], status=1).report["changes"]
    assert [(own["cluster"], own["action"]) for own in changes if own["object"]["name"] == "data"] == [
        ("two", "delete")
    ]


def test_the_audit_of_several_clusters_opens_with_each_answer_and_says_nothing_twice(claimpin, repo):
    two_clusters(repo).write({f"docs/{'long-' * 12}{n}.yaml": claim("sample") for n in "ab"})
    words = ["audit", "--repo=.", "--offline"]
    lines = claimpin(*words, status=1, **repo.options).out.splitlines()
    answer = "1 of 1 claim can be deleted with its data and has no backup."
    assert lines[:2] == [f"clusters/prod: {answer}", f"clusters/staging: {answer}"]
    assert (max(map(len, lines)) <= 100, [line for line in lines if "warning" in line]) == (True, [])
    environment = repo.environment | {"PATH": f"{repo.programs}:/usr/bin"}
    with Terminal(claimpin.path, *words, env=environment, cwd=repo.root) as terminal:
        assert "\x1b[1;31mLOST" in terminal.finish()[1]


def test_a_new_cluster_beside_an_old_one_fails_nothing(repo, call):
    two_clusters(repo).commit().write({"clusters/dev/apps.yaml": kustomization("apps", "./apps/staging")})
    assert "clusters/dev applies nothing at HEAD" in call("plan", status=0).said


def test_a_named_entry_that_the_old_commit_lacks_fails(repo, call):
    two_clusters(repo).commit().write({"clusters/dev/apps.yaml": kustomization("apps", "./apps/staging")})
    assert "clusters/dev applies nothing at HEAD" in call("plan", status=1, entries=["clusters/dev"]).said


def test_the_chosen_entry_and_the_files_that_nothing_applies_are_named(claimpin, repo):
    two_clusters(repo).write(OLD)
    findings = json.loads(claimpin("audit", "--repo=.", "--offline", "--format=json", status=1, **repo.options).out)
    said = {finding["rule"]: finding["message"] for finding in findings["findings"]}
    assert "clusters/prod; clusters/staging" in said["entry-chosen"]
    assert "parked/old/claim.yaml" in said["not-applied"]


def test_a_checkout_without_an_applier_is_said_to_be_applied_whole(repo, call):
    repo.write(WEB)
    assert "every manifest of the checkout counts as applied" in call("audit", status=1).said


def test_a_pin_has_to_match_in_one_cluster_only(repo, call):
    two_clusters(repo).write({"clusters/prod/db.yaml": [claim("db", namespace="db"), pv("disk")]})
    repo.write({".claimpin.yaml": policy(pins=[{"claim": "db/db", "volumeName": "disk"}])})
    assert "unmatched" not in [finding["rule"] for finding in call("check").report["findings"]]
    repo.write({".claimpin.yaml": policy(pins=[{"claim": "db/typo", "volumeName": "disk"}])})
    assert "unmatched" in [finding["rule"] for finding in call("check", status=1).report["findings"]]


def test_a_dump_is_refused_for_several_clusters(repo, call):
    two_clusters(repo).write({".dump.yaml": "{apiVersion: v1, kind: List, items: []}"})
    assert "a dump is of one cluster" in call("audit", "--live=.dump.yaml", status=2).said


def test_the_destinations_of_one_argo_cd_are_told_apart(repo, call):
    apps = {name: application("web", "apps/web", cluster=name, **PRUNES) for name in ("east", "west")}
    for name, app in apps.items():
        app["metadata"]["name"] = name
    repo.write(WEB | {"argo/apps.yaml": list(apps.values())}).commit()
    repo.write({"argo/apps.yaml": apps["east"]})
    assert call("plan", status=1).lost == [("west", "data")]


PARENT = {"root.yaml": application("root", "argo", **PRUNES), "argo/web.yaml": application("web", "apps/web", **PRUNES)}
ALONE = {"argo/web.yaml": kustomization("web", "./apps/web")}


@pytest.mark.parametrize(
    ("before", "after", "lost"),
    [
        (PARENT, {"argo/web.yaml": None, "argo/README": "", "parked/web.yaml": PARENT["argo/web.yaml"]}, ["data"]),
        (ALONE, {"argo/web.yaml": None}, ["data"]),
        (ALONE, {"argo/web.yaml": None, "clusters/home/web.yaml": ALONE["argo/web.yaml"]}, []),
        (ALONE, {"argo/web.yaml": None, "archive/web.yaml": ALONE["argo/web.yaml"]}, ["data"]),
    ],
    ids=["parked", "the last one is deleted", "the entry moves", "the only entry is archived"],
)
def test_plan_follows_the_old_entries(repo, call, before, after, lost):
    repo.write(WEB | before).commit().write(after)
    if not any((repo.root / "argo").iterdir()):
        (repo.root / "argo").rmdir()
    assert [name for _, name in call("plan", status=len(lost)).lost] == lost


def test_plan_compares_with_the_merge_base(repo, call):
    repo.write(WEB | ALONE | {"apps/web/other.yaml": settings("ConfigMap", "other")}).commit()
    git(repo.root, "branch", "change")
    repo.write({"apps/web/later.yaml": claim("later", namespace="web")}).commit()
    assert "compared with HEAD" in call("plan", status=0).said
    git(repo.root, "checkout", "-q", "change")
    repo.write({"apps/web/claim.yaml": None}).commit()
    result = call("plan", status=1)
    assert (result.lost, "the merge base of this branch and main" in result.said) == ([(None, "data")], True)
    git(repo.root, "branch", "-D", "main")
    assert "needs --from-git" in call("plan", status=2).said


def test_at_a_terminal_the_checkout_is_the_input(claimpin, repo):
    repo.write(WEB | ALONE)
    environment = repo.environment | {"PATH": f"{repo.programs}:/usr/bin"}
    with Terminal(claimpin.path, "audit", "--offline", env=environment, cwd=repo.root / "apps") as terminal:
        status, screen = terminal.finish()
    assert (status, "the cluster starts at argo" in screen) == (1, True)
