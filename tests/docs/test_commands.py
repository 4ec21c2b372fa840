"""Runs the manual.

A page's `sh` blocks run in order in one shell, in a scratch copy of the project: from its root, or from the page's own
folder under examples/. Every command must succeed.

    a command  # exits 1    must end with that status instead
    ```sh helm3 helm4       runs once with each as `helm`; the default is Helm 4, with the plugin installed
    ```sh cluster           runs with kubectl and a control plane, which has two free volumes of no class
    ```diff output          the `sh` block before printed these lines, in order, at any indent; `...` is any text
    ```yaml some/file.yaml  these lines are in that file, likewise
"""

import os
import re
import shlex
import shutil

import pytest
from support import ROOT, run, tool
from support.git import commit_all
from support.helm import MAJORS, Helm
from support.manifests import pv
from support.markdown import blocks, manual

RUN_ELSEWHERE = {
    "docs/adoption.md": "tests/cluster",
    "docs/recovery.md": "tests/cluster",
    "docs/rebuild.md": "tests/cluster",
    "docs/scripts.md": "tests/cluster",
    "docs/install.md": "tests/packaging",
}
# These would run the tests inside the tests, or take minutes.
NOT_RUN = ("tests/run", ".ci/run", "tests/bench/run")
# A reader types slowly enough for a new release's claims to bind, and a Pending claim has no data to guard.
AWAIT_CLAIMS = """
for _ in $(seq 100); do
    kubectl get pvc -A --no-headers > "$TMPDIR/claims"
    kubectl get pods -A --no-headers > "$TMPDIR/pods"
    wanted=$(kubectl get deploy,sts -A --no-headers | wc -l)
    ! grep -q Pending "$TMPDIR/claims" && test "$(wc -l < "$TMPDIR/pods")" -ge "$wanted" && break
    sleep 0.1
done"""


def with_block(wanted):
    return [name for name in manual() if any(wanted(block) for block in blocks(ROOT / name))]


def quoted_files(block):
    return [tag for tag in block.tags if "/" in tag]


def first_missing(excerpt, text):
    lines = iter(text.splitlines())
    for wanted in map(str.strip, excerpt.splitlines()):
        pattern = ".*".join(re.escape(part.strip()) for part in wanted.split("..."))
        if wanted not in ("", "...") and not any(re.fullmatch(pattern, line.strip()) for line in lines):
            return wanted
    return None


def as_script(commands):
    lines = [line for line in commands.splitlines() if line.split(" ")[0] not in NOT_RUN]
    lines = [line + AWAIT_CLAIMS * line.startswith("claimpin helm install") for line in lines]
    return re.sub(r"(?m)\s+# exits (\d+)\b.*$", r" && status=0 || status=$?; test $status = \1", "\n".join(lines))


def copy_project(folder):
    def unwanted(parent, names):
        return [name for name in names if parent == str(ROOT) and (name == ".git" or name.startswith("build"))]

    shutil.copytree(ROOT, folder, ignore=unwanted, symlinks=True)
    return folder


def host_switches(claimpin, home):
    """For each tag, the shell command that makes that Helm the `helm` on PATH."""
    switches = {}
    for major in MAJORS:
        helm = Helm(major, claimpin.path, home / f"helm{major}")
        programs = home / f"bin{major}"
        programs.mkdir(parents=True)
        hosts = {"helm": helm.path, "kustomize": tool("KUSTOMIZE"), "flux": tool("FLUX"), "kubectl": tool("KUBECTL")}
        for name, path in {"claimpin": claimpin.path, **hosts}.items():
            (programs / name).symlink_to(path)
        variables = helm.env | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        switches[f"helm{major}"] = shlex.join(["export", *(f"{name}={value}" for name, value in variables.items())])
    return switches


def connect(cluster):
    """The shell command that gives kubectl and Helm this cluster."""
    cluster.apply(*(pv(f"pv-{number}", size="10Gi", persistentVolumeReclaimPolicy="Delete") for number in range(2)))
    return shlex.join(["export", *(f"{name}={value}" for name, value in cluster.env.items())])


def run_page(page, folder, switches, scratch):
    script, printed, expectations = ["set -eo pipefail"], [], []
    for block in blocks(page):
        if block.language == "sh":
            printed = []
            for host in block.tags or ["helm4"]:
                printed.append(scratch / f"{len(script):03}.log")
                script += [switches[host], f"exec >{shlex.quote(str(printed[-1]))} 2>&1", as_script(block.text)]
        elif "output" in block.tags:
            assert printed, "an output block must follow an sh block"
            expectations += [(block.text, log) for log in printed]

    environment = {"TMPDIR": scratch, "PRE_COMMIT_HOME": scratch / "pre-commit", "XDG_CACHE_HOME": scratch / "cache"}
    trap = "trap 'echo \"failed: $BASH_COMMAND\"' ERR"
    result = run("bash", "-c", "\n".join([trap, *script]), cwd=folder, env=environment, status=None, timeout=900)
    logs = sorted(scratch.glob("*.log"))
    assert result.status == 0, result.err + "".join(log.read_text()[-3000:] for log in logs[-1:])
    for excerpt, log in expectations:
        assert first_missing(excerpt, log.read_text()) is None, log.read_text()
    # An error exits 1 as a difference does, so it passes only where the page shows it.
    for log in set(logs) - {log for _, log in expectations}:
        assert ": error: " not in log.read_text(), log.read_text()


@pytest.fixture(scope="module")
def switches(claimpin, tmp_path_factory):
    return host_switches(claimpin, tmp_path_factory.mktemp("hosts"))


@pytest.mark.parametrize("name", [n for n in with_block(lambda b: b.language == "sh") if n not in RUN_ELSEWHERE])
def test_commands_work(name, switches, request, tmp_path):
    if any("cluster" in block.tags for block in blocks(ROOT / name)):
        switches = switches | {"cluster": f"{switches['helm4']}; {connect(request.getfixturevalue('cluster'))}"}
    project = copy_project(tmp_path / "project")
    commit_all(project)
    page = project / name
    run_page(page, page.parent if name.startswith("examples/") else project, switches, tmp_path)


@pytest.mark.parametrize("name", with_block(quoted_files))
def test_excerpts_match_their_files(name):
    for block in blocks(ROOT / name):
        for path in quoted_files(block):
            assert first_missing(block.text, (ROOT / path).read_text()) is None, path


def test_no_command_hides_under_another_language():
    assert with_block(lambda block: block.language in ("bash", "shell", "console")) == []


def test_exemptions_name_what_exists():
    assert [path for path in (*RUN_ELSEWHERE, *RUN_ELSEWHERE.values(), *NOT_RUN) if not (ROOT / path).exists()] == []


@pytest.mark.parametrize(
    "text",
    [
        "```sh\nfalse\ntrue\n```",
        "```sh\nfalse | cat\n```",
        "```sh\ntrue  # exits 1\ntrue\n```",
        "```sh\nclaimpin diff --pin gone=disk  # exits 1\n```",
        "```sh\n(exit 2)  # exits 1\n```",
        "```sh\necho a; echo b\n```\n```text output\nb\na\n```",
        "```sh\necho a\n```\n```sh\necho b\n```\n```text output\na\n```",
        "```sh helm3 helm4\nhelm version --short\n```\n```text output\nv4...\n```",
    ],
)
def test_a_wrong_page_fails(text, switches, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(text + "\n")
    with pytest.raises(AssertionError):
        run_page(page, tmp_path, switches, tmp_path)
