"""Every rule has a test that names its id and makes claimpin report it. support/provoked.py says what counts."""

import json
import sys

import pytest
from support import ROOT, run, usage

# The quick ones come first. A rule that the cluster suite tests also needs a test that runs without a cluster.
FIRST = ["golden", "commands", "rules"]
UNCOUNTED = ["cluster", "compat", "corpus", "docs", "helm", "packaging", "property"]

SAMPLE = """
from pathlib import Path
import pytest
from support import Claimpin

claimpin = Claimpin(Path({program!r}))

@pytest.mark.parametrize("rule", [{parameter!r}])
def test_sample(rule):
    {body}
"""
PROVOKE = "said = claimpin('--no-such-flag', status=2).err"


@pytest.fixture
def provoked(build, tmp_path):
    """Runs the tests in some paths, and gives the rules that they provoke and what pytest printed."""

    def search(rules, *paths):
        output = tmp_path / "provoked.json"
        options = ["-p", "support.provoked", f"--rules={','.join(rules)}", f"--provoked={output}"]
        options += ["-q", "-rfE", "--tb=no", "--continue-on-collection-errors", f"--basetemp={tmp_path / 'inner'}"]
        if paths[0].is_relative_to(ROOT / "tests"):
            options += [f"--build={build}", f"--ignore={__file__}"]
        result = run(sys.executable, "-m", "pytest", *paths, *options, env={"PYTHONPATH": ROOT / "tests"}, status=None)
        assert output.exists(), result.out + result.err
        return set(json.loads(output.read_text())), result.out

    return search


def test_every_rule_is_provoked_by_id(claimpin, provoked):
    others = {path.parent.name for path in ROOT.glob("tests/*/test_*.py")} - {*FIRST, *UNCOUNTED}
    rules = usage.rules(claimpin)
    found, printed = provoked(rules, *(ROOT / "tests" / suite for suite in FIRST + sorted(others)))
    missing = sorted(set(rules) - found)
    assert not missing, (
        f"no passing test provokes {', '.join(missing)}. Write one that calls the `claimpin` fixture and has the id "
        f"in its own body or parameters, or add a case to tests/golden/RULE/. Not counted: {UNCOUNTED}\n{printed}"
    )


@pytest.mark.parametrize(
    ("parameter", "body", "counts"),
    [
        ("", f"{PROVOKE}; assert '[bad-usage]' in said", True),
        ("bad-usage", f"{PROVOKE}; assert rule in said", True),
        ("", f"{PROVOKE}  # 'bad-usage'", False),
        ("", f"'[bad-usage]'; {PROVOKE}", False),
        ("", f"{PROVOKE}; assert '[bad-usage]' not in claimpin().err", False),
        ("", f"{PROVOKE}; assert '[bad-usage]' in said; assert False", False),
        ("bad-usage", "assert rule in claimpin('explain', rule).out", False),
        ("bad-usage", "claimpin('--set', f'ignore={rule}')", False),
    ],
    ids=["asserted", "parameter", "comment", "docstring", "denied", "failing", "explained", "ignored"],
)
def test_what_counts(claimpin, provoked, tmp_path, parameter, body, counts):
    sample = tmp_path / "test_sample.py"
    sample.write_text(SAMPLE.format(program=str(claimpin.path), parameter=parameter, body=body))
    found, printed = provoked(["bad-usage"], sample)
    assert found == ({"bad-usage"} if counts else set()), printed
    assert "error" not in printed
