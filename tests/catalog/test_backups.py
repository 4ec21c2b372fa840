"""Each backup tool's descriptor against its folder of fixtures, and the page that is made from the descriptors.

A fixture is a stream of manifests. Its first document has the answers, which follow from the tool's source:

claims    every claim by name, with its `backup` and its `rebuild`
findings  every finding of `check` about backups, as "RULE KIND/NAME words of the message"
lock      the claims whose `backup` differs when the manifests are a lock, which holds no ConfigMaps or commands
"""

import re
from pathlib import Path

import pytest
from support import ROOT, objects, stream
from support.manifests import claim

FOLDER = Path(__file__).parent / "backups"
FIXTURES = sorted(FOLDER.glob("*/*.yaml"))
each_fixture = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}")


def audit(claimpin, items, *args):
    result = claimpin("audit", "--format", "json", *args, stdin=stream(*items), status=None)
    assert result.status < 2, result.err
    return {row["name"]: row for row in result.objects[0]["claims"]}


def title(item):
    return f"{item['kind']}/{item['metadata']['name']}"


def test_every_descriptor_has_fixtures():
    sources = (path.read_text() for path in (ROOT / "krmfn/catalog/backups").glob("*.c"))
    names = {name for text in sources for name in re.findall(r'backup_tool_\w+ = \{\s+\.name = "(.+?)"', text)}
    assert names == {path.parent.name for path in FIXTURES}


@each_fixture
def test_audit_gives_each_claim_its_backup_and_rebuild(claimpin, fixture):
    expected, *items = objects(fixture.read_text())
    rows = audit(claimpin, items)
    assert {name: [row["backup"], row["rebuild"]] for name, row in rows.items()} == expected["claims"]


@each_fixture
def test_check_finds_what_cannot_work(claimpin, fixture):
    expected, *items = objects(fixture.read_text())
    report = claimpin("check", "--format", "json", stdin=stream(*items), status=None).objects[0]
    found = {
        (finding["rule"], f"{finding['object']['kind']}/{finding['object']['name']}"): finding["message"]
        for finding in report["findings"]
        if finding["rule"].startswith("backup-")
    }
    wanted = {
        (rule, name): words for rule, name, words in (line.split(" ", 2) for line in expected.get("findings", []))
    }
    assert found.keys() == wanted.keys()
    for key, words in wanted.items():
        assert words in found[key]


@each_fixture
def test_a_lock_has_the_backups_that_only_the_cluster_has(claimpin, fixture, tmp_path):
    expected, *items = objects(fixture.read_text())
    dumped = [item | {"status": {"phase": "Bound"}} for item in (claim("bystander", namespace="other"), *items)]
    (tmp_path / "lock").write_text(claimpin("harvest", "--lock", stdin=stream(*dumped)).out)
    made_by = {row["madeBy"] for row in audit(claimpin, items).values() if row.get("madeBy")}
    makers = [item for item in items if item["kind"] == "PersistentVolumeClaim" or title(item) in made_by]
    rows = audit(claimpin, makers, "--live", tmp_path / "lock")
    backups = {name: backup for name, (backup, _) in expected["claims"].items()} | expected.get("lock", {})
    assert {name: row["backup"] for name, row in rows.items()} == backups


@pytest.mark.parametrize(
    ("endpoint", "host"),
    [
        ("http://minio.storage.svc:9000/x", "minio.storage.svc"),
        ("minio.storage.svc.cluster.local", "minio.storage.svc.cluster.local"),
        ("https://s3.example.org/a.svc", None),
    ],
)
def test_a_store_inside_the_cluster_is_an_assumption(claimpin, endpoint, host):
    schedule = {
        "apiVersion": "k8up.io/v1",
        "kind": "Schedule",
        "metadata": {"name": "nightly", "namespace": "shop"},
        "spec": {"backup": {"schedule": "@daily"}, "backend": {"s3": {"endpoint": endpoint}}},
    }
    out = claimpin(
        "audit", "--format", "json", stdin=stream(claim("data", namespace="shop"), schedule), status=None
    ).out
    assert re.findall(r"the object store (\S+), which runs in the cluster", out) == ([host] if host else [])


def test_backup_reference_is_current(claimpin, update):
    page, text = ROOT / "docs/reference/backups.md", claimpin("explain", "--markdown", "backups").out
    if update:
        page.write_text(text)
    assert page.read_text() == text, "run: tests/run --update catalog"
