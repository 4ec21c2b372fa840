"""Changes that punish a quadratic step in plan and carry-over. Each gives, for a count, both sides and a policy."""

import json

from bench.inputs import claim, count_for, joined, mixed
from support import manifests
from support.backups import postgres, scheduled_backup, source


def workload(name, mounts, volumes="", kind="Deployment", labels=None, more=""):
    labels = labels or f"app: {name}"
    return f"""apiVersion: apps/v1
kind: {kind}
metadata: {{name: {name}, namespace: storage}}
spec:
  selector: {{matchLabels: {{{labels}}}}}
  template:
    metadata: {{labels: {{{labels}}}}}
    spec:
      containers:
      - {{name: app, image: app, volumeMounts: [{mounts}]}}
      volumes: [{volumes}]
{more}"""


def user(name, claim_name, mounts="{name: data, mountPath: /data}", **options):
    return workload(name, mounts, f"{{name: data, persistentVolumeClaim: {{claimName: {claim_name}}}}}", **options)


def sides(count, documents, policy=""):
    """`documents` gives the objects of one number on the side "old" or "new"."""
    return *(joined(each for n in range(count) for each in documents(side, n)) for side in ("old", "new")), policy


def renamed(count):
    """Only its selector tells a workload's successor."""
    return sides(count, lambda side, n: [claim(f"{side}{n}"), user(f"{side}{n}", f"{side}{n}", labels=f"app: a{n}")])


def strangers(count, policy=""):
    return sides(count, lambda side, n: [claim(f"{side}{n}"), user(f"{side}{n}", f"{side}{n}")], policy)


def moved(count):
    return strangers(count, "  moves:\n" + "".join(f"  - {{from: old{n}, to: new{n}}}\n" for n in range(count)))


def one_shared_claim(count):
    return sides(count, lambda side, n: [*([] if n else [claim(side)]), user(f"app{n}", side)])


def relabelled_sets(count):
    """Each keeps its selector, its template's label and the name of a Service that goes."""

    def documents(side, n):
        more = f"""  serviceName: {side}{n}
  volumeClaimTemplates:
  - metadata: {{name: data, labels: {{chart: {side}}}}}
    spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}}}
"""
        labels = f"app: db{n}, chart: {side}"
        yield workload(f"db{n}", "{name: data, mountPath: /data}", kind="StatefulSet", labels=labels, more=more)
        metadata = f"{{name: {side}{n}, namespace: storage}}"
        yield f"apiVersion: v1\nkind: Service\nmetadata: {metadata}\nspec: {{selector: {{app: db{n}}}}}\n"

    return sides(count, documents)


def reordered_mounts(count):
    def documents(side, _):
        numbers = sorted(range(count), reverse=side == "new")
        mounts = ", ".join(f"{{name: data, mountPath: /data/{n}, subPath: s{n}}}" for n in numbers)
        return [claim(side), user("app", side, mounts)]

    return sides(1, documents)


def backed_up(count):
    """Each claim is renamed with its backup, and each database loses its ScheduledBackup."""

    def documents(side, n):
        name = f"{side}-{n}"
        schedule = scheduled_backup(f"db{n}")
        schedule["metadata"]["name"] = f"db{n}"
        mount = manifests.deployment(f"app{n}", name, "shop", strategy={"type": "Recreate"})
        items = [manifests.claim(name, namespace="shop"), mount, source(f"app{n}", name), postgres(f"db{n}")]
        return [f"{json.dumps(item)}\n" for item in items + [schedule] * (side == "old")]

    return sides(count, documents)


def charts(rendered, size):
    """Real charts, and their next version, in which the claim that each was given is smaller."""
    old = mixed(rendered, "stream", count_for(rendered, "stream", size))
    request = "  storageClassName: nfs\n  resources:\n    requests:\n      storage: {}\n"
    return old, old.replace(request.format("1Gi"), request.format("500Mi")), ""


# Each has a name, the shape, its count, and the rules that show that plan and carry-over did the work.
SHAPES = [
    ("10,000 renamed workloads, each on a renamed claim", renamed, 10_000, "claim-deleted", "claim-kept"),
    ("the same, with nothing to link them", strangers, 10_000, "claim-deleted", "cannot-carry"),
    ("the same, with 10,000 moves", moved, 10_000, "claim-deleted", "claim-kept"),
    ("10,000 workloads on one renamed claim", one_shared_claim, 10_000, "claim-deleted", "claim-kept"),
    ("10,000 relabelled StatefulSets and their Services", relabelled_sets, 10_000, "template-changed", "field-kept"),
    ("10,000 mounts of one container, in another order", reordered_mounts, 10_000, "claim-deleted", "claim-kept"),
    ("10,000 claims and databases with their backups", backed_up, 10_000, "backup-lost", "claim-kept"),
]
