"""Changes that give the same render on both sides, and that `plan` must not call safe."""

import pytest
from support.manifests import claim
from support.repos import ENTRY, application, chart, kustomization, release, settings, source, write_files

OTHER = "https://git.example.org/team/other"


@pytest.fixture
def warnings(claimpin, repo):
    def run(old, new, *args):
        repo.write({f"{ENTRY}/apps.yaml": old}).commit().write({f"{ENTRY}/apps.yaml": new})
        words = ("plan", "--repo", ENTRY, "--from-git=HEAD", "--offline", *args)
        result = claimpin.reported(*words, **repo.options, status=None)
        assert result.status == bool(result.report["findings"]), result.err
        return [(finding["rule"], finding["message"]) for finding in result.report["findings"]]

    return run


def built(tag):
    return [source("GitRepository", "other", OTHER, ref={"tag": tag}), kustomization("app", "data", "other")]


def installed(tag):
    own = source("OCIRepository", "other", "oci://registry.example.org/store", "apps", ref={"tag": tag})
    return [own, release("app", chartRef={"kind": "OCIRepository", "name": "other"})]


def synced(tag):
    return [application("app", "data", repoURL=OTHER, targetRevision=tag)]


@pytest.mark.parametrize("tag", ["v1.0", "v2.0"])
@pytest.mark.parametrize(
    ("items", "kind"), [(built, "GitRepository"), (installed, "OCIRepository"), (synced, "GitRepository")]
)
def test_one_folder_cannot_stand_for_two_revisions(warnings, tmp_path, items, kind, tag):
    folder = write_files(tmp_path / "other", {"data/claim.yaml": claim("data"), **chart("store")})
    given = f"--source={kind}/other={folder / 'store' if items is installed else folder}"
    message = f"not examined: its source {kind}/other changes its revision, and --source stands for both"
    assert warnings(items("v1.0"), items(tag), given) == ([] if tag == "v1.0" else [("not-examined", message)])


@pytest.mark.parametrize(
    ("cluster", "content", "rules"),
    [
        ("edge", claim("data"), ["not-examined"]),
        ("in-cluster", claim("data"), []),
        ("edge", settings("ConfigMap", "data"), []),
    ],
)
def test_claims_do_not_follow_an_application_to_another_cluster(warnings, repo, cluster, content, rules):
    old, new = application("app", "data"), application("app", "data")
    old["spec"]["destination"]["server"] = "https://kubernetes.default.svc"
    new["spec"]["destination"]["name"] = cluster
    repo.write({"data/all.yaml": content})
    assert [rule for rule, _ in warnings([old], [new])] == rules


@pytest.mark.parametrize(("branch", "rules"), [("main", []), ("staging", ["not-examined"])])
def test_the_checkout_cannot_stand_for_two_branches(warnings, repo, branch, rules):
    repo.write({"data/claim.yaml": claim("data")})
    old, new = application("app", "data"), application("app", "data", targetRevision=branch)
    assert [rule for rule, _ in warnings([old], [new])] == rules


@pytest.mark.parametrize("is_marked", [False, True])
@pytest.mark.parametrize("rest", [[], [kustomization("second", "empty")]])
def test_the_second_applier_of_a_claim_may_delete_it(warnings, repo, rest, is_marked):
    marker = {"kustomize.toolkit.fluxcd.io/prune": "disabled" if is_marked else "enabled"}
    repo.write({"data/claim.yaml": claim("data", annotations=marker), "empty/a.yaml": settings("ConfigMap", "a")})
    old = [kustomization("first", "data"), kustomization("second", "data")]
    assert [rule for rule, _ in warnings(old, old[:1] + rest)] == ([] if is_marked else ["claim-deleted"])
