"""`cmake --install`, the .deb and the tarball, each used after the clone that it came from is gone."""

import os
import re
import shutil
from functools import partial
from types import SimpleNamespace

import pytest
import yaml
from support import ROOT, find, run, tool
from support.helm import private_environment
from support.hosts import on_path
from support.markdown import prose

APP = (ROOT / "examples/quickstart/app.yaml").read_text()
CHART = ROOT / "examples/helm"
RENDER = ["template", "notes", "chart", "--post-renderer=claimpin", "--post-renderer-args=--pin=notes-data=pv-a"]
DOCUMENTED = re.findall(r"(?m)^\| `(\S+/\S+)` \|", prose(ROOT / "docs/install.md"))


def volume_of(result, claim):
    return find(result.objects, "PersistentVolumeClaim", claim)["spec"]["volumeName"]


def assert_filters(execute, program, claimpin):
    result = execute(program, stdin=APP)
    assert volume_of(result, "wiki-data") == "pv-wiki"
    assert result.out == claimpin(stdin=APP).out


@pytest.fixture(scope="module")
def made(steps, clone, tmp_path_factory):
    source, home = clone(), tmp_path_factory.mktemp("home")
    env = {"HOME": home, "CMAKE_BUILD_PARALLEL_LEVEL": os.cpu_count()}
    for step in ("source", "packages"):
        run(*steps[step], cwd=source, env=env, timeout=900)
    cache = (source / "build-release/CMakeCache.txt").read_text()
    packages = shutil.move(source / "build-release/packages", home / "packages")
    shutil.rmtree(source)
    return SimpleNamespace(home=home, prefix=home / ".local", packages=packages, cache=cache)


@pytest.fixture
def target(debian, made):
    """A minimal Debian that is given the packages, Helm 4 and a chart."""
    mounts = {"/packages": made.packages, "/usr/local/bin/helm": tool("HELM4"), "/example": CHART}
    return partial(debian, mounts=mounts, cwd="/packages")


def assert_plugin_works(target, prefix):
    helm = ["env", f"KUBECONFIG={os.devnull}", "helm"]
    target(*helm, "plugin", "install", f"{prefix}/share/claimpin/helm-plugin")
    assert volume_of(target(*helm, *RENDER, cwd="/example"), "notes-data") == "pv-a"
    target(*helm, "plugin", "install", f"{prefix}/share/claimpin/helm4-command")
    assert target(*helm, "claimpin", "version", "--short").out.startswith("v4.")
    assert target("env", f"{prefix}/bin/claimpin-helm", "version", "--short").out.startswith("v4.")


def test_the_build_looks_for_no_test_dependency(made):
    assert not re.search(r"(?im)^\w*(cmocka|fyaml|python)\w*:", made.cache)


def test_install_gives_the_documented_files_and_the_licence(made):
    plugins = {f"share/claimpin/{name}" for name in ("helm-plugin", "helm3-command", "helm4-command")}
    licences = {"share/doc/claimpin/LICENSE", "share/doc/claimpin/LICENSE.libsodium"}
    others = {f"{plugin}/{file}" for plugin in plugins for file in ("plugin.yaml", "bin/claimpin")} | licences
    files = {str(path.relative_to(made.prefix)) for path in made.prefix.rglob("*") if path.is_file()}
    assert files == set(DOCUMENTED) - plugins | others | {"bin/claimpin-helm"}


def test_the_installed_program_filters(made, claimpin):
    assert_filters(run, made.prefix / "bin/claimpin", claimpin)


def test_only_the_tarball_has_a_library_path_of_its_own(made, claimpin):
    for program in (made.prefix / "bin/claimpin", claimpin.path):
        assert not re.search(r"\(R(UN)?PATH\)", run("readelf", "--dynamic", program).out)


def test_helm_4_takes_the_installed_plugin(made, steps, tmp_path):
    env = private_environment(tmp_path) | on_path(tool("HELM4")) | {"HOME": made.home}
    run(*steps["plugin"], env=env)
    assert volume_of(run(tool("HELM4"), *RENDER, cwd=CHART, env=env), "notes-data") == "pv-a"


def test_the_plugin_has_the_programs_version(made, claimpin):
    plugin = yaml.safe_load((made.prefix / "share/claimpin/helm-plugin/plugin.yaml").read_text())
    assert claimpin("--version").out == f"claimpin {plugin['version']}\n"


def test_the_tarball_runs_anywhere_without_the_libraries(target, steps, claimpin):
    assert target("find", "/usr", "-name", "libyaml*", "-o", "-name", "libcjson*").out == ""
    target(*steps["tarball"])
    prefix = "/opt/moved away"
    target("mv", "/root/.local", prefix)
    target("ln", "-s", f"{prefix}/bin/claimpin", "/usr/local/bin/claimpin")
    target("ls", *DOCUMENTED, cwd=prefix)
    assert_filters(target, "claimpin", claimpin)
    assert_plugin_works(target, prefix)
    for library, author in (("libyaml", "Kirill Simonov"), ("cjson", "Dave Gamble")):
        notice = target("cat", f"{prefix}/share/doc/claimpin/LICENSE.{library}").out
        assert author in notice
        assert "Permission is hereby granted" in notice

    target("rm", "-r", f"{prefix}/lib")
    assert "cannot open shared object" in target("env", "claimpin", "--version", status=127).err


def test_the_deb_brings_its_dependencies_and_leaves_nothing_behind(target, steps, claimpin):
    target(*steps["deb"])
    # Debian's zsh does not read site-functions under /usr.
    target("ls", *(path.replace("site-functions", "vendor-completions") for path in DOCUMENTED), cwd="/usr")
    assert "/lib" not in target("dpkg", "--listfiles", "claimpin").out
    assert_filters(target, "claimpin", claimpin)
    assert_plugin_works(target, "/usr")

    target("dpkg", "--purge", "claimpin")
    assert target("find", "/usr", "-name", "*claimpin*").out == ""
