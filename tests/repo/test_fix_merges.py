"""fix --repo from the root of a checkout: a diff that its owner would merge."""

import pytest
import yaml
from support.audit import ARGOCD_KEEP, FLUX_KEEP, HELM_KEEP, SYNC_OPTIONS, namespace, retention
from support.git import git
from support.hosts import policy
from support.manifests import claim, claim_ref, deployment, manifest, pv, statefulset
from support.repos import ENTRY, application, chart, chart_spec, kustomization, kustomize_file, release

APP = {f"{ENTRY}/app.yaml": kustomization("app", "./app", targetNamespace="apps")}
ARGO = {"argo/app.yaml": application("apps", "app")}


@pytest.fixture
def call(claimpin, repo):
    def run(command, *args, status=0):
        result = claimpin.reported(command, "--repo=.", "--offline", *args, status=status, **repo.options)
        result.warnings = {own["rule"]: own for own in result.report["findings"] if own["severity"] != "notice"}
        return result

    return run


def read(repo, path):
    return yaml.safe_load((repo.root / path).read_text())


def marks(item):
    return item["metadata"].get("annotations", {})


def marks_of(units, name):
    return marks(units.claims[name]["object"]).items() - {("chart", "store-1.0.0"), ("values", "{}")}


def test_without_a_policy_each_claim_gets_its_own_appliers_marker(repo, call, render):
    repo.write(APP | chart("charts/store") | {"app/claim.yaml": claim("data"), "app/release.yaml": release("store")})
    repo.write({f"{ENTRY}/namespace.yaml": namespace("apps")}).commit()
    assert "would write one" in call("diff").err
    call("fix")
    units = render()
    assert (marks_of(units, "apps/data"), marks_of(units, "apps/store")) == (FLUX_KEEP.items(), HELM_KEEP.items())
    assert marks(read(repo, f"{ENTRY}/namespace.yaml")) == FLUX_KEEP
    assert read(repo, ".claimpin.yaml")["spec"] == {"protectClaims": "all"}
    assert [call(command).warnings for command in ("diff", "plan")] == [{}, {}]
    repo.write({"app/new.yaml": claim("new")})
    assert "app/new.yaml" in call("diff", status=1).out


def test_a_pair_under_argo_cd_gets_nothing_of_flux_or_helm(repo, call):
    repo.write(ARGO | {"app/claim.yaml": claim("data"), "app/pv.yaml": pv("disk", claimRef=claim_ref("data", "apps"))})
    call("fix")
    assert [marks(read(repo, f"app/{name}.yaml")) for name in ("claim", "pv")] == [ARGOCD_KEEP, ARGOCD_KEEP]


def test_the_markers_of_earlier_patches_stay(claimpin, repo, call):
    repo.write(APP | chart("charts/store") | {"app/release.yaml": release("store")})
    repo.write({".claimpin.yaml": policy(protectClaims="all")})
    words = ["flux", "-c", ".claimpin.yaml", "--release", "app/release.yaml"]
    claimpin(*words, stdin=yaml.safe_dump(claim("store", annotations={"a": "b"})), **repo.options)
    assert "kustomize.toolkit.fluxcd.io/prune" in (repo.root / "app/release.yaml").read_text()
    assert call("diff").out == ""


def test_a_policy_in_an_applied_root_is_not_applied(repo, call):
    repo.write({"claim.yaml": claim("data", namespace="apps")})
    call("fix")
    assert marks(read(repo, ".claimpin.yaml")) == {"config.kubernetes.io/local-config": "true"}
    assert call("diff").out == ""


