"""`helm claimpin` and helmfile, with the program and the plugins as they are installed."""

import os
import shutil

import pytest
from support import ROOT, run, tool
from support.guarded import NAME, app
from support.manifests import pv


@pytest.fixture
def prefix(helm, build):
    prefix = helm.folder / "installed here"
    run("cmake", "--install", build, "--prefix", prefix)
    helm.env["PATH"] = helm.env["PATH"].replace(str(build), str(prefix / "bin"), 1)
    return prefix


def test_the_plugin_guards_a_release(helm, prefix):
    helm.plain("plugin", "install", prefix / f"share/claimpin/helm{helm.major}-command")
    if helm.major == 4:
        helm.plain("plugin", "install", prefix / "share/claimpin/helm-plugin")
    helm.plain("claimpin", "install", NAME, helm.chart(*app()), "-n", "plugin", "--create-namespace")
    helm.wait_bound()
    stopped = helm.plain("claimpin", "upgrade", NAME, helm.chart(*app("files")), "-n", "plugin", status=1)
    assert "plugin/uploads   deleted" in stopped.err
    assert list(helm.claims()) == ["uploads"]


def test_the_helmfile_example_guards_its_release(helm, prefix):
    for name in ("helmfile", "plan"):
        shutil.copytree(ROOT / "examples" / name, helm.folder / name)
    helm.cluster.apply(pv("pv-uploads", "5Gi"), pv("pv-db", "10Gi"))
    assert shutil.which("claimpin-helm", path=helm.env["PATH"]) == os.fspath(prefix / "bin/claimpin-helm")

    def sync(version, *flags, status=0):
        env = helm.env | {"NOTES_VERSION": version, "HELMFILE_UPGRADE_NOTICE_DISABLED": "1"}
        return run(tool("HELMFILE"), "sync", *flags, cwd=helm.folder / "helmfile", env=env, status=status)

    sync(1)
    bound = {"notes-uploads": "pv-uploads", "data-notes-db-0": "pv-db"}
    helm.cluster.wait_bound(bound, "notes")
    assert "[claim-deleted]" in sync(2, status=1).err
    sync(2, "--sync-args=--carry-over")
    sync(2)
    (deployment,) = helm.cluster.items("deploy", "notes").values()
    pod = deployment["spec"]["template"]["spec"]
    assert pod["containers"][0]["image"] == "example.org/notes:2"
    assert pod["volumes"][0]["persistentVolumeClaim"]["claimName"] == "notes-uploads"
    assert helm.cluster.bindings("notes") == bound
