"""Running claimpin and other programs from a test."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]


def skip(reason):
    """Skips a test on a developer's machine, and fails it in CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"cannot be skipped under CI=true: {reason}")
    pytest.skip(reason)


def tool(variable):
    """The program that packaging/deps.sh exported under this name."""
    path = os.environ.get(variable)
    if not path or not os.access(path, os.X_OK):
        skip(f"${variable} names no program: tests/run installs it")
    return path


class Loader(yaml.CSafeLoader):
    """Reads a bare `=` and dates as text, as Kubernetes does."""


for tag in ("value", "timestamp"):
    Loader.add_constructor(f"tag:yaml.org,2002:{tag}", Loader.construct_scalar)


def objects(text):
    """The objects of a stream, with lists opened."""
    found = []
    for document in yaml.load_all(text, Loader):
        if isinstance(document, dict):
            is_list = str(document.get("kind")).endswith("List") and "items" in document
            found += (document["items"] or []) if is_list else [document]
    return found


def find(items, kind, name):
    (match,) = [o for o in items if o.get("kind") == kind and o["metadata"]["name"] == name]
    return match


def stream(*items):
    return yaml.dump_all(items, Dumper=yaml.CSafeDumper, sort_keys=False)


@dataclass
class Result:
    status: int
    stdout: bytes
    err: str
    report: dict | None = None

    @property
    def out(self):
        return self.stdout.decode()

    @property
    def objects(self):
        return objects(self.stdout)

    @property
    def rules(self):
        return {finding["rule"] for finding in self.report["findings"]}


def run(*command, stdin="", status=0, cwd=None, env=None, timeout=300):
    """Runs a program and asserts its exit status, unless `status` is None. `env` adds variables."""
    done = subprocess.run(
        [str(word) for word in command],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        timeout=timeout,
        check=False,
    )
    result = Result(done.returncode, done.stdout, done.stderr.decode(errors="replace"))
    assert status in (None, result.status), f"{command}: exit {result.status}\n{result.err}\n{done.stdout[:2000]}"
    return result


@dataclass
class Claimpin:
    path: Path

    def __call__(self, *args, **options):
        return run(self.path, *args, **options)

    def reported(self, *args, **options):
        """The same, with the JSON report in `report`."""
        with tempfile.TemporaryDirectory() as folder:
            report = Path(folder, "report.json")
            result = self(*args, "--format", "json", "--report", report, **options)
            result.report = json.loads(report.read_text())
        return result
