import pytest
from support.programs import planner


@pytest.fixture
def plan(claimpin, tmp_path):
    return planner(claimpin, tmp_path)
