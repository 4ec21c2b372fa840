"""A pytest plugin: with --every-rule, the run fails unless a test has provoked each of claimpin's rules.

A test counts for a rule if it names the id, claimpin reports that id while the test runs, and the test passes.
"""

import ast
import inspect
import json
import re
import textwrap
from pathlib import Path

import pytest

from support import Claimpin, usage

# A rule that is tested on a cluster also needs a test that runs without one, and that was written for the rule.
UNCOUNTED = ("cluster", "compat", "corpus", "docs", "helm", "packaging", "property")

NAMED = re.compile(r"""['"\[/]([a-z0-9-]+)(?=['"\]/])""")
REPORTED = re.compile(r'(?m) \[([a-z0-9-]+)\]$|"rule": ?"([a-z0-9-]+)"')


def pytest_addoption(parser):
    parser.addoption("--every-rule", action="store_true", help="fail if no test provokes some rule by its id")


def pytest_configure(config):
    if config.getoption("--every-rule"):
        config.pluginmanager.register(Watcher())
        if not hasattr(config, "workerinput"):
            config.pluginmanager.register(Judge(Claimpin(Path(config.getoption("--build"), "claimpin").resolve())))


def is_denial(node):
    if isinstance(node, ast.Compare):
        return isinstance(node.ops[0], ast.NotIn | ast.NotEq)
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)


def strings(node):
    """The strings in a piece of code, but for docstrings and those under `not`, `not in` and `!=`."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not is_denial(node) and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def named_by(source, parameters):
    """What could be an id in a test's body or its parameters: a whole string, a `[tag]`, or a folder in a path."""
    (function,) = ast.parse(textwrap.dedent(source)).body
    return set(NAMED.findall(repr([text for statement in function.body for text in strings(statement)] + parameters)))


def reported_by(args, result):
    if args[:1] == ("explain",):
        return set()
    said = "\n".join([result.err, result.stdout.decode(errors="replace"), json.dumps(result.report)])
    return {tag or field for tag, field in REPORTED.findall(said)}


class Watcher:
    """Runs where the tests run, and puts the rules that each has provoked into its report."""

    def __init__(self):
        self.reported = set()

    def watched(self, method):
        def call(claimpin, *args, **options):
            result = method(claimpin, *args, **options)
            self.reported |= reported_by(args, result)
            return result

        return call

    def pytest_sessionstart(self):
        Claimpin.__call__ = self.watched(Claimpin.__call__)
        Claimpin.reported = self.watched(Claimpin.reported)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self):
        self.reported = set()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item):
        report = (yield).get_result()
        if report.when == "call" and report.passed and self.reported and item.path.parent.name not in UNCOUNTED:
            parameters = list(item.callspec.params.values()) if hasattr(item, "callspec") else []
            report.provoked = sorted(named_by(inspect.getsource(item.function), parameters) & self.reported)


class Judge:
    """Runs in the first process, which gets the reports of all."""

    def __init__(self, claimpin):
        self.missing = set(usage.rules(claimpin))

    def pytest_runtest_logreport(self, report):
        self.missing -= set(getattr(report, "provoked", ()))

    def pytest_sessionfinish(self, session):
        if self.missing:
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.write_line(
            f"FAILED: no passing test provokes {', '.join(sorted(self.missing))}. Write one that calls the `claimpin` "
            "fixture and has the id in its own body or parameters, or add a case to tests/golden/RULE/. "
            f"These suites do not count: {', '.join(UNCOUNTED)}."
            if self.missing
            else "every rule is provoked by a test"
        )
