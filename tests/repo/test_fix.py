"""fix --repo and diff --repo. What the edited repository applies is read back through the real programs."""

import json

import pytest
import yaml
from support import find, objects, stream
from support.git import git
from support.hosts import mounted_claims, policy
from support.manifests import claim, claim_ref, deployment, pv, statefulset
from support.repos import ENTRY, application, chart, chart_spec, kustomization, kustomize_file, release

CLAIM, VOLUME = "PersistentVolumeClaim", "PersistentVolume"
PRUNE, KEEP = "kustomize.toolkit.fluxcd.io/prune", "helm.sh/resource-policy"
PROTECT = {".claimpin.yaml": policy(protectClaims="all")}
APP = {f"{ENTRY}/app.yaml": kustomization("app", "./app", targetNamespace="apps")}
PAIR = {"app/volume.yaml": pv("disk", claimRef=claim_ref("data", "apps")), "app/claim.yaml": claim("data")}


def contents(repo):
    return {path: path.read_bytes() for path in repo.root.rglob("*") if path.is_file() and ".git" not in path.parts}


def applied(units):
    return [entry["object"] for unit in units.values() for entry in unit["objects"]]


def pin_of(units, name):
    return units.claims[name]["object"]["spec"].get("volumeName")


def operations(kind, *entries):
    return {"target": {"kind": kind}, "patch": json.dumps(entries)}


@pytest.fixture
def fix(claimpin, repo):
    """Returns the result, with the paths that it changed. After a run that succeeds, another changes nothing.
    `is_partial` is for one that writes what it can, and leaves a claim unprotected."""

    def run(*args, status=0, is_partial=False):
        if not (repo.root / ".claimpin.yaml").exists():
            args += ("--set=protectClaims=paired",)
        status |= is_partial
        before = contents(repo)
        result = claimpin.reported("fix", "--repo", ENTRY, "--offline", *args, status=status, **repo.options)
        after = contents(repo)
        result.changed = {str(path.relative_to(repo.root)) for path in after if after[path] != before.get(path)}
        assert is_partial or not (status and result.changed)
        if result.changed:
            again = claimpin.reported("diff", "--repo", ENTRY, "--offline", *args, status=status, **repo.options)
            assert (again.out, again.report["edits"]) == ("", [])
        return result

    return run


def messages(result, rule):
    return " ".join(finding["message"] for finding in result.report["findings"] if finding["rule"] == rule)


def with_component(repo, *apps):
    def app(name):
        variables = {"substitute": {"APP": name}}
        return kustomization(name, "./app", targetNamespace="apps", components=["../storage"], postBuild=variables)

    return repo.write(
        {
            f"{ENTRY}/apps.yaml": list(map(app, apps)),
            "app/kustomization.yaml": kustomize_file("web.yaml"),
            "app/web.yaml": deployment("${APP}", "${APP}", strategy={"type": "Recreate"}),
            "storage/kustomization.yaml": kustomize_file("claim.yaml", kind="Component"),
            "storage/claim.yaml": "# Shared.\n" + stream(claim("${APP}")),
        }
    )


def test_a_component_gets_the_edit_that_all_its_builds_want(repo, fix, render):
    with_component(repo, "a", "b", "c").write(PROTECT)
    assert fix().changed == {"storage/claim.yaml"}
    assert (repo.root / "storage/claim.yaml").read_text().startswith("# Shared.\n")
    units = render()
    assert [units.annotation(f"apps/{name}", PRUNE) for name in "abc"] == ["disabled"] * 3


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_shared_namespace_gets_the_marker_that_one_of_its_builds_needs(repo, fix, is_kept):
    metadata = {"name": "any", "annotations": {PRUNE: "disabled"} if is_kept else {"team": "a"}}
    repo.write(
        PROTECT
        | {
            f"{ENTRY}/apps.yaml": [kustomization(name, name, targetNamespace=name) for name in ("full", "bare")],
            "namespace.yaml": {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata},
            "full/kustomization.yaml": kustomize_file("../namespace.yaml", "claim.yaml"),
            "full/claim.yaml": claim("data"),
            "bare/kustomization.yaml": kustomize_file("../namespace.yaml"),
        }
    )
    result = fix()
    assert result.changed == ({"full/claim.yaml"} if is_kept else {"full/claim.yaml", "namespace.yaml"})
    assert result.report["findings"] == []