def test_an_expendable_claim_and_its_namespace_get_no_marker(repo, call):
    labelled = claim("thumbs") | {"metadata": {"name": "thumbs", "labels": {"tier": "cache"}}}
    annotated = claim("tmp", annotations={"claimpin.dev/expendable": "true"})
    repo.write(
        APP | {"app/all.yaml": [namespace("apps"), claim("web-cache"), labelled, annotated, deployment("web", "tmp")]}
    )
    repo.write(
        {
            ".claimpin.yaml": policy(
                protectClaims="all", strategy="keep", expendable=["*/*-cache", {"matchLabels": {"tier": "cache"}}]
            )
        }
    )
    assert call("diff").out == ""
    repo.write({"app/data.yaml": claim("data")})
    assert call("diff", status=1).out.count("prune: disabled") == 2
    repo.commit().write({"app/new.yaml": claim("new-cache"), "app/all.yaml": [namespace("apps"), labelled]})
    changes = call("plan").report["changes"]
    assert {own["object"]["name"] for own in changes if own.get("expendable")} == {"new-cache", "web-cache", "tmp"}


def test_the_marker_goes_into_the_common_annotations_that_override_it(repo, call, render):
    common = {"commonAnnotations": {SYNC_OPTIONS: "ServerSideApply=true"}}
    repo.write(ARGO | {"app/kustomization.yaml": kustomize_file("base", **common)})
    repo.write({"app/base/kustomization.yaml": kustomize_file("all.yaml")})
    repo.write(
        {"app/base/all.yaml": [claim("data"), deployment("web", "data", strategy={"type": "Recreate"})]}
    ).commit()
    call("fix")
    assert git(repo.root, "diff", "--name-only").out.split() == ["app/kustomization.yaml"]
    assert render(entry="argo").annotation("apps/data", SYNC_OPTIONS) == "ServerSideApply=true,Prune=false,Delete=false"


def test_a_claim_that_stays_unprotected_fails_and_the_others_are_written(repo, call):
    repo.write(ARGO | chart("charts/store") | {"app/claim.yaml": claim("data")})
    repo.write({"argo/store.yaml": application("store", "charts/store")})
    for command in ("fix", "diff"):
        warning = call(command, status=1).warnings["unprotected"]
        assert (warning["object"]["name"], f"{SYNC_OPTIONS}: Prune=false,Delete=false" in warning["message"]) == (
            "store",
            True,
        )
    assert marks(read(repo, "app/claim.yaml")) == ARGOCD_KEEP


def test_a_claim_that_no_marker_saves_fails(repo, call):
    repo.write(APP | {"app/db.yaml": statefulset("db", **retention(whenDeleted="Delete"))})
    for command in ("fix", "diff"):
        warning = call(command, status=1).warnings["unprotected"]
        assert (warning["object"]["name"], warning["file"]) == ("data-db-0", "app/db.yaml")
        assert "whenDeleted and whenScaled to Retain" in warning["remedy"]


def test_a_claim_of_a_resource_set_is_named_with_its_marker_and_its_template(repo, call):
    spec = {"inputs": [{"name": "data"}], "resources": [claim("<< inputs.name >>", namespace="apps")]}
    repo.write(APP | {"app/set.yaml": manifest("fluxcd.controlplane.io/v1", "ResourceSet", "claims", spec)})
    warning = call("fix", status=1).warnings["unprotected"]
    assert "fluxcd.controlplane.io/prune: disabled" in warning["message"]
    assert "the ResourceSet's template" in warning["remedy"]


def test_fix_says_when_the_policy_asks_for_no_markers(repo, call):
    repo.write(APP | {"app/claim.yaml": claim("data"), ".claimpin.yaml": policy(expendable=["*/cache"])})
    assert "add protectClaims: all to the policy" in call("fix").err
    assert marks(read(repo, "app/claim.yaml")) == {}


def test_an_edit_that_plan_would_refuse_is_left_out(repo, call):
    repo.write(APP | {"app/claim.yaml": claim("data"), "app/pv.yaml": pv("disk", claimRef=claim_ref("data", "apps"))})
    repo.write({".claimpin.yaml": policy(protectClaims="all", bindBy="selector")}).commit()
    assert "plan would refuse" in call("fix").warnings["cannot-fix"]["message"]
    assert marks(read(repo, "app/claim.yaml")) == FLUX_KEEP
    assert call("plan").warnings == {}


