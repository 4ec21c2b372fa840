"""Backup tools' objects in the namespace `shop`."""

from support.manifests import claim, manifest

VOLSYNC = "volsync.backube"
KOPIUR = "kopiur.home-operations.com"


def source(name, claim_name=None, namespace="shop", **spec):
    defaults = {"sourcePVC": claim_name or name, "trigger": {"schedule": "@hourly"}, "restic": {"repository": name}}
    return manifest(f"{VOLSYNC}/v1alpha1", "ReplicationSource", name, defaults | spec, namespace=namespace)


def destination(name, **restic):
    spec = {"trigger": {"manual": "once"}, "restic": {"repository": name, "copyMethod": "Snapshot"} | restic}
    return manifest(f"{VOLSYNC}/v1alpha1", "ReplicationDestination", name, spec, namespace="shop")


def restored_claim(name):
    """It is filled by the destination of its name."""
    reference = {"apiGroup": VOLSYNC, "kind": "ReplicationDestination", "name": name}
    return claim(name, namespace="shop", dataSourceRef=reference)


def kopiur(kind, name, **spec):
    return manifest(f"{KOPIUR}/v1alpha1", kind, name, spec, namespace="shop")


def velero_schedule(name="nightly", **template):
    template = {"snapshotMoveData": True} | template
    return manifest("velero.io/v1", "Schedule", name, {"schedule": "@daily", "template": template}, namespace="velero")


def postgres(name):
    spec = {"instances": 1, "storage": {"size": "1Gi"}, "backup": {"barmanObjectStore": {"destinationPath": "s3://pg"}}}
    return manifest("postgresql.cnpg.io/v1", "Cluster", name, spec, namespace="shop")


def scheduled_backup(cluster):
    spec = {"schedule": "0 0 2 * * *", "cluster": {"name": cluster}}
    return manifest("postgresql.cnpg.io/v1", "ScheduledBackup", "nightly", spec, namespace="shop")
