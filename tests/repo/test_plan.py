"""`plan --repo --from-git`: what only the repository shows."""

import os
from pathlib import Path

import pytest
from support import run, tool
from support.audit import argocd_controller
from support.manifests import manifest
from support.repos import application
from support.shop import claim, verdicts, write
from support.upgrades import KEEP, OTHER, app, edited

SOURCE = {"kind": "GitRepository", "name": "flux-system", "namespace": "flux-system"}
PRUNE = {"kustomize.toolkit.fluxcd.io/prune": "disabled"}


def kustomization(name, **spec):
    spec = {"interval": "1h", "path": f"./{name}", "prune": True, "sourceRef": SOURCE} | spec
    return manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, spec, namespace="flux-system")


def release(chart="./charts/v1", **spec):
    spec = {"interval": "1h", "chart": {"spec": {"chart": chart, "sourceRef": SOURCE}}} | spec
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", spec, namespace="shop")


def chart(version, *items, name="web"):
    about = {"apiVersion": "v2", "name": name, "version": f"{version}.0.0"}
    return {f"charts/v{version}/Chart.yaml": [about], f"charts/v{version}/templates/all.yaml": items}


BASE = {
    "cluster/all.yaml": [kustomization("a"), kustomization("b")],
    "a/claim.yaml": [claim("plain")],
    "a/other.yaml": [OTHER],
    "b/release.yaml": [release()],
    "b/other.yaml": [edited(OTHER, "metadata name", "more")],
    **chart(1, claim("orders"), app()),
}


@pytest.fixture
def plan(claimpin, tmp_path):
    """Commits BASE with `old` in it, changes the working tree by `new`, and plans. None removes a file."""
    root = tmp_path / "checkout"
    folders = [str(Path(tool(name)).parent) for name in ("FLUX", "KUSTOMIZE", "HELM4")]
    env = {"PATH": os.pathsep.join([*folders, os.environ["PATH"]]), "XDG_CACHE_HOME": tmp_path / "cache"}

    def git(*args):
        return run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *args, cwd=root).out

    def lay(files):
        for name, items in files.items():
            write(root / name, *items) if items else (root / name).unlink(missing_ok=True)

    def plan(new, old=None):
        lay(BASE | (old or {}))
        git("init", "-q")
        git("add", "-A")
        git("commit", "-qm", "old")
        lay(new)
        before = git("status", "--porcelain")
        result = claimpin.reported(
            "plan", "--repo=cluster", "--from-git=HEAD", "--offline", cwd=root, env=env, status=None
        )
        assert result.status == (1 if verdicts(result) else 0), result.err
        assert git("status", "--porcelain") == before
        result.changes = {c["object"]["name"]: (c["action"], c["data"]) for c in result.report["changes"]}
        result.said = " ".join(finding["message"] for finding in result.report["findings"])
        return result

    return plan


def test_a_change_that_touches_no_storage(plan):
    result = plan({"a/other.yaml": [OTHER | {"data": {"a": "b"}}]})
    assert (result.changes, result.rules) == ({}, set())


def test_a_chart_bump_renames_the_claim(plan):
    result = plan({"b/release.yaml": [release("./charts/v2")], **chart(2, claim("store"), app("store"))})
    assert result.changes == {"orders": ("delete", "lost"), "store": ("create", "kept")}
    assert "so HelmRelease/web deletes it; Deployment/web starts on the empty shop/store" in result.said
    assert {finding["file"] for finding in result.report["findings"]} == {"b/release.yaml"}


@pytest.mark.parametrize(
    ("old", "is_lost"),
    [
        ({}, True),
        (chart(1, claim("orders", annotations=KEEP), app()), False),
        ({"b/release.yaml": [edited(release(), "metadata annotations", PRUNE)]}, False),
        ({"cluster/all.yaml": [kustomization("a"), kustomization("b", prune=False)]}, False),
    ],
    ids=["plain", "kept-claim", "kept-release", "no-prune"],
)
def test_a_removed_release(plan, old, is_lost):
    result = plan({"b/release.yaml": None}, old)
    assert result.changes == {"orders": ("delete", "lost") if is_lost else ("abandon", "kept")}
    assert ("HelmRelease/web is removed" in result.said) == is_lost


@pytest.mark.parametrize(
    ("spec", "lost"), [({}, ("delete", "lost")), ({"deletionPolicy": "Orphan"}, ("abandon", "kept"))]
)
def test_a_removed_kustomization_takes_its_release_along(plan, spec, lost):
    old = {"cluster/all.yaml": [kustomization("a"), kustomization("b", **spec)]}
    assert plan({"cluster/all.yaml": [kustomization("a")]}, old).changes == {"orders": lost}


@pytest.mark.parametrize(
    ("new", "says"),
    [
        ({"b/release.yaml": [release(releaseName="site")]}, "changes its release name from web to site"),
        (chart(1, claim("orders"), app(), name="fork"), "changes its chart name from web to fork"),
        ({"b/release.yaml": None, "a/release.yaml": [release()]}, "moves from Kustomization/b to Kustomization/a"),
    ],
    ids=["release", "chart", "parent"],
)
def test_a_release_that_is_installed_anew(plan, new, says):
    result = plan(new)
    assert result.changes == {"orders": ("recreate", "lost")}
    assert says in result.said


