"""The example workflow: its steps run as the runner would run them, on a pull request that is merged."""

import os
from pathlib import Path

import pytest
import yaml
from support import ROOT, run, tool
from support.git import git

WORKFLOW = ROOT / "examples/pull-request/workflow.yaml"
JOB = yaml.safe_load(WORKFLOW.read_text())["jobs"]["plan"]
CHECKOUT = ROOT / "examples/flux-repository/checkout"


def test_actionlint_accepts_it():
    run(tool("ACTIONLINT"), WORKFLOW)


@pytest.fixture
def pull_request(claimpin, tmp_path):
    """Replaces a text in a file on a branch. Gives each step's exit status, and the job's summary."""
    origin = Path(run(CHECKOUT, env={"TMPDIR": tmp_path}).out.strip())
    workspace, programs, summary = (tmp_path / name for name in ("workspace", "bin", "summary.md"))
    programs.mkdir()
    (programs / "claimpin").symlink_to(claimpin.path)
    for name, variable in {"flux": "FLUX", "kustomize": "KUSTOMIZE", "helm": "HELM4"}.items():
        (programs / name).symlink_to(tool(variable))
    environment = {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "XDG_CACHE_HOME": tmp_path / "cache",
        "GITHUB_STEP_SUMMARY": summary,
    }

    def check(path, old, new):
        file = origin / path
        git(origin, "switch", "-q", "-c", "change")
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))
        git(origin, "commit", "-q", "-a", "-m", "Change")
        git(origin, "switch", "-q", "-")
        git(origin, "merge", "-q", "--no-ff", "-m", "Merge", "change")
        checkout, *steps = JOB["steps"]
        git(tmp_path, "clone", "-q", f"--depth={checkout['with']['fetch-depth']}", origin.as_uri(), workspace)
        bash = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c")
        statuses = [run(*bash, step["run"], cwd=workspace, env=environment, status=None).status for step in steps]
        return statuses, summary.read_text()

    return check


def test_a_harmless_change_passes(pull_request):
    statuses, summary = pull_request("apps/db/pg.yaml", "replicas: 3", "replicas: 4")
    assert statuses == [0, 0]
    assert "| db/data-pg-0..3 |" in summary


def test_a_renamed_release_fails(pull_request):
    statuses, summary = pull_request("apps/media/gallery.yaml", "name: gallery", "name: albums")
    assert statuses == [1, 0]
    assert "`claim-deleted`" in summary
    assert "| media/albums |" in summary
