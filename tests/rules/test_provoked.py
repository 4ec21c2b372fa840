"""What --every-rule takes for a test of a rule. support/provoked.py does the counting while the other suites run."""

import re
import sys

import pytest
from support import ROOT, run, usage
from support.provoked import named_by, reported_by

SAMPLE = """
def test_passes(claimpin):
    assert "[bad-usage]" in claimpin("--no-such-flag", status=2).err

def test_names_a_rule_that_only_another_test_provokes(claimpin):
    assert claimpin("--set=ignore=field-case").status == 0, "field-case"

def test_provokes_a_rule_that_it_does_not_name(claimpin):
    claimpin(stdin="Kind: Pod")

@pytest.mark.xfail
def test_fails(claimpin):
    assert "[bad-input]" in claimpin(stdin="{", status=2).out
"""


@pytest.mark.parametrize(
    ("parameters", "body", "counts"),
    [
        ([], "assert '[bad-usage]' in said", True),
        (["bad-usage"], "assert rule in said", True),
        ([], "pass  # 'bad-usage'", False),
        ([], "'[bad-usage]'", False),
        ([], "assert '[bad-usage]' not in said", False),
    ],
    ids=["asserted", "parameter", "comment", "docstring", "denied"],
)
def test_what_names_a_rule(parameters, body, counts):
    assert ("bad-usage" in named_by(f"def test(rule):\n    {body}\n", parameters)) == counts


@pytest.mark.parametrize(
    ("args", "counts"),
    [(("--no-such-flag",), True), (("explain", "bad-usage"), False), (("--set", "ignore=bad-usage"), False)],
)
def test_what_reports_a_rule(claimpin, args, counts):
    assert ("bad-usage" in reported_by(args, claimpin(*args, status=None))) == counts


def test_a_run_whose_tests_pass_fails_for_the_rules_that_they_leave_out(claimpin, build, tmp_path):
    sample = tmp_path / "test_sample.py"
    sample.write_text(f"import pytest\n{SAMPLE}")
    options = ["-q", "-p", "conftest", "-p", "no:cacheprovider", "--every-rule", f"--build={build}"]
    out = run(sys.executable, "-m", "pytest", *options, sample, cwd=ROOT / "tests", status=1).out
    assert "3 passed, 1 xfailed" in out
    missing = re.search(r"no passing test provokes (.*?)\. ", out).group(1).split(", ")
    assert set(usage.rules(claimpin)) - set(missing) == {"bad-usage"}
