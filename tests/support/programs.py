"""Workloads that run a program on the claim shop/data-db-0, and what plan and check say of them."""

from support import stream
from support.manifests import present
from support.shop import statefulset, write

PG = "/var/lib/postgresql/data"


def container(image, at=None, env=None, name="main", **fields):
    """It mounts the volume `data` at `at`. A value of `env` is text, or what stands under valueFrom."""
    listed = [
        {"name": key, "value" if isinstance(value, str) else "valueFrom": value} for key, value in (env or {}).items()
    ]
    mounts = [{"name": "data", "mountPath": at}] if at else None
    return present({"name": name, "image": image, "env": listed or None, "volumeMounts": mounts} | fields)


def pod(*containers, name="db", replicas=1, storage_class="ssd", **fields):
    item = statefulset(name, replicas, storage_class=storage_class)
    item["spec"]["template"]["spec"] = {"containers": list(containers), **fields}
    return item


def db(image, at=PG, env=None, **fields):
    return pod(container(image, at, env, **fields))


def holder(kind, name="db", field=None, **values):
    field = field or ("stringData" if kind == "Secret" else "data")
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": "shop"}, field: values}


def from_secret(key, name="db"):
    return {"secretKeyRef": {"name": name, "key": key}}


def listed(items):
    return items if isinstance(items, list) else [items]


def planner(claimpin, folder):
    def plan(old, new, *options, by="kubectl"):
        old = write(folder / "old.yaml", *listed(old))
        return claimpin.reported("plan", "--by", by, "--from", old, *options, stdin=stream(*listed(new)), status=None)

    return plan


def found(result):
    """The severity and the rule of each finding. The exit status must agree with them."""
    pairs = [(each["severity"], each["rule"]) for each in result.report["findings"]]
    assert result.status == any(severity != "notice" for severity, _ in pairs), result.err
    return pairs


def messages(result):
    return "\n".join(f"{each['message']} {each['remedy']}" for each in result.report["findings"])


def summary(result):
    return "\n".join(change["summary"] for change in result.report["changes"])
