"""Manifests in the namespace `shop` with the class `ssd`, for tests that need no cluster."""

from functools import partial

from support import find, manifests, stream

pv = partial(manifests.pv, storageClassName="ssd")
claim = partial(manifests.claim, namespace="shop", storageClassName="ssd")
ref = partial(manifests.claim_ref, namespace="shop")
deployment = partial(manifests.deployment, namespace="shop")
statefulset = partial(manifests.statefulset, namespace="shop", storage_class="ssd")

SSA = "kustomize.toolkit.fluxcd.io/ssa"
# No other claim is expected to ask for the class of such a volume, so by default it loses its claimRef.
SHARE = {"csi": None, "nfs": {"server": "files.example.com", "path": "/disk"}}


def pair(**claim_fields):
    """The volume `disk`, whose claimRef names the claim `orders`."""
    return pv("disk", claimRef=ref("orders"), **SHARE), claim("orders", **claim_fields)


def policy(**spec):
    return {"apiVersion": "claimpin.dev/v1", "kind": "StoragePolicy", "metadata": {"name": "test"}, "spec": spec}


def write(path, *items):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(stream(*items))
    return path


def volume_spec(result, name="disk"):
    return find(result.objects, "PersistentVolume", name)["spec"]


def claim_spec(result, name="orders"):
    return find(result.objects, "PersistentVolumeClaim", name)["spec"]


def verdicts(result):
    """Rule ids of the warnings and errors."""
    return {finding["rule"] for finding in result.report["findings"] if finding["severity"] != "notice"}
