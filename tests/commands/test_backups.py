"""What plan, check, carry-over and a lock do with backups. tests/catalog/backups has what each tool covers."""

import copy

import pytest
from support import objects, stream
from support.audit import run_audit
from support.backups import destination, kopiur, postgres, restored_claim, scheduled_backup, source, velero_schedule
from support.dumps import dump
from support.manifests import claim, deployment, manifest

DATA = claim("data", namespace="shop")
NOTED = claim("data", namespace="shop", annotations={"claimpin.dev/backup": "tape"})
RESTORED = restored_claim("data")
RELEASE = {"meta.helm.sh/release-name": "shop", "meta.helm.sh/release-namespace": "shop"}


def dumped(item, **metadata):
    item = copy.deepcopy(item)
    item["metadata"] |= {"uid": f"uid-{item['metadata']['name']}", **metadata}
    return item | {"status": {"phase": "Bound"}}


def messages(result, prefix="backup-"):
    found = [each for each in result.objects[0]["findings"] if each["rule"].startswith(prefix)]
    return [(each["rule"], each["severity"], each["object"]["name"], each["message"]) for each in found]


@pytest.fixture
def plan(claimpin, tmp_path):
    def run(old, new, live=None, args=(), status=None):
        for option, text in (("--from", old and stream(*old)), ("--live", live and dump(*live))):
            if text:
                (tmp_path / option[2:]).write_text(text)
                args = [*args, option, tmp_path / option[2:]]
        return claimpin("plan", "--by=helm", "-n", "shop", "--format=json", *args, stdin=stream(*new), status=status)

    return run


@pytest.mark.parametrize(
    ("old", "new", "name", "words"),
    [
        ([DATA, source("data")], [DATA], "data", "loses its last backup, ReplicationSource/data"),
        ([DATA, source("data")], [DATA, source("data", paused=True)], "data", "ReplicationSource/data is paused"),
        ([DATA, source("data")], [DATA, source("data", "other")], "data", "loses its last backup"),
        ([NOTED], [DATA], "data", "loses its last backup, tape"),
        ([DATA, velero_schedule()], [DATA, velero_schedule(excludedNamespaces=["shop"])], "data", "Schedule/nightly"),
        ([postgres("db"), scheduled_backup("db")], [postgres("db")], "db-1", "no ScheduledBackup takes a base backup"),
        (
            [RESTORED, source("data"), destination("data")],
            [RESTORED, source("data")],
            "data",
            "loses its restore, ReplicationDestination/data",
        ),
        (
            [RESTORED, source("data"), destination("data")],
            [RESTORED, source("data", restic={"repository": "moved"}), destination("data")],
            "data",
            "reads a repository that no backup in sight writes to",
        ),
    ],
    ids=["removed", "paused", "aimed-elsewhere", "annotation", "excluded", "operator", "restore", "repository"],
)
def test_plan_warns_of_a_lost_backup_or_restore(plan, old, new, name, words):
    ((rule, severity, about, message),) = messages(plan(old, new, status=1))
    assert (rule, severity, about) == ("backup-lost", "warning", name)
    assert words in message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([DATA, source("data")], [DATA, velero_schedule()]),
        ([DATA, source("data")], [DATA, source("renamed", "data")]),
        ([DATA, source("data"), source("second", "data")], [DATA, source("data")]),
        ([DATA, source("data")], [NOTED]),
        ([DATA, source("data", paused=True)], [DATA]),
    ],
    ids=["another-tool", "renamed", "one-of-two", "annotation", "never-ran"],
)
def test_plan_passes_while_a_backup_remains(plan, old, new):
    assert not messages(plan(old, new, status=0))


@pytest.mark.parametrize(
    ("backups", "words"),
    [([source("data")], "its backup is ReplicationSource/data"), ([], "it has no backup in sight")],
)
def test_plan_says_whether_a_deleted_claim_has_a_backup(plan, backups, words):
    other = claim("other", namespace="shop")
    result = plan([DATA, other, *backups], [other], status=1)
    ((_, severity, _, message),) = messages(result, "claim-deleted")
    assert (severity, words in message, messages(result)) == ("error", True, [])


def test_the_dump_does_not_keep_a_backup_that_the_change_deletes(plan):
    live = [dumped(DATA, annotations=RELEASE), dumped(source("data"), annotations=RELEASE)]
    assert len(messages(plan([DATA, source("data")], [DATA], live))) == 1
    assert len(messages(plan(None, [DATA], live, ["--owner", "shop"]))) == 1
    assert len(messages(plan([NOTED], [DATA], [dumped(NOTED)]))) == 1


def test_a_backup_that_only_the_cluster_has_remains(plan):
    assert not messages(plan([DATA, source("data")], [DATA], [dumped(DATA), dumped(velero_schedule())]))
    assert not messages(plan([DATA, source("data")], [DATA], [dumped(NOTED)]))


def test_a_restore_that_only_the_cluster_has_fills_nothing(claimpin, tmp_path):
    live = [dumped(item) for item in (RESTORED, source("data"), destination("data"))]
    audit = run_audit(claimpin, tmp_path, RESTORED, live=live)
    assert audit.column("backup", "rebuild") == {"data": ("ReplicationSource/data", "manual")}
    assert any("only in the cluster" in text for text in audit.remarks("remedies"))


def test_a_manifest_beats_its_namesake_in_the_dump(claimpin, tmp_path):
    live = [dumped(DATA), dumped(source("data"))]
    assert run_audit(claimpin, tmp_path, DATA, source("data", paused=True), live=live).column("backup") == {
        "data": "none"
    }


