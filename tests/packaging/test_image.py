"""The real Dockerfile, built and run by buildah. The `docker` that the manual and kustomize call is a stand-in."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from support import ROOT, find, run, skip, tool
from support.hosts import EXEC_FLAGS, kustomize, on_path
from support.markdown import blocks

IMAGE = "claimpin:local"
APP = (ROOT / "examples/quickstart/app.yaml").read_text()
LOCAL_CERTIFICATES = Path("/usr/local/share/ca-certificates")


@pytest.fixture(scope="module")
def printed(buildah, steps, clone):
    """Builds the image as the manual says."""
    return run(*steps["image"], cwd=clone(), env=buildah.env, timeout=1200).out


@pytest.fixture(scope="module")
def container(buildah, printed):
    return buildah("from", "--pull-never", IMAGE).out.strip()


@pytest.fixture(scope="module")
def description(buildah, printed):
    return json.loads(buildah("inspect", "--type=image", IMAGE).out)


def test_the_entry_point_needs_no_arguments(printed, claimpin):
    assert printed.endswith(claimpin(stdin=APP).out)


def test_it_is_one_layer_under_5_mb(description):
    (layer,) = json.loads(description["Manifest"])["layers"]
    assert layer["mediaType"].endswith(".tar"), "the size must be the uncompressed one"
    assert layer["size"] < 5_000_000


def test_the_labels_name_the_program(description, claimpin):
    labels = description["OCIv1"]["config"]["Labels"]
    title, version = (labels[f"org.opencontainers.image.{key}"] for key in ("title", "version"))
    assert claimpin("--version").out == f"{title} {version}\n"
    assert "Apache-2.0" in labels["org.opencontainers.image.licenses"]


def test_it_holds_one_program_and_every_licence(buildah, container):
    root = Path(buildah("mount", container).out.strip())
    assert [path.name for path in root.glob("**/*bin/*")] == ["claimpin"]
    notices = {path.parent.name for path in root.glob("usr/share/doc/*/*")}
    assert notices == {"claimpin", "libc6", "libyaml-0-2", "libcjson1", "libsodium23"}


@pytest.mark.parametrize("user", [[], ["--user=nobody"]], ids=["by default", "by name"])
def test_it_runs_as_nobody(buildah, container, claimpin, user, tmp_path):
    tmp_path.chmod(0o777)
    command = ["/usr/bin/claimpin", "--report=/out/findings.txt"]
    result = buildah("run", *user, f"--volume={tmp_path}:/out", container, "--", *command, stdin=APP)
    assert result.out == claimpin(stdin=APP).out
    report = (tmp_path / "findings.txt").stat()
    assert (report.st_uid, report.st_gid) == (65534, 65534)


@pytest.fixture
def overlay(tmp_path):
    """The staging example, with the manual's container annotation in place of its own."""
    (annotation,) = [block.text for block in blocks(ROOT / "docs/install.md") if "container:" in block.text]
    folder = shutil.copytree(ROOT / "examples/kustomize", tmp_path / "example") / "overlays/staging"
    head, rest = (folder / "policy.yaml").read_text().split("metadata:\n")
    (folder / "policy.yaml").write_text(f"{head}{annotation}  name: staging\n{rest[rest.index('spec:') :]}")
    return folder


@pytest.mark.parametrize(("program", "verb"), [("KUSTOMIZE", "build"), ("KUBECTL", "kustomize")])
def test_a_container_function_gives_what_the_exec_function_gives(buildah, printed, overlay, claimpin, program, verb):
    result = run(tool(program), verb, "--enable-alpha-plugins", overlay, env=buildah.env)
    assert find(result.objects, "PersistentVolumeClaim", "staging-wiki-data")["spec"]["volumeName"] == "staging-wiki"
    expected = kustomize(ROOT / "examples/kustomize/overlays/staging", *EXEC_FLAGS, env=on_path(claimpin.path))
    assert result.objects == expected.objects


def test_an_error_in_the_container_fails_the_build(buildah, printed, overlay):
    policy = overlay / "policy.yaml"
    policy.write_text(policy.read_text().replace("claim: wiki-data", "claim: wiki-dta"))
    result = kustomize(overlay, "--enable-alpha-plugins", env=buildah.env, status=1)
    assert result.out == ""
    assert "[unmatched]" in result.err


@pytest.fixture(scope="module")
def base_with_micromamba(buildah):
    """It stands in for both bases, and trusts the certificates that were added to this machine."""
    container = buildah("from", "--pull-never", buildah.env["BASE"]).out.strip()
    buildah("copy", container, shutil.which("micromamba") or skip("micromamba is not on PATH"), "/bin/micromamba")
    if any(LOCAL_CERTIFICATES.glob("*.crt")):
        buildah("copy", container, LOCAL_CERTIFICATES, LOCAL_CERTIFICATES)
    return buildah("commit", "--rm", "--quiet", "--disable-compression", container, "with-micromamba").out.strip()


def test_the_image_for_repositories_audits_and_plans(buildah, printed, steps, clone, base_with_micromamba):
    folder = clone()
    environment = buildah.env | {"BASE": base_with_micromamba, "FUNCTION": IMAGE}
    out = run(*steps["repository"], cwd=folder, env=environment, timeout=1200).out
    assert "1 of 6 claims can be deleted with its data" in out
    assert "not examined" not in out

    (folder / "examples/flux-repository/apps/media/gallery.yaml").unlink()
    container = buildah("from", "--pull-never", "claimpin:repository").out.strip()
    root = Path(buildah("mount", container).out.strip())
    for name in ("claimpin", "flux", "kustomize", "kubernetes-helm"):
        assert any(root.glob(f"usr/share/doc/{name}*/**/LICENSE*")), name
    execute = partial(buildah, "run", "--user=0", f"--volume={folder}:/repository:ro", container, "--")
    execute("kustomize", "version")
    execute("kubectl", "version", "--client")
    assert execute("claimpin-helm", "version", "--short").out.startswith("v4.")
    plan = execute("claimpin", "plan", "--repo=examples/flux-repository/clusters/prod", "--from-git=HEAD", status=1)
    assert "[claim-deleted]" in plan.out
