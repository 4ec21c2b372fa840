"""Causes each fault on a real control plane, and runs what `claimpin doctor` prints and what docs/recovery.md says."""

import os
import re
import shlex

import pytest
from support import ROOT, run, stream, tool
from support.cluster import phase, wait_for
from support.manifests import RWX, claim, claim_ref, deployment, manifest, pv, statefulset, storage_class
from support.markdown import blocks

KINDS = "pv,pvc,pods,nodes,volumeattachments"
HOSTNAME = "kubernetes.io/hostname"
STATUS = "--subresource=status"
PAGE = ROOT / "docs/recovery.md"


class Operator:
    """Someone with a shell, claimpin and the cluster's kubeconfig."""

    def __init__(self, cluster, claimpin, folder):
        self.cluster, self.claimpin, self.folder = cluster, claimpin, folder
        (folder / "claimpin").symlink_to(claimpin.path)
        # The real kubectl, but a call with $FAIL in it fails as it would without permission.
        (folder / "kubectl").write_text(
            f'#!/bin/sh\ncase "$*" in *"${{FAIL:-^}}"*) exit 1 ;; esac\nexec {shlex.quote(tool("KUBECTL"))} "$@"\n'
        )
        (folder / "kubectl").chmod(0o755)

    def shell(self, text, status=0, **env):
        env |= self.cluster.env | {"PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}
        return run("sh", "-ec", text, cwd=self.folder, env=env, status=status)

    def doctor(self, *flags, status=1):
        return self.claimpin.reported("doctor", "--script", *flags, stdin=self.cluster.dump(KINDS), status=status)

    def mend(self, rule, *flags):
        result = self.doctor(*flags)
        assert faults(result) == {rule}
        self.shell(result.out)

    def state(self):
        """The scheduler keeps writing to a Pending pod, so only its existence counts."""
        listed = [item for kind in ("pv", "pvc", "node") for item in self.cluster.items(kind).values()]
        return listed, [pod["metadata"]["uid"] for pod in self.cluster.items("pod").values()]

    def is_refused(self, text, **env):
        before = self.state()
        assert self.shell(text, status=None, **env).status != 0
        assert self.state() == before

    def is_stale(self, result):
        """Neither the script nor the command in a finding, which leaves more to the API server, does anything."""
        self.is_refused(result.out)
        self.is_refused(command(result))

    def sees_no_fault(self):
        assert faults(self.doctor(status=0)) == set()


@pytest.fixture
def operator(cluster, claimpin, tmp_path):
    return Operator(cluster, claimpin, tmp_path)


@pytest.fixture
def old_operator(old_cluster, claimpin, tmp_path):
    return Operator(old_cluster, claimpin, tmp_path)


def faults(result):
    return {finding["rule"] for finding in result.report["findings"] if finding["severity"] == "error"}


def command(result):
    return next(f["remedy"].split(" Run: ")[1] for f in result.report["findings"] if " Run: " in f["remedy"])


def uncommented(script):
    return re.sub(r"(?m)^# (\[ |    stale |kubectl |printf )", r"\1", script)


def create(cluster, *items):
    cluster.kubectl("create", "-f", "-", stdin=stream(*items))


def patch(cluster, kind, name, body, *flags):
    cluster.kubectl("patch", kind, name, "--type=merge", "-p", stream(body), *flags)


def is_on_the_page_and_in_an_event(cluster, message):
    assert message in PAGE.read_text()
    wait_for(lambda: message in cluster.events())


def reclaim_policy(cluster, name):
    return cluster.get("pv", name)["spec"]["persistentVolumeReclaimPolicy"]


def overwrite_claim_ref(cluster):
    manifests = pv("pv-data", claimRef=claim_ref("data"), persistentVolumeReclaimPolicy="Delete"), claim("data")
    cluster.apply(*manifests)
    cluster.wait_bound({"data": "pv-data"})
    cluster.apply(*manifests)
    cluster.wait_phase("pvc", "data", "Lost")
    cluster.wait_phase("pv", "pv-data", "Available")


class TestLost:
    def test_after_server_side_apply_on_1_24(self, old_operator):
        cluster = old_operator.cluster
        overwrite_claim_ref(cluster)
        is_on_the_page_and_in_an_event(
            cluster, "Two claims are bound to the same volume, this one is bound incorrectly"
        )
        old_operator.mend("claim-lost")
        cluster.wait_bound({"data": "pv-data"})
        assert reclaim_policy(cluster, "pv-data") == "Retain"
        old_operator.sees_no_fault()

    def test_stale_once_the_volume_or_the_claim_has_changed(self, old_operator):
        cluster = old_operator.cluster
        overwrite_claim_ref(cluster)
        result = old_operator.doctor()
        patch(cluster, "pv", "pv-data", {"spec": {"claimRef": {"name": "other"}}})
        old_operator.is_stale(result)
        patch(cluster, "pv", "pv-data", {"spec": {"claimRef": {"name": "data"}}})
        result = old_operator.doctor()
        cluster.kubectl("delete", "pvc", "data")
        old_operator.is_refused(result.out)

    def test_claim_ref_that_never_had_a_name(self, operator):
        cluster = operator.cluster
        cluster.apply(pv("pv-data", claimRef=claim_ref(None)), claim("data", volumeName="pv-data"))
        is_on_the_page_and_in_an_event(cluster, "already bound to a different claim")
        cluster.wait_phase("pv", "pv-data", "Available")
        result = operator.doctor()
        patch(cluster, "pv", "pv-data", {"spec": {"claimRef": {"namespace": "other"}}})
        operator.is_stale(result)
        patch(cluster, "pv", "pv-data", {"spec": {"claimRef": {"namespace": "default"}}})
        operator.mend("claim-lost")
        cluster.wait_bound({"data": "pv-data"})

    def test_claim_ref_that_an_apply_has_left_with_only_an_old_uid(self, operator):
        cluster = operator.cluster
        cluster.apply(pv("pv-data", claimRef=claim_ref("data")), claim("data"))
        release(cluster, "data", "pv-data", claim("data", volumeName="pv-data"))
        cluster.apply(pv("pv-data"))
        assert "name" not in cluster.get("pv", "pv-data")["spec"]["claimRef"]
        cluster.settle()
        # Nothing shows any more that the data is this claim's.
        unasked = operator.doctor()
        assert (faults(unasked), "kubectl patch" in unasked.out) == ({"claim-lost"}, False)
        rebind = "--rebind", "pv-data=default/data"
        operator.is_refused(operator.doctor(*rebind).out, FAIL="pvc -A")
        operator.mend("volume-released", *rebind)
        cluster.wait_bound({"data": "pv-data"})

    def test_exported_claim_with_no_volume_name(self, operator):
        cluster = operator.cluster
        exported = claim("data", annotations={"pv.kubernetes.io/bind-completed": "yes"})
        cluster.apply(exported)
        cluster.wait_phase("pvc", "data", "Lost")
        cluster.apply(pv("pv-data", claimRef=claim_ref("data")))
        cluster.wait_phase("pv", "pv-data", "Available")
        operator.mend("claim-lost")
        cluster.wait_bound({"data": "pv-data"})

    def test_deleted_volume_is_made_again_as_advised(self, operator):
        cluster = operator.cluster
        cluster.apply(pv("pv-data"), claim("data", volumeName="pv-data"))
        cluster.wait_bound({"data": "pv-data"})
        cluster.kubectl("delete", "pv", "pv-data", "--wait=false")
        patch(cluster, "pv", "pv-data", {"metadata": {"finalizers": None}})
        is_on_the_page_and_in_an_event(
            cluster, "Bound claim has lost its PersistentVolume. Data on the volume is lost!"
        )
        assert "create the PV again" in operator.doctor().out
        cluster.apply(pv("pv-data"))
        cluster.wait_bound({"data": "pv-data"})


def release(cluster, old_claim, volume, *new_claims):
    cluster.wait_bound({old_claim: volume})
    cluster.kubectl("delete", "pvc", old_claim)
    wait_for(lambda: phase(cluster.get("pv", volume)) in ("Released", "Failed"))
    cluster.apply(*new_claims)


def release_for_same_name(cluster):
    cluster.apply(pv("pv-data"), claim("data", volumeName="pv-data"))
    release(cluster, "data", "pv-data", claim("data", volumeName="pv-data"))


def release_for_other_name(cluster):
    cluster.apply(pv("pv-old"), claim("old", volumeName="pv-old"))
    release(cluster, "old", "pv-old", claim("restored", volumeName="pv-old"))


REBIND = "--rebind=pv-old=default/restored"


class TestReleased:
    def test_goes_to_the_claim_of_its_name_and_not_to_a_waiting_stranger(self, operator):
        cluster = operator.cluster
        annotations = {"pv.kubernetes.io/provisioned-by": "disk.example.com"}
        cluster.apply(
            pv("pv-data", annotations=annotations, persistentVolumeReclaimPolicy="Delete"),
            claim("data", volumeName="pv-data"),
        )
        release(cluster, "data", "pv-data", claim("a-stranger"), claim("data"))
        operator.shell(command(operator.doctor()))
        wait_for(cluster.bindings, {"data": "pv-data"})
        assert reclaim_policy(cluster, "pv-data") == "Retain"

    def test_stale_once_it_is_bound_and_mended_by_a_new_dump(self, operator):
        cluster = operator.cluster
        release_for_same_name(cluster)
        result = operator.doctor()
        operator.mend("volume-released")
        cluster.wait_bound({"data": "pv-data"})
        operator.is_stale(result)
        operator.sees_no_fault()

    def test_goes_to_another_name_only_when_asked(self, operator):
        cluster = operator.cluster
        release_for_other_name(cluster)
        before = operator.state()
        operator.mend("volume-released")
        assert operator.state() == before
        operator.mend("volume-released", REBIND)
        cluster.wait_bound({"restored": "pv-old"})

    def test_rebind_is_stale_unless_the_old_claim_is_shown_to_be_absent(self, operator):
        release_for_other_name(operator.cluster)
        result = operator.doctor(REBIND)
        operator.is_refused(result.out, FAIL="--ignore-not-found")
        operator.cluster.apply(claim("old", storageClassName="other"))
        operator.is_stale(result)

    def test_a_stale_later_repair_stops_the_earlier_ones(self, operator):
        cluster = operator.cluster
        release_for_same_name(cluster)
        release_for_other_name(cluster)
        result = operator.doctor(REBIND)
        assert result.out.index("patch pv 'pv-data'") < result.out.index("patch pv 'pv-old'")
        cluster.kubectl("label", "pv", "pv-old", "changed=yes")
        operator.is_refused(result.out)


def test_pending_claim_is_told_the_field_that_the_controller_rejects(operator):
    cluster = operator.cluster
    cluster.apply(pv("pv-data", storageClassName="slow"), claim("data", volumeName="pv-data"))
    is_on_the_page_and_in_an_event(cluster, "Cannot bind to requested volume")
    result = operator.doctor()
    assert faults(result) == {"claim-pending"}
    assert 'storageClassName is "" on the claim and "slow" on the volume' in result.out


def node(name, hostname=None, ready="True"):
    annotations = {"volumes.kubernetes.io/controller-managed-attach-detach": "true"}
    status = {"allocatable": {"pods": "10"}, "conditions": [{"type": "Ready", "status": ready}]}
    labels = {HOSTNAME: hostname or name}
    return manifest("v1", "Node", name, {}, labels=labels, annotations=annotations) | {"status": status}


def local_pv(name, host, **spec):
    term = {"matchExpressions": [{"key": HOSTNAME, "operator": "In", "values": [host]}]}
    return pv(
        name,
        csi=None,
        local={"path": "/mnt/disk"},
        nodeAffinity={"required": {"nodeSelectorTerms": [term]}},
        storageClassName="local",
        **spec,
    )


def pod_node(cluster, name):
    return (cluster.get("pod", name) or {}).get("spec", {}).get("nodeName")


def lose_node(cluster, *more_templates):
    """Needs the scheduler. db-0 starts on node-1, which then goes; node-2 has as many free volumes."""
    workload = statefulset("db", storage_class="local")
    templates = workload["spec"]["volumeClaimTemplates"]
    templates += [templates[0] | {"metadata": {"name": name}} for name in more_templates]
    suffixes = ["", *(f"-{name}" for name in more_templates)]
    create(cluster, node("node-1"), storage_class("local", volumeBindingMode="WaitForFirstConsumer"))
    cluster.apply(*(local_pv(f"pv-node-1{s}", "node-1", persistentVolumeReclaimPolicy="Delete") for s in suffixes))
    cluster.apply(workload)
    wait_for(lambda: pod_node(cluster, "db-0"), "node-1")
    create(cluster, node("node-2"), *(local_pv(f"pv-node-2{s}", "node-2") for s in suffixes))
    cluster.kubectl("delete", "node", "node-1")
    cluster.kubectl("delete", "pod", "db-0", "--force")  # as the pod garbage collector does
    is_on_the_page_and_in_an_event(cluster, "didn't match PersistentVolume's node affinity")


class TestNodeGone:
    @pytest.mark.parametrize("more_templates", [(), ("logs",)])
    def test_stateful_set_starts_again_on_a_live_node(self, operator, more_templates):
        cluster = operator.cluster
        with cluster.scheduler():
            lose_node(cluster, *more_templates)
            before = operator.state()
            operator.mend("node-gone")
            assert operator.state() == before
            operator.mend("node-gone", "--node-gone", "node-1")
            wait_for(lambda: pod_node(cluster, "db-0"), "node-2")
        assert sorted(cluster.bindings().values()) == ["pv-node-2", *(f"pv-node-2-{name}" for name in more_templates)]
        cluster.wait_phase("pv", "pv-node-1", "Released")
        assert reclaim_policy(cluster, "pv-node-1") == "Retain"
        operator.sees_no_fault()

    def test_stale_unless_the_node_is_shown_to_be_gone_and_all_else_is_as_it_was(self, operator):
        cluster = operator.cluster
        with cluster.scheduler():
            lose_node(cluster)
        result = operator.doctor("--node-gone", "node-1")
        operator.is_refused(result.out, FAIL="get node node-1")
        operator.is_refused(result.out, FAIL="get node --selector")
        for returned in node("node-1", ready="False"), node("renamed", hostname="node-1"):
            create(cluster, returned)
            operator.is_stale(result)
            cluster.kubectl("delete", "node", returned["metadata"]["name"])

        cluster.kubectl("label", "pvc", "data-db-0", "changed=yes")
        operator.is_refused(result.out)
        old_pod = cluster.get("pod", "db-0")["metadata"]["uid"]
        cluster.kubectl("delete", "pod", "db-0", "--wait=false")
        wait_for(lambda: [uid != old_pod for uid in operator.state()[1]], [True])
        deletions = [line for line in result.out.splitlines() if "kubectl delete" in line]
        assert len(deletions) == 2
        for deletion in deletions:
            operator.is_refused(deletion)


def test_taint_for_a_stuck_volume_is_held_and_stale_once_the_node_is_back(operator):
    cluster = operator.cluster

    def set_ready(status):
        conditions = [{"type": "Ready", "status": status}]
        in_use = ["kubernetes.io/csi/disk.example.com^pv-data"]
        patch(cluster, "node", "node-1", {"status": {"conditions": conditions, "volumesInUse": in_use}}, STATUS)

    def attached_nodes():
        """The test plays the CSI driver, which confirms attachments."""
        attachments = cluster.items("volumeattachment")
        for name, attachment in attachments.items():
            if not attachment["status"]["attached"]:
                patch(cluster, "volumeattachment", name, {"status": {"attached": True}}, STATUS)
        return [attachment["spec"]["nodeName"] for attachment in attachments.values()]

    def pod(name, node_name):
        spec = deployment("app", "data")["spec"]["template"]["spec"] | {"nodeName": node_name}
        return manifest("v1", "Pod", name, spec)

    create(cluster, node("node-1"), node("node-2"), pv("pv-data"), claim("data", volumeName="pv-data"))
    cluster.wait_bound({"data": "pv-data"})
    with cluster.attach_controller():
        create(cluster, pod("old", "node-1"))
        wait_for(attached_nodes, ["node-1"])
        wait_for(lambda: "volumesAttached" in cluster.get("node", "node-1")["status"])
        set_ready("Unknown")
        cluster.kubectl("delete", "pod", "old", "--force")
        create(cluster, pod("new", "node-2"))
        is_on_the_page_and_in_an_event(cluster, "Multi-Attach error for volume")

        result = operator.doctor()
        operator.mend("volume-stuck")
        assert "taints" not in cluster.get("node", "node-1")["spec"]
        set_ready("True")
        operator.is_refused(uncommented(result.out))
        operator.is_refused(next(line for line in uncommented(result.out).splitlines() if "kubectl patch" in line))
        set_ready("Unknown")
        assert attached_nodes() == ["node-1"]
        operator.shell(uncommented(operator.doctor().out))
        wait_for(attached_nodes, ["node-2"])


def fill(cluster):
    """Pairs that are alike, that have drifted apart, and that belong to others. Returns claim to volume."""
    snapshot = {"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": "long-gone"}
    cluster.apply(
        *(pv(f"pv-{name}", persistentVolumeReclaimPolicy="Delete") for name in "ab"),
        *(pv(f"pv-{name}") for name in ("class", "size", "modes", "cloned", "chart", "set")),
        claim("first", volumeName="pv-b"),
        claim("second", volumeName="pv-a"),
        *(claim(name, volumeName=f"pv-{name}") for name in ("class", "size", "modes")),
        claim("cloned", volumeName="pv-cloned", dataSource=snapshot),
        claim("chart", volumeName="pv-chart", annotations={"meta.helm.sh/release-name": "app"}),
        claim("data-db-0", volumeName="pv-set"),
        server_side=False,
    )
    expected = {"first": "pv-b", "second": "pv-a", "data-db-0": "pv-set"}
    expected |= {name: f"pv-{name}" for name in ("class", "size", "modes", "cloned", "chart")}
    cluster.wait_bound(expected)
    cluster.apply(statefulset("db"))
    patch(cluster, "pv", "pv-class", {"spec": {"storageClassName": "renamed"}})
    patch(cluster, "pv", "pv-size", {"spec": {"capacity": {"storage": "500Mi"}}})
    patch(cluster, "pv", "pv-modes", {"spec": {"accessModes": [RWX]}})
    return expected


def test_harvest_binds_again_on_an_empty_cluster_and_applies_to_its_own(cluster, second_cluster, claimpin, tmp_path):
    expected = fill(cluster)
    dump = cluster.dump("pv,pvc,sts")
    harvested = claimpin("harvest", stdin=dump)
    assert claimpin("harvest", stdin=cluster.dump("pv,pvc,sts", "json")).objects == harvested.objects
    claimpin("check", stdin=harvested.out)

    second_cluster.set_default_class("standard")
    for target in second_cluster, second_cluster, cluster:
        target.apply(harvested.out)
        target.wait_bound(expected)
    cluster.apply(harvested.out, server_side=False)
    cluster.wait_bound(expected)
    assert {reclaim_policy(second_cluster, name) for name in expected.values()} == {"Retain"}

    second_cluster.clear()
    volumes = claimpin("harvest", "--pins-file", tmp_path / "pins.yaml", stdin=dump)
    assert len(volumes.objects) == len(harvested.objects) - 2
    second_cluster.apply(volumes.out)
    second_cluster.wait_bound({"first": "pv-b", "second": "pv-a"})
    second_cluster.apply(claim("a-stranger"))
    second_cluster.settle()
    for render in claim("chart"), statefulset("db"):
        second_cluster.apply(claimpin("-c", tmp_path / "pins.yaml", stdin=stream(render)).out)
    wait_for(second_cluster.bindings, expected)


def provisioned(name, owner):
    """What a provisioner makes for a claim that the cluster holds."""
    return pv(
        name,
        annotations={"pv.kubernetes.io/provisioned-by": "disk.example.com"},
        claimRef=claim_ref(owner["metadata"]["name"], uid=owner["metadata"]["uid"]),
        persistentVolumeReclaimPolicy="Delete",
        storageClassName="fast",
    )


def provision(cluster, volumes):
    """The test plays the provisioner of the class `fast`. `volumes` maps each claim to the name of its new PV."""
    wait_for(lambda: set(volumes) <= set(cluster.items("pvc")))
    claims = cluster.items("pvc")
    create(cluster, *(provisioned(volume, claims[name]) for name, volume in volumes.items()))
    cluster.wait_bound(volumes)


FAST = storage_class("fast", provisioner="disk.example.com")


def test_a_rebuilt_cluster_finds_its_volumes_in_any_order(cluster, second_cluster, claimpin):
    apps = statefulset("db", 3, "fast"), claim("uploads", storageClassName="fast")
    expected = {"data-db-0": "pv-d", "data-db-1": "pv-a", "data-db-2": "pv-c", "uploads": "pv-b"}
    cluster.apply(FAST, *apps)
    provision(cluster, expected)
    volumes = claimpin("harvest", "--volumes-only", stdin=cluster.dump("pv,pvc,sts,sc")).out
    rivals = [claim(f"a-rival-{number}", storageClassName="fast") for number in range(4)]

    for first, last in ([volumes], apps), (apps, [volumes]):
        second_cluster.clear()
        second_cluster.apply(FAST, *rivals)
        second_cluster.apply(*first)
        second_cluster.settle()
        assert second_cluster.bindings() == {}
        second_cluster.apply(*last)
        wait_for(second_cluster.bindings, expected)
    for target in second_cluster, cluster:
        target.apply(volumes)
        assert {reclaim_policy(target, name) for name in expected.values()} == {"Retain"}
    cluster.settle()
    assert cluster.bindings() == second_cluster.bindings() == expected


def test_the_rebuild_example_binds(cluster, claimpin):
    folder = ROOT / "examples/rebuild"
    volumes = claimpin("harvest", "--volumes-only", folder / "dump.yaml")
    cluster.apply(FAST, volumes.out, (folder / "apps.yaml").read_text())
    cluster.wait_bound({v["spec"]["claimRef"]["name"]: v["metadata"]["name"] for v in volumes.objects})
    assert set(cluster.bindings()) == {"data-db-0", "uploads"}


@pytest.mark.parametrize("old_uid", [None, "of-a-deleted-claim"])
def test_a_claim_goes_back_from_the_volume_that_a_provisioner_gave_it(operator, old_uid):
    cluster = operator.cluster
    wanted = claim("data", storageClassName="fast")
    cluster.apply(FAST, wanted)
    provision(cluster, {"data": "pv-empty"})
    create(cluster, pv("pv-old", storageClassName="fast", claimRef=claim_ref("data", uid=old_uid)))
    cluster.wait_phase("pv", "pv-old", "Released" if old_uid else "Available")
    assert "volume-replaced" in operator.doctor(status=0).rules
    operator.mend("volume-replaced", "--rebind=pv-old=default/data")
    wait_for(lambda: cluster.get("pvc", "data"), None)
    cluster.apply(wanted)
    cluster.wait_bound({"data": "pv-old"})
    assert reclaim_policy(cluster, "pv-empty") == "Retain"


def test_a_terminating_claim_keeps_its_data_by_the_advice(operator):
    cluster = operator.cluster
    cluster.apply(FAST, claim("data", storageClassName="fast"))
    provision(cluster, {"data": "pv-data"})
    create(
        cluster,
        manifest("v1", "Pod", "app", deployment("app", "data")["spec"]["template"]["spec"] | {"nodeName": "node-1"}),
    )
    cluster.kubectl("delete", "pvc", "data", "--wait=false")
    operator.mend("claim-terminating")
    assert "volumeName: pv-data" in operator.doctor(status=0).out
    cluster.kubectl("delete", "pod", "app", "--force")
    cluster.wait_phase("pv", "pv-data", "Released")
    cluster.apply(claim("data", storageClassName="fast", volumeName="pv-data"))
    cluster.wait_phase("pvc", "data", "Pending")
    operator.mend("volume-released")
    cluster.wait_bound({"data": "pv-data"})


def test_the_scheduler_ignores_match_fields(operator):
    cluster = operator.cluster
    term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["gone"]}]}
    volume = local_pv("pv-data", "gone")
    volume["spec"]["nodeAffinity"]["required"]["nodeSelectorTerms"] = [term]
    create(cluster, node("node-2"), volume, claim("data", storageClassName="local", volumeName="pv-data"))
    cluster.wait_bound({"data": "pv-data"})
    with cluster.scheduler():
        create(cluster, manifest("v1", "Pod", "app", deployment("app", "data")["spec"]["template"]["spec"]))
        wait_for(lambda: pod_node(cluster, "app"), "node-2")
    assert operator.doctor(status=0).rules - {"kind-missing"} == {"affinity-ignored"}


def test_the_runbook(operator):
    cluster = operator.cluster
    # What each `sh` block of the two pages adds to the bindings.
    steps = [{}, {"data": "pv-data"}, {"restored": "pv-old"}, {"data-db-0": "pv-node-2"}, {}, {}, {}]
    printed = ""
    with cluster.scheduler():
        release_for_same_name(cluster)
        release_for_other_name(cluster)
        lose_node(cluster)
        for block in [*blocks(PAGE), *blocks(ROOT / "docs/rebuild.md")]:
            if block.language == "sh":
                text = re.sub(r"(?m)\s+# exits (\d+)\b.*$", r" && exit 1 || test $? = \1", block.text)
                printed = operator.shell(text).out
                cluster.wait_bound(steps.pop(0))
            elif "output" in block.tags:
                assert set(block.text.splitlines()) - {"..."} <= set(printed.splitlines()), printed
    assert steps == []
    operator.sees_no_fault()
