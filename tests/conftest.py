"""Options and fixtures that every suite shares."""

import os
from pathlib import Path

import pytest
from support import ROOT, Claimpin, skip

pytest_plugins = ["support.cluster_fixtures", "support.provoked", "support.timing"]


def pytest_addoption(parser):
    parser.addoption("--build", default=ROOT / "build", help="the CMake build folder under test")
    parser.addoption("--corpus", help="a folder of real manifests, with charts/ and gitops/ in it")
    parser.addoption("--update", action="store_true", help="rewrite golden files and generated docs")


def pytest_terminal_summary(terminalreporter):
    """Shows each `record_property("summary", TEXT)`. What a test prints in a parallel run is lost."""
    for report in terminalreporter.getreports("passed") + terminalreporter.getreports("failed"):
        for name, text in getattr(report, "user_properties", []):
            if name == "summary":
                terminalreporter.write_line(text)


@pytest.fixture(scope="session", autouse=True)
def clean_environment():
    """The caller's policy and cluster must never reach a test."""
    for name in ("CLAIMPIN_CONFIG", "CLAIMPIN_REPORT", "HELM_PLUGIN_NAME", "NO_COLOR"):
        os.environ.pop(name, None)
    os.environ["KUBECONFIG"] = os.devnull


@pytest.fixture(scope="session", autouse=True)
def thrifty_programs():
    """Helm, kubectl and kustomize live for a moment, so collecting their garbage is wasted work.

    The demo and the manual's commands build without optimisation. The image in tests/packaging has the optimised build.
    """
    os.environ.update(GOGC="off", GOMEMLIMIT="1GiB", GOMAXPROCS="1", CMAKE_BUILD_TYPE="None")


@pytest.fixture(scope="session")
def build(request):
    return Path(request.config.getoption("--build")).resolve()


@pytest.fixture(scope="session")
def claimpin(build):
    return Claimpin(build / "claimpin")


@pytest.fixture(scope="session")
def update(request):
    return request.config.getoption("--update")


@pytest.fixture(scope="session")
def corpus(request):
    """The corpus is no part of the project, so its absence is the one skip that CI allows."""
    folder = request.config.getoption("--corpus")
    if not folder:
        pytest.skip("no corpus: give one with --corpus DIR")
    if not Path(folder).is_dir():
        skip(f"the corpus {folder} is not a folder")
    return Path(folder).resolve()
