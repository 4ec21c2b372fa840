import pytest
from support.guarded import Guarded
from support.helm import MAJORS


@pytest.fixture(params=MAJORS, ids="helm{}".format)
def helm(request, claimpin, cluster, tmp_path):
    return Guarded(request.param, claimpin, cluster, tmp_path)


@pytest.fixture
def helm3(claimpin, cluster, tmp_path):
    return Guarded(3, claimpin, cluster, tmp_path)


@pytest.fixture
def helm4(claimpin, cluster, tmp_path):
    """For what does not depend on Helm's version."""
    return Guarded(4, claimpin, cluster, tmp_path)
