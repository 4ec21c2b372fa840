"""A clone of the project, the commands of docs/install.md, and containers to run them in.

Nothing is installed on the machine itself: `~` is a scratch folder, and the .deb goes into a container.
"""

import os
import shutil
from pathlib import Path

import pytest
from support import ROOT, run, skip
from support.git import git
from support.markdown import blocks

BASE = "localhost/debian-base"


@pytest.fixture(scope="session")
def steps():
    """The page's commands as arguments for bash, by the tag of their block. A block with a new tag fails."""
    found = [block for block in blocks(ROOT / "docs/install.md") if block.language == "sh"]
    tags = ["source", "plugin", "packages", "deb", "tarball", "image", "repository"]
    assert [block.tags for block in found] == [[tag] for tag in tags]
    return {block.tags[0]: ["bash", "-e", "-o", "pipefail", "-c", block.text] for block in found}


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """Makes a clone, by URL, of what `git add -A` would commit."""
    origin = tmp_path_factory.mktemp("origin")
    git(origin, "init", "-q")
    git(origin, f"--work-tree={ROOT}", "add", "-A")
    git(origin, "commit", "-q", "-m", "Start")

    def make():
        folder = tmp_path_factory.mktemp("clone")
        git(folder, "clone", "-q", origin.as_uri(), ".")
        return folder

    return make


@pytest.fixture(scope="session")
def buildah(tmp_path_factory):
    """Runs buildah on its own store, with a minimal Debian as BASE. Its `env` selects the stand-in docker."""
    if os.geteuid() != 0 or not shutil.which("buildah"):
        skip("containers need root and buildah")
    debian = os.environ.get("DEBIAN_ROOT") or skip("$DEBIAN_ROOT names no tar file: tests/run makes it")
    store = tmp_path_factory.mktemp("containers")
    (store / "storage.conf").write_text(
        f'[storage]\ndriver = "vfs"\ngraphroot = "{store}/graph"\nrunroot = "{store}/run"\n'
    )

    def call(*args, **options):
        return run("buildah", *args, env=call.env, **options)

    call.env = {
        "CONTAINERS_STORAGE_CONF": store / "storage.conf",
        "BUILDAH_ISOLATION": "chroot",
        "TMPDIR": store,
        "BASE": BASE,
        "PATH": f"{Path(__file__).parent / 'stand-in'}{os.pathsep}{os.environ['PATH']}",
    }
    container = call("from", "scratch").out.strip()
    call("add", container, debian, "/")
    if os.environ.get("CI") == "true":
        # Some warnings come only from the optimiser, which the other suites do without.
        call("config", "--env=CFLAGS=-Werror", container)
    call("commit", "--rm", "--disable-compression", container, BASE)
    yield call
    shutil.rmtree(store)


@pytest.fixture
def debian(buildah):
    """Runs commands as root in one new minimal Debian. `mounts` maps its paths to ours, which it cannot write."""
    container = buildah("from", "--pull-never", BASE).out.strip()

    def call(*command, mounts, cwd="/", **options):
        volumes = [f"--volume={ours}:{theirs}:ro" for theirs, ours in mounts.items()]
        return buildah("run", *volumes, f"--workingdir={cwd}", container, "--", *command, **options)

    yield call
    buildah("rm", container)
