"""What only a repository tells an audit: who applies each claim, with which settings, and below which parent."""

import json
import re
import subprocess

import pytest
from support.audit import FLUX_KEEP, Audit, argocd_controller, namespace
from support.manifests import claim, claim_ref, deployment, manifest, pv, statefulset, storage_class
from support.repos import ENTRY, application, chart, chart_spec, kustomization, kustomize_file, release, source
from support.shop import policy

KEPT, LOST, WITH_NAMESPACE = ("kept", "kept"), ("lost", "lost"), ("kept", "lost")


@pytest.fixture
def audit(claimpin, repo):
    def run(files, *args):
        words = ("audit", "--repo", ENTRY, "--offline", "--format=json", *args)
        result = claimpin(*words, **repo.write(files).options, status=None)
        assert result.status in (0, 1), result.err
        return Audit(result.status, json.loads(result.out))

    return run


def test_each_kustomization_has_its_own_settings(audit):
    settings = {
        "prunes": {},
        "never": {"prune": False},
        "orphans": {"deletionPolicy": "Orphan"},
        "deletes": {"prune": False, "deletionPolicy": "Delete"},
        "suspended": {"suspend": True},
    }
    files = {f"apps/{name}/claim.yaml": claim(name, namespace="shop") for name in settings}
    result = audit(
        files | {f"{ENTRY}/apps.yaml": [kustomization(n, f"apps/{n}", **own) for n, own in settings.items()]}
    )
    assert result.fates == {
        "prunes": LOST,
        "never": KEPT,
        "orphans": ("lost", "kept"),
        "deletes": ("kept", "lost"),
        "suspended": ("lost", "kept"),
    }
    assert result.column("appliedBy", "file")["never"] == ("Kustomization/never", "apps/never/claim.yaml")
    assert result.assumes("stays suspended") == ["shop/suspended"]
    assert result.unexamined == {}


def test_a_namespace_goes_with_a_parent_but_not_with_a_stranger(audit):
    keeps = chart("charts/store", files={"templates/claim.yaml": statefulset("db")})
    names = ("parent", "sibling", "entry")
    files = {
        f"{ENTRY}/apps.yaml": [
            namespace("entry"),
            *(kustomization(n, f"apps/{n}") for n in ("releases", "namespaces")),
        ],
        "apps/namespaces/all.yaml": namespace("sibling"),
        "apps/releases/all.yaml": [namespace("parent"), *(release("db", namespace=name) for name in names)],
    }
    result = audit(files | keeps)
    fates = {entry["namespace"]: (entry["prune"], entry["uninstall"]) for entry in result.report["claims"]}
    assert fates == {"parent": WITH_NAMESPACE, "sibling": KEPT, "entry": KEPT}
    (marker,) = [f"{key}: {value}" for key, value in FLUX_KEEP.items()]
    assert result.remarks("remedies")[f"Annotate its Namespace with {marker}"] == ["parent/data-db-0"]


def test_fix_follows_the_remedy(audit, claimpin, repo):
    files = chart("charts/store") | {
        f"{ENTRY}/apps.yaml": kustomization("apps", "apps"),
        "apps/all.yaml": [namespace("apps"), claim("plain", namespace="apps"), release("store")],
        ".claimpin.yaml": policy(protectClaims="all"),
    }
    before = audit(files)
    assert (before.status, before.fates) == (1, {"plain": LOST, "store": LOST})
    assert before.column("appliedBy", "file")["store"] == ("HelmRelease/store", "apps/all.yaml")
    claimpin("fix", "--repo", ENTRY, **repo.options)
    after = audit({})
    assert (after.status, after.fates) == (0, {"plain": KEPT, "store": KEPT})


def test_applications(audit):
    cascades = {"finalizers": ["resources-finalizer.argocd.argoproj.io"], "syncPolicy": {"automated": {"prune": True}}}
    files = {f"apps/{name}/claim.yaml": claim(name) for name in ("auto", "manual")}
    apps = [application("auto", "apps/auto", **cascades), application("manual", "apps/manual")]
    result = audit(files | {f"{ENTRY}/apps.yaml": apps})
    assert result.fates == {"auto": LOST, "manual": LOST}
    assert result.assumes("does not prune by itself") == result.assumes("has no finalizer") == ["manual/manual"]


def test_an_applications_sync_options_are_defaults_for_its_claims(audit):
    cases = {  # the Application's options, the claim's, and its fates
        "default": (["Prune=false", "Delete=false"], "", KEPT),
        "confirm": (["Prune=confirm", "Delete=confirm"], "", KEPT),
        "prunes": (["Prune=false", "Delete=false"], "Prune=true", ("lost", "kept")),
        "deletes": (["Prune=false", "Delete=false"], "Delete=true", ("kept", "lost")),
        "recreated": (["Replace=true"], "Prune=false,Delete=false,Force=true", LOST),
        "replaced": (["Replace=true"], "Prune=false,Delete=false", KEPT),
    }
    files, apps = {}, []
    for name, (defaults, own, _) in cases.items():
        files[f"apps/{name}/claim.yaml"] = claim(name, annotations={"argocd.argoproj.io/sync-options": own})
        sync = {"automated": {"prune": True}, "syncOptions": defaults}
        apps.append(application(name, f"apps/{name}", ["resources-finalizer.argocd.argoproj.io"], sync))
    assert audit(files | {f"{ENTRY}/apps.yaml": apps}).fates["default"] == LOST
    result = audit(files | {f"{ENTRY}/apps.yaml": [*apps, argocd_controller("v3.4.1")]})
    assert result.fates == {name: case[2] for name, case in cases.items()}
    assert result.remarks("remedies")["Drop the sync options Force=true and Replace=true"] == ["recreated/recreated"]


