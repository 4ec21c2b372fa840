"""Claims with their backups, which punish a search through all backups for each claim.

A shape is (name, command, exit status, words that the output must have, a function from a count to the input).
"""

import json

from support.backups import destination, kopiur, postgres, restored_claim, scheduled_backup, source, velero_schedule
from support.manifests import claim, manifest


def joined(count, items):
    return "".join(f"---\n{json.dumps(item)}\n" for number in range(count) for item in items(f"app-{number}"))


def labelled_claim(name):
    item = claim(name, namespace="shop", storageClassName="longhorn")
    item["metadata"]["labels"] = {
        "app": name,
        "recurring-job.longhorn.io/source": "enabled",
        f"recurring-job.longhorn.io/{name}": "enabled",
    }
    return item


def by_name(count):
    def items(name):
        yield from (restored_claim(name), source(name), destination(name))
        yield kopiur("SnapshotPolicy", name, sources=[{"pvc": {"name": name}}])
        yield kopiur("SnapshotSchedule", name, policyRef={"name": name}, schedule={"cron": "H * * * *"})

    return joined(count, items)


def by_label(count):
    def items(name):
        selector = {"matchLabels": {"app": f"other-{name}"}}
        backup = {"schedule": "@daily", "labelSelectors": [selector]}
        yield from (labelled_claim(name), velero_schedule(name, labelSelector=selector))
        yield manifest("k8up.io/v1", "Schedule", name, {"backup": backup}, namespace="shop")
        yield manifest("longhorn.io/v1beta2", "RecurringJob", name, {"task": "backup", "cron": "@daily"})

    return joined(count, items)


def databases(count):
    def items(name):
        schedule = scheduled_backup(name)
        schedule["metadata"]["name"] = name
        return postgres(name), schedule

    return joined(count, items)


def mistyped(count):
    return joined(count, lambda name: (claim(f"{name}-data", namespace="shop"), source(name, f"{name}-dtaa")))


SHAPES = [
    ("`audit`: claims that VolSync and kopiur name", "audit", 1, "restored", by_name),
    ("`audit`: claims among Velero, k8up and Longhorn selectors", "audit", 1, "manual", by_label),
    ("`audit`: CloudNativePG Clusters with ScheduledBackups", "audit", 1, "manual", databases),
    ("`check`: backups with mistyped claims", "check", 1, "backup-target-missing", mistyped),
]