@pytest.mark.parametrize(("annotations", "rules"), [(None, {"claim-deleted"}), (PRUNE, set())])
def test_a_claim_moves_between_kustomizations(plan, annotations, rules):
    moved = [claim("plain", annotations=annotations)]
    assert plan({"a/claim.yaml": None, "b/claim.yaml": moved}, {"a/claim.yaml": moved}).rules == rules


def test_a_kept_claim_moves_from_a_release_to_a_kustomization(plan):
    kept = claim("orders", annotations=KEEP)
    result = plan({"a/orders.yaml": [kept], **chart(1, app())}, chart(1, kept, app()))
    assert result.rules == {"retention-lowered"}
    assert "moves to Kustomization/a, which ignores its keep marker" in result.said
    assert "kustomize.toolkit.fluxcd.io/prune: disabled" in result.report["findings"][0]["remedy"]


@pytest.mark.parametrize(("force", "rule"), [(True, "claim-recreated"), (False, "field-immutable")])
def test_spec_force(plan, force, rule):
    cluster = [kustomization("a", force=force), kustomization("b")]
    result = plan({"a/claim.yaml": [claim("plain", storageClassName="hdd")]}, {"cluster/all.yaml": cluster})
    assert result.rules == {rule}


def test_pruning_is_turned_on(plan):
    old = {"cluster/all.yaml": [kustomization("a", prune=False), kustomization("b")]}
    assert plan({"cluster/all.yaml": BASE["cluster/all.yaml"]}, old).rules == {"retention-lowered"}


def synced(defaults=(), own=""):
    """The files of an Application that prunes and cascades, with its sync options and those of its claim."""
    sync = {"automated": {"prune": True}, "syncOptions": list(defaults)}
    return {
        "cluster/all.yaml": [application("shop", "a", ["resources-finalizer.argocd.argoproj.io"], sync)],
        "a/claim.yaml": [claim("plain", annotations={"argocd.argoproj.io/sync-options": own})],
    }


NO_APPLICATION = {"cluster/all.yaml": [application("other", "c")], "c/other.yaml": [OTHER]}


def test_the_remedy_for_a_removed_application_saves_the_claim(plan):
    (finding,) = plan(NO_APPLICATION, synced(own="Prune=false")).report["findings"]
    assert finding["rule"] == "claim-deleted"
    assert "sync-options: Prune=false,Delete=false" in finding["remedy"]


def test_what_cannot_be_rendered_is_neither_deleted_nor_safe(plan):
    result = plan({"b/release.yaml": [release("./charts/missing")]})
    assert (result.changes, result.rules) == ({}, {"not-examined"})


def test_what_could_not_be_rendered_before_is_no_news(plan):
    assert not plan({"a/more.yaml": [claim("more")]}, {"b/release.yaml": [release("./charts/missing")]}).rules


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["--from-git=HEAD"], "need --repo"),
        (["--repo=.", "--from=old.yaml"], "do not go with --repo"),
    ],
)
def test_half_a_request_is_refused(claimpin, tmp_path, args, says):
    assert says in claimpin("plan", *args, cwd=tmp_path, status=2).err


def test_an_entry_that_the_commit_lacks_is_no_all_clear(plan):
    result = plan({"cluster/all.yaml": BASE["cluster/all.yaml"]}, {"cluster/all.yaml": []})
    assert verdicts(result) == {"not-examined"}
    assert "everything counts as new" in result.said


@pytest.mark.parametrize(
    ("own", "new", "rules"),
    [
        ("Prune=true", {"a/claim.yaml": None}, {"claim-deleted"}),
        ("Delete=true", {"a/claim.yaml": None}, set()),
        ("Delete=true", NO_APPLICATION, {"claim-deleted"}),
        ("Prune=true", NO_APPLICATION, set()),
    ],
)
@pytest.mark.parametrize("version", ["v3.3.0", "v3.4.0"])
def test_a_claim_overrides_its_applications_defaults(plan, own, new, rules, version):
    old = synced(["Prune=false", "Delete=false"], own) | {"cluster/argocd.yaml": [argocd_controller(version)]}
    assert verdicts(plan(new, old)) == (rules if version == "v3.4.0" else {"claim-deleted"})


@pytest.mark.parametrize(
    ("defaults", "own", "action"),
    [
        (["Replace=true"], "Force=true", "recreate"),
        ([], "Force=true,Replace=true", "recreate"),
        (["Replace=true", "Force=true"], "", "reject"),
        (["Force=true"], "Replace=true", "reject"),
        (["Replace=true", "ApplyOutOfSyncOnly=true"], "Force=true", None),
    ],
)
def test_an_application_that_replaces_by_force_deletes_an_unchanged_claim(plan, defaults, own, action):
    result = plan({"a/other.yaml": [OTHER | {"data": {"a": "b"}}]}, synced(defaults, own))
    assert result.changes == ({"plain": (action, "lost" if action == "recreate" else "kept")} if action else {})