def test_a_kustomizations_deployment_gets_a_strategy_that_flux_can_apply(claimpin, repo, fix):
    repo.write(APP | {"app/web.yaml": deployment("web", "data"), "app/claim.yaml": claim("data")}).commit()
    assert fix().changed == {"app/web.yaml"}
    strategy = yaml.safe_load((repo.root / "app/web.yaml").read_text())["spec"]["strategy"]
    assert strategy == {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": "100%"}}
    claimpin("plan", "--repo", ENTRY, "--from-git=HEAD", "--offline", **repo.options)


def test_a_component_does_not_get_the_pin_of_one_build(repo, fix, render):
    with_component(repo, "a", "b").write({f"{ENTRY}/volume.yaml": pv("disk", claimRef=claim_ref("a", "apps"))})
    result = fix()
    assert "also makes PersistentVolumeClaim apps/b" in messages(result, "built-apart")
    assert "storage/claim.yaml" not in result.changed
    assert find(applied(render()), VOLUME, "disk")["spec"]["claimRef"] == claim_ref("a", "apps")
    assert "built-apart" in fix("--pin=a=disk", status=1).rules


def test_one_run_edits_files_and_every_release_and_diff_shows_just_that(claimpin, repo, fix, render):
    secret = {"apiVersion": "v1", "kind": "Secret", "stringData": {"key": "swordfish"}, "metadata": {"name": "s"}}
    volumes = [pv(f"pv-{name}", claimRef=claim_ref(name, "apps")) for name in ("one", "two")]
    files = {
        "app/releases.yaml": [release("one"), secret, release("two")],
        "app/volumes.yaml": {"apiVersion": "v1", "kind": "List", "items": volumes},
    }
    repo.write(APP | PAIR | files | chart("charts/store") | {".claimpin.yaml": policy(claimRef="remove")}).commit()
    patch = claimpin("diff", "--repo", ENTRY, status=1, **repo.options).out
    assert (git(repo.root, "status", "--short").out, "swordfish" in patch) == ("", False)
    assert fix().changed == {*PAIR, *files}
    units = render()
    assert [pin_of(units, f"apps/{name}") for name in ("data", "one", "two")] == ["disk", "pv-one", "pv-two"]
    assert [item for item in applied(units) if "claimRef" in item.get("spec", {})] == []
    git(repo.root, "apply", "--reverse", stdin=patch)
    assert git(repo.root, "status", "--short").out == ""


def test_a_release_gets_the_patches_that_flux_writes(claimpin, repo, fix):
    templates = {"templates/claim.yaml": stream(claim("data"), deployment("web", "data"))}
    repo.write(APP | {"app/release.yaml": release("one")} | chart("charts/store", files=templates))
    fix("--pin=data=disk")
    call = "flux", "--check", "--release", repo.root / "app/release.yaml", "--pin=data=disk"
    call += "--set=protect=helm", "--set=flux.ssa=none"
    assert "flux-stale" not in claimpin.reported(*call, stdin=templates["templates/claim.yaml"]).rules


def test_a_renamed_claim_does_not_lose_its_pin(repo, fix, render):
    def pinning(name):
        return {".claimpin.yaml": policy(pins=[{"claim": name, "volumeName": "disk", "optional": True}])}

    repo.write(APP | {"app/release.yaml": release("one")} | chart("charts/store") | pinning("one"))
    fix()
    repo.write({"charts/store/values.yaml": "size: 1Gi\nname: renamed\n"})
    assert "pin-lost" in fix(status=1).rules
    repo.write(pinning("renamed"))
    fix()
    assert pin_of(render(), "apps/renamed") == "disk"


@pytest.mark.parametrize("bind_by", ["volumeName", "selector"])
def test_a_pin_outlasts_the_claim_ref_that_it_came_from(repo, fix, bind_by):
    volume = pv("long-" * 20 + "name", claimRef=claim_ref("one", "apps"))
    repo.write(
        APP | {"app/all.yaml": [volume, release("one")], ".claimpin.yaml": policy(bindBy=bind_by, claimRef="remove")}
    )
    repo.write(chart("charts/store"))
    assert fix().changed == {"app/all.yaml"}
    assert "claimRef" not in objects((repo.root / "app/all.yaml").read_text())[0]["spec"]
    repo.write({"charts/store/values.yaml": "size: 1Gi\nname: renamed\n"})
    assert "pin-lost" in fix(status=1).rules


def test_a_mount_from_another_policy_is_not_undone(repo, fix):
    templates = {"templates/web.yaml": stream(deployment("web", "one"))}
    repo.write(APP | {"app/release.yaml": release("one")} | chart("charts/store", files=templates))
    fix("--existing-claim=Deployment/web/data=mine")
    assert "mine would no longer be mounted" in messages(fix(status=1), "pin-lost")


def test_patches_that_carry_a_claim_over_stay(claimpin, repo, fix, tmp_path):
    old, new = (stream(claim(name), deployment("web", name)) for name in ("old", "new"))
    repo.write(APP | {"app/release.yaml": release("one")} | chart("charts/store", files={"templates/claim.yaml": new}))
    (tmp_path / "old.yaml").write_text(old)
    call = "flux", "--carry-over", "--from", tmp_path / "old.yaml", "--release", repo.root / "app/release.yaml"
    claimpin(*call, stdin=new)
    assert fix().changed == set()
    assert "--carry-over" in messages(fix("--pin=old=disk", status=1), "cannot-fix")


def test_patches_that_flux_could_not_apply_are_refused(repo, fix):
    repo.write(APP | PROTECT | {"app/release.yaml": release("one", postRenderStrategy="separate")})
    repo.write(chart("charts/store"))
    assert "patches-unusable" in fix(status=1).rules


def test_patches_go_behind_a_post_renderer_that_renames(repo, fix, render):
    own = {"kustomize": {"patches": [operations(CLAIM, {"op": "replace", "path": "/metadata/name", "value": "new"})]}}
    repo.write(APP | {"app/release.yaml": release("one", postRenderers=[own])} | chart("charts/store"))
    fix("--pin=new=disk")
    assert yaml.safe_load((repo.root / "app/release.yaml").read_text())["spec"]["postRenderers"][0] == own
    assert pin_of(render(), "apps/new") == "disk"


def test_a_shared_release_gets_no_patches_that_fail_another_build(repo, fix):
    apps = [kustomization(name, "./app", postBuild={"substitute": {"APP": name}}) for name in "ab"]
    repo.write({f"{ENTRY}/apps.yaml": apps, "app/release.yaml": release("${APP}")} | PROTECT | chart("charts/store"))
    result = fix(is_partial=True)
    assert ("does not need the same patches" in messages(result, "built-apart"), result.changed) == (True, set())


def test_created_claims_go_beside_what_needs_them(repo, fix, render):
    templates = {"templates/claim.yaml": stream(statefulset("db", storage_class="ssd"))}
    files = {"app/release.yaml": release("one"), "app/web.yaml": deployment("web", "old")}
    pins = [
        {"claim": "data-db-0", "volumeName": "pv-db"},
        {"claim": "apps/web", "volumeName": "pv-web", "create": True, "size": "1Gi"},
    ]
    moves = [{"workload": "Deployment/web", "volume": "data", "claim": "web"}]
    repo.write(APP | files | chart("charts/store", files=templates))
    repo.write({".claimpin.yaml": policy(pins=pins, existingClaims=moves)})
    assert fix().changed == set(files)
    units = render()
    assert (pin_of(units, "apps/data-db-0"), pin_of(units, "apps/web")) == ("pv-db", "pv-web")
    assert mounted_claims(find(applied(units), "Deployment", "web")) == {"data": "web"}


@pytest.mark.parametrize(
    ("patch", "said"),
    [
        (operations(CLAIM, {"op": "add", "path": "/metadata/annotations", "value": {"a": "b"}}), "annotations"),
        (operations(CLAIM, {"op": "test", "path": "/spec/volumeName", "value": None}), "no longer renders"),
    ],
    ids=["undone", "broken"],
)
def test_nothing_changes_if_an_edit_does_not_arrive(repo, fix, patch, said):
    repo.write(PAIR | {f"{ENTRY}/app.yaml": kustomization("app", "./app", targetNamespace="apps", patches=[patch])})
    assert said in messages(fix(status=1), "built-apart")


def test_a_value_that_a_variable_sets_is_not_overwritten(repo, fix):
    app = kustomization("app", "./app", targetNamespace="apps", postBuild={"substitute": {"POLICY": "Delete"}})
    volume = pv("disk", claimRef=claim_ref("data", "apps"), persistentVolumeReclaimPolicy="${POLICY}")
    repo.write(PAIR | {f"{ENTRY}/app.yaml": app, "app/volume.yaml": volume})
    result = fix()
    assert "a patch or a variable sets it" in messages(result, "built-apart")
    assert "app/volume.yaml" not in result.changed


@pytest.mark.parametrize(
    "other",
    [
        {"clusters/staging/app.yaml": kustomization("app", "./app", targetNamespace="staging")},
        {"test/kustomization.yaml": kustomize_file("../app")},
        {f"{ENTRY}/far.yaml": kustomization("far", "./app", kubeConfig={"secretRef": {"name": "far"}})},
    ],
    ids=["cluster", "overlay", "not examined"],
)
def test_a_file_that_is_built_out_of_sight_is_only_protected(repo, fix, other):
    files = {"app/claims.yaml": [claim("data"), claim("cache")], "app/release.yaml": release("one")}
    files["app/kustomization.yaml"] = kustomize_file("claims.yaml", "release.yaml")
    volume = {f"{ENTRY}/volume.yaml": pv("disk", claimRef=claim_ref("data", "apps"))}
    repo.write(APP | PROTECT | files | volume | other | chart("charts/store"))
    result = fix(is_partial=True)
    assert "which was not examined" in messages(result, "built-apart")
    assert "app/release.yaml" not in result.changed
    data, cache = objects((repo.root / "app/claims.yaml").read_text())
    assert ("volumeName" in data["spec"], data["metadata"]["annotations"], cache["metadata"]["annotations"][PRUNE]) == (
        False,
        {PRUNE: "disabled"},
        "disabled",
    )
    assert "claimRef" in (repo.root / ENTRY / "volume.yaml").read_text()


def test_what_argo_cd_renders_from_a_chart_cannot_be_fixed(repo, fix):
    apps = [application("chart", "charts/store"), application("plain", "app")]
    repo.write({f"{ENTRY}/apps.yaml": apps, "app/claim.yaml": claim("data")} | PROTECT | chart("charts/store"))
    result = fix(is_partial=True)
    assert "the chart store, which Application argocd/chart renders" in messages(result, "cannot-fix")
    assert result.changed == {"app/claim.yaml"}
    assert "cannot-fix" in fix("--pin=chart=disk", status=1).rules


def test_a_file_of_another_source_cannot_be_fixed(repo, fix, tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/claim.yaml").write_text(stream(claim("data")))
    volume = pv("disk", claimRef=claim_ref("data", "apps"))
    repo.write({f"{ENTRY}/all.yaml": [kustomization("app", "./", source="other", targetNamespace="apps"), volume]})
    assert "another source" in messages(fix(f"--source=GitRepository/other={tmp_path / 'other'}"), "cannot-fix")
    assert (tmp_path / "other/claim.yaml").read_text() == stream(claim("data"))
    assert "claimRef" in (repo.root / ENTRY / "all.yaml").read_text()


def test_a_release_that_was_not_examined_keeps_its_patches(repo, fix):
    repo.write(APP | PROTECT | {"app/release.yaml": release("one")} | chart("charts/store"))
    fix()
    patched = yaml.safe_load((repo.root / "app/release.yaml").read_text())
    patched["spec"]["chart"] = chart_spec("./charts/gone")
    repo.write({"app/release.yaml": patched})
    result = fix()
    assert ("not-examined" in result.rules, result.changed, KEEP in json.dumps(patched)) == (True, set(), True)
