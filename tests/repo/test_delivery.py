"""The new side is what Git would deliver, and what Flux would pack of that."""

import pytest
from support.git import commit_all, git
from support.manifests import claim
from support.repos import (
    ENTRY,
    URL,
    application,
    chart,
    kustomization,
    kustomize_file,
    release,
    settings,
    source,
    write_files,
)

APP = {"app/store/claim.yaml": claim("data"), "app/web/a.yaml": settings("ConfigMap", "a")}
DELETED, UNSEEN, SAFE = ({"data": "delete"}, False), ({}, True), ({}, False)
SYNC = {"automated": {"prune": True}}


@pytest.fixture
def plan(claimpin, repo):
    def verdict(ref="HEAD"):
        words = ("plan", "--repo", ENTRY, f"--from-git={ref}", "--offline")
        result = claimpin.reported(*words, status=None, **repo.options)
        changes = {change["object"]["name"]: change["action"] for change in result.report["changes"]}
        assert result.status == int(bool(changes) or "not-examined" in result.rules), result.err
        return changes, "not-examined" in result.rules

    return verdict


def cluster(*items, **fields):
    own = source("GitRepository", "flux-system", URL, **fields)
    return {f"{ENTRY}/all.yaml": [own, *(items or [kustomization("app", "app")])]}


@pytest.mark.parametrize("pattern", ["claim.*", "store/"])
def test_a_file_that_git_ignores_is_gone(repo, plan, pattern):
    repo.write(APP | cluster()).commit().write({".gitignore": pattern})
    assert plan() == SAFE
    git(repo.root, "rm", "-q", "--cached", "app/store/claim.yaml")
    assert plan() == DELETED


def test_a_file_that_a_sparse_clone_leaves_out_is_there(repo, plan):
    repo.write(APP | cluster()).commit()
    git(repo.root, "sparse-checkout", "set", ENTRY, "app/web")
    assert not (repo.root / "app/store").exists()
    assert plan() == SAFE


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (cluster(sparseCheckout=["clusters", "./app/web"]), DELETED),
        (cluster(sparseCheckout=["clusters", "app"]), SAFE),
        (cluster(ignore="/app/store"), DELETED),
        (cluster(ignore="/*\n!/clusters/\n!/app/"), SAFE),
        ({"app/.sourceignore": "store/"}, DELETED),
        (cluster(ref={"branch": "next"}), UNSEEN),
        (cluster(include=[{"repository": {"name": "other"}, "toPath": "app/more"}]), UNSEEN),
        (cluster(include=[{"repository": {"name": "other"}, "toPath": "vendor/more"}]), SAFE),
    ],
)
def test_the_source_decides_what_is_packed(repo, plan, change, verdict):
    repo.write(APP | cluster()).commit().write(change)
    assert plan() == verdict


def test_a_chart_loses_the_template_that_its_source_ignores(repo, plan):
    repo.write(chart("charts/store") | cluster(release("data"))).commit()
    repo.write({".sourceignore": "claim.yaml"})
    assert plan() == DELETED


def test_a_kustomization_cannot_name_an_ignored_file(repo, plan):
    repo.write(APP | cluster() | {"app/kustomization.yaml": kustomize_file("store/claim.yaml")}).commit()
    repo.write({".sourceignore": "claim.yaml"})
    assert plan() == UNSEEN


@pytest.fixture
def submodule(repo, tmp_path):
    """The claim lies in the submodule app/store."""
    origin = write_files(tmp_path / "store", {"claim.yaml": claim("data"), "b.yaml": settings("ConfigMap", "b")})
    commit_all(origin)
    git(repo.root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", origin, "app/store")
    repo.write({"app/a.yaml": settings("ConfigMap", "a")} | cluster(recurseSubmodules=True)).commit()
    return repo.root / "app/store"


def test_a_submodule_is_read_at_the_commit_of_each_side(repo, plan, submodule):
    assert plan() == SAFE
    git(submodule, "rm", "-q", "claim.yaml")
    git(submodule, "commit", "-qm", "Remove the claim")
    assert plan() == UNSEEN
    repo.commit()
    assert plan("HEAD^") == DELETED
    git(repo.root, "submodule", "deinit", "-q", "app/store")
    assert (plan("HEAD^"), plan("HEAD")) == (UNSEEN, SAFE)


@pytest.mark.usefixtures("submodule")
def test_flux_leaves_submodules_out_unless_it_is_asked(repo, plan):
    repo.write(cluster())
    assert plan() == DELETED


def test_an_application_on_another_branch_is_read_from_there(repo, plan, render):
    app = application("app", "app", syncPolicy=SYNC, targetRevision="stable", directory={"recurse": True})
    repo.write(APP | {f"{ENTRY}/all.yaml": app}).commit()
    assert "follows the branch stable, which this clone lacks" in render().unexamined["app"]
    git(repo.root, "branch", "stable")
    repo.write({"app/store/claim.yaml": None})
    assert (plan(), list(render().claims)) == (SAFE, ["app/data"])


def test_a_change_that_is_meant_for_that_branch_counts(repo, plan):
    app = application("app", "app", syncPolicy=SYNC, targetRevision="stable", directory={"recurse": True})
    repo.write(APP | {f"{ENTRY}/all.yaml": app}).commit()
    git(repo.root, "switch", "-qc", "stable")
    repo.write({"README.md": "Stable\n"}).commit()
    git(repo.root, "switch", "-qc", "feature")
    repo.write({"app/store/claim.yaml": None}).commit()
    assert plan("HEAD^") == DELETED