def test_a_lock_holds_no_secret_of_a_backup(claimpin):
    hooks = {"resources": [{"pre": [{"exec": {"command": ["dump", "--password=hunter2"]}}]}]}
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "data"}, "stringData": {"key": "hunter2"}}
    web = deployment("web", "data", "shop")
    web["spec"]["template"]["metadata"]["annotations"] = {"k8up.io/backupcommand": "dump --password=hunter2"}
    web["spec"]["template"]["spec"]["containers"][0] |= {
        "args": ["hunter2"],
        "env": [{"name": "A", "value": "hunter2"}],
    }
    lock = claimpin("harvest", "--lock", stdin=dump(*map(dumped, (DATA, web, velero_schedule(hooks=hooks), secret))))
    assert "hunter2" not in lock.out
    assert [item["kind"] for item in lock.objects[0]["objects"]] == ["Deployment", "PersistentVolumeClaim", "Schedule"]


@pytest.mark.parametrize(
    ("items", "words"),
    [
        (
            [DATA, source("data", "dtaa")],
            "names the PersistentVolumeClaim dtaa, which is not in sight; the closest is data",
        ),
        ([RESTORED, destination("dat")], "names the ReplicationDestination data"),
        ([postgres("orders"), scheduled_backup("order")], "names the Cluster order"),
    ],
)
def test_check_finds_a_mistyped_name(claimpin, items, words):
    ((rule, _, _, message),) = messages(claimpin("check", "--format=json", stdin=stream(*items), status=1))
    assert (rule, words in message) == ("backup-target-missing", True)


@pytest.mark.parametrize(
    "items",
    [
        [source("data")],
        [RESTORED],
        [scheduled_backup("db")],
        [DATA, source("photos")],
        [DATA, source("data"), source("date")],
        [claim("data-1", namespace="shop"), source("data-2")],
        [DATA, source("date"), deployment("web", "date", "shop", strategy={"type": "Recreate"})],
        [DATA, source("data", "dat${X}")],
    ],
    ids=["source", "claim", "schedule", "unlike", "near-but-used", "series", "mounted", "variable"],
)
def test_check_is_silent_on_a_part_of_the_manifests(claimpin, items):
    assert not messages(claimpin("check", "--format=json", stdin=stream(*items), status=None))


def test_check_finds_a_restore_that_cannot_work(claimpin):
    items = RESTORED, source("data"), destination("data", copyMethod="Direct")
    result = claimpin.reported("check", stdin=stream(*items), status=1)
    assert result.rules == {"backup-broken"}
    assert not claimpin.reported(stdin=stream(*items)).rules


def test_carry_over_takes_backups_and_restores_along(claimpin, tmp_path):
    def release(name):
        return stream(
            claim(name, namespace="shop"),
            deployment("web", name, "shop", strategy={"type": "Recreate"}),
            source("web", name),
            source("bystander", "photos"),
            destination("web", destinationPVC=name),
            kopiur("SnapshotPolicy", "web", sources=[{"pvc": {"name": name}}]),
        )

    (tmp_path / "old.yaml").write_text(release("files"))
    carried = claimpin("--carry-over", "--by=helm", "--from", tmp_path / "old.yaml", stdin=release("store"))
    assert carried.objects[1:] == objects(release("files"))[1:]


def test_plan_warns_when_a_claim_of_another_applier_loses_its_backup(plan):
    web = deployment("web", "data", "shop")
    other = claim("other", namespace="shop")
    assert [each[:3] for each in messages(plan([web, source("data")], [web]))] == [("backup-lost", "warning", "data")]
    assert [each[:2] for each in messages(plan([other, source("data")], [other]))] == [("backup-lost", "notice")]
    assert not messages(plan([web, source("data")], [web, source("renamed", "data")]))
    assert not messages(plan([other, source("data")], [other], [dumped(other)]))


def test_a_backup_goes_with_its_definition(plan, tmp_path):
    spec = {"group": "volsync.backube", "names": {"kind": "ReplicationSource"}}
    definition = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "sources", spec)
    other = claim("other", namespace="shop")
    (tmp_path / "app.yaml").write_text(stream(DATA, source("data")))
    result = plan([other, definition], [other], args=["--with", tmp_path / "app.yaml"], status=1)
    assert [each[:3] for each in messages(result)] == [("backup-lost", "warning", "data")]


def test_plan_warns_when_the_store_of_a_database_goes(plan):
    database = postgres("db")
    database["spec"]["plugins"] = [{"name": "barman-cloud.cloudnative-pg.io", "parameters": {"barmanObjectName": "s3"}}]
    store = manifest("barmancloud.cnpg.io/v1", "ObjectStore", "s3", {}, namespace="shop")
    ((rule, _, name, message),) = messages(plan([database, store], [database], status=1))
    assert (rule, name, "ObjectStore s3" in message) == ("backup-target-missing", "db", True)
    assert not messages(plan([database], [database], status=0))


def test_plan_warns_when_the_location_of_a_backup_goes(plan):
    location = manifest("velero.io/v1", "BackupStorageLocation", "default", {"provider": "aws"}, namespace="velero")
    kept = [DATA, velero_schedule()]
    ((rule, _, name, message),) = messages(plan([*kept, location], kept, status=1))
    assert (rule, name, "BackupStorageLocation/default" in message) == ("backup-lost", "data", True)
    assert not messages(plan([*kept, location], [*kept, location], status=0))