def two_clusters(repo, **patch):
    for name in ("prod", "staging"):
        repo.write({f"clusters/{name}/app.yaml": kustomization("app", f"./app/{name}")})
        repo.write(
            {f"app/{name}/kustomization.yaml": kustomize_file("../base", **(patch if name == "staging" else {}))}
        )
    repo.write({"app/base/kustomization.yaml": kustomize_file("release.yaml", "claim.yaml", namespace="apps")})
    repo.write(
        chart("charts/store") | {"app/base/release.yaml": release("store"), "app/base/claim.yaml": claim("data")}
    )


def test_a_base_of_two_clusters_is_edited_once(repo, call, render):
    two_clusters(repo)
    assert call("fix").warnings == {}
    assert marks_of(render(entry="clusters/staging"), "apps/store") == HELM_KEEP.items()
    assert (repo.root / "app/base/claim.yaml").read_text().count("prune: disabled") == 1


def test_a_release_that_two_clusters_need_other_patches_in_gets_none(repo, call):
    renamed = '[{"op": "add", "path": "/spec/values", "value": {"name": "other"}}]'
    two_clusters(repo, patches=[{"target": {"kind": "HelmRelease"}, "patch": renamed}])
    assert "needs other edits" in call("fix", status=1).warnings["built-apart"]["message"]
    assert "postRenderers" not in read(repo, "app/base/release.yaml")["spec"]
    assert marks(read(repo, "app/base/claim.yaml")) == FLUX_KEEP


def test_a_chart_update_that_renames_the_claim_is_carried_over(repo, call, render):
    def version(number, name):
        items = [claim(name), deployment("web", name, strategy={"type": "Recreate"})]
        return chart("charts/store", version=number, files={"templates/claim.yaml": items})

    repo.write(APP | version("1.0.0", "data") | {"app/release.yaml": release("store")}).commit()
    repo.write(version("2.0.0", "storage"))
    call("plan", status=1)
    call("fix", "--carry-over")
    assert list(render().claims) == ["apps/data"]
    assert call("plan").warnings == {}
    repo.commit()
    assert (call("diff").out, call("diff", "--carry-over").out) == ("", "")


def store(number, name):
    return chart("charts/store", version=number, files={"templates/claim.yaml": [claim(name), deployment("web", name)]})


def test_a_carried_strategy_is_patched_once(repo, call):
    repo.write(APP | store("1.0.0", "data") | {"app/release.yaml": release("store")}).commit()
    repo.write(store("2.0.0", "storage"))
    call("fix", "--carry-over")
    assert (repo.root / "app/release.yaml").read_text().count("/spec/strategy") == 1
    assert call("plan").warnings == {}


def test_a_carry_over_after_the_commit_says_so_and_writes_nothing_that_plan_rejects(repo, call):
    repo.write(APP | store("1.0.0", "data") | {"app/release.yaml": release("store")}).commit()
    repo.write(store("2.0.0", "storage")).commit()
    (said,) = [own for own in call("fix", "--carry-over").report["findings"] if own["rule"] == "carry-over"]
    assert "--from-git" in said["remedy"]
    assert call("plan").warnings == {}


def test_an_operators_resource_is_patched_in_its_own_release_and_by_the_flux_command(claimpin, repo, call):
    cluster = manifest("postgresql.cnpg.io/v1", "Cluster", "db", {"instances": 1}, namespace="apps")
    repo.write(APP | chart("charts/store") | chart("charts/db", "db", files={"templates/claim.yaml": cluster}))
    repo.write({"app/store.yaml": release("store"), "app/db.yaml": release("db", chart=chart_spec("./charts/db"))})
    call("fix")
    assert ["kind: Cluster" in (repo.root / f"app/{name}.yaml").read_text() for name in ("db", "store")] == [
        True,
        False,
    ]
    assert "kind: Cluster" in claimpin("flux", "--set=protectClaims=all", stdin=yaml.safe_dump(cluster)).out