def test_what_is_not_rendered_is_named_once_and_fails(audit):
    items = [
        source("HelmRepository", "public", "https://charts.example.org"),
        release("mail", chart=chart_spec("mailu", "HelmRepository", "public", version="2.1.2")),
        manifest("helm.cattle.io/v1", "HelmChart", "tenants", {"chart": "tenants"}, namespace="apps"),
        manifest("apps.kruise.io/v1beta1", "StatefulSet", "pg", {"volumeClaimTemplates": [{}]}, namespace="apps"),
    ]
    result = audit({f"{ENTRY}/apps.yaml": items})
    assert (result.status, len(result.report["notExamined"]), len(result.report["findings"])) == (1, 3, 3)
    assert set(result.unexamined) == {"HelmRelease/mail", "HelmChart/tenants", "StatefulSet/pg"}
    assert "chart mailu 2.1.2" in result.unexamined["HelmRelease/mail"]


def test_a_claim_that_is_applied_twice_has_one_row_with_the_worst_answers(audit):
    apps = [kustomization("never", "apps", prune=False), kustomization("orphans", "apps", deletionPolicy="Orphan")]
    users = [deployment(name, "data") for name in ("a", "b")]
    result = audit({f"{ENTRY}/apps.yaml": apps, "apps/all.yaml": [claim("data"), statefulset("db"), *users]})
    assert result.fates == {"data": ("lost", "kept"), "data-db-0": KEPT}
    assert result.column("appliedBy", "mountedBy")["data"] == (
        "Kustomization/orphans",
        ["Deployment/a", "Deployment/b"],
    )


def test_a_pinned_claim_that_is_applied_twice_is_told_so(audit):
    files = {f"{name}/all.yaml": claim("data", volumeName="disk") for name in ("a", "b")}
    apps = [kustomization(name, name) for name in ("a", "b", "disks")]
    result = audit(files | {f"{ENTRY}/apps.yaml": apps, "disks/all.yaml": pv("disk")})
    assert result.column("rebuild") == {"data": "contested"}
    assert "apply each of the two once" in str(result.report["remedies"])


def test_of_volumes_and_classes_only_those_of_the_claims_cluster_count_and_of_those_the_worst(audit):
    retains = [storage_class(name, reclaimPolicy="Retain") for name in ("far", "both", "near")]
    contents = {
        "elsewhere": ("other", [retains[0], storage_class("near"), pv("disk", claimRef=claim_ref("pinned", "own"))]),
        "first": ("prod", retains[1:]),
        "second": ("prod", storage_class("both")),
        "own": ("prod", [claim(name, storageClassName=name) for name in ("far", "both", "near")] + [claim("pinned")]),
    }
    apps = [
        application(name, name, syncPolicy={"automated": {"prune": True}}, cluster=cluster)
        for name, (cluster, _) in contents.items()
    ]
    result = audit({f"{name}/all.yaml": own for name, (_, own) in contents.items()} | {f"{ENTRY}/apps.yaml": apps})
    assert result.column("prune") == {"far": "lost", "both": "lost", "near": "released", "pinned": "lost"}
    assert result.column("rebuild")["pinned"] == "empty"


def test_the_command_for_a_missing_chart_can_be_pasted(claimpin, repo, server):
    name = "a-chart-whose-name-makes-the-command-too-long-for-one-line"
    server.publish(chart(name, name=name))
    wanted = {"name": name, "repo": server.url, "version": ">= 1.0.0 < 2.0.0", "releaseName": "store"}
    repo.write({"app/kustomization.yaml": kustomize_file("claim.yaml", helmCharts=[wanted])})
    repo.write({"app/claim.yaml": claim("data"), "argo/app.yaml": application("apps", "app")})
    out = claimpin("audit", "--repo=.", "--offline", status=1, **repo.options).out
    assert max(map(len, out.splitlines())) <= 100
    command = re.search(r"(?m)^    \$ ((?:.*\\\n)+.*)", out)[1]
    environment = repo.environment | {"PATH": f"{repo.programs}:/usr/bin", "HOME": repo.root.parent}
    subprocess.run(["sh", "-c", command], cwd=repo.root, env=environment, check=True)
    out = claimpin("audit", "--repo=.", "--offline", "--charts=charts", status=1, **repo.options).out
    assert out.startswith("2 of 2 claims can be deleted with their data and have no backup.\n")
