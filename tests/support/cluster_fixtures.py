"""One control plane for each version serves the whole run. Every test gets it empty."""

from contextlib import ExitStack

import pytest

from support.appliers import APPLIERS, make_applier
from support.cluster import API_SERVERS, Cluster


@pytest.fixture(scope="session")
def empty_cluster(tmp_path_factory):
    """Gives the shared cluster of a version, emptied. It starts when it is first asked for."""
    running = {}
    with ExitStack() as stack:

        def get(version):
            if version in running:
                running[version].clear()
            else:
                running[version] = stack.enter_context(Cluster(version, tmp_path_factory.mktemp("cluster")))
            return running[version]

        yield get


@pytest.fixture
def cluster(empty_cluster):
    return empty_cluster("1.34")


@pytest.fixture
def old_cluster(empty_cluster):
    return empty_cluster("1.24")


@pytest.fixture(params=API_SERVERS)
def each_cluster(request, empty_cluster):
    return empty_cluster(request.param)


@pytest.fixture
def second_cluster(tmp_path_factory):
    """A new 1.34 cluster beside the shared one, as after a rebuild."""
    with Cluster("1.34", tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture(params=APPLIERS)
def applier(request, cluster, claimpin, tmp_path):
    return make_applier(request.param, cluster, claimpin, tmp_path)


@pytest.fixture(params=["helm3", "helm4"])
def release(request, cluster, claimpin, tmp_path):
    return make_applier(request.param, cluster, claimpin, tmp_path)
