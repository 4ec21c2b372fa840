"""Each failure that users report: first unfiltered, as the control, then through the filter."""

import json
import re
import tempfile
from pathlib import Path

import pytest
from support import stream
from support.cluster import phase, wait_for
from support.manifests import claim, claim_ref, deployment, pv, statefulset

FOREIGN_UID = "0a0a0a0a-1111-4111-8111-000000000001"
BIND_COMPLETED = {"pv.kubernetes.io/bind-completed": "yes"}
PAIRED = {"data": "pv-data"}

RESERVED = (pv("pv-data", claimRef=claim_ref("data")), claim("data"))
NAMELESS = (pv("pv-data", claimRef={"namespace": "default"}), claim("data", volumeName="pv-data"))
EXPORTED_UID = (pv("pv-data", claimRef=claim_ref("data", uid=FOREIGN_UID)), claim("data", volumeName="pv-data"))
EXPORTED_UNPINNED = (RESERVED[0], claim("data", annotations=BIND_COMPLETED))
EXPORTED_PINNED = (RESERVED[0], claim("data", annotations=BIND_COMPLETED, volumeName="pv-data"))


def filtered(claimpin, manifests, *args):
    return claimpin.reported("-n", "default", *args, stdin=stream(*manifests))


def assert_stays_bound(cluster, *manifests, server_side=True, bound=PAIRED):
    for _ in range(3):
        cluster.apply(*manifests, server_side=server_side)
        cluster.wait_bound(bound)
    cluster.settle()
    assert cluster.bindings() == bound


def apply_until_lost(cluster, *manifests):
    cluster.apply(*manifests)
    cluster.wait_bound(PAIRED)
    cluster.apply(*manifests)
    cluster.wait_phase("pvc", "data", "Lost")
    cluster.wait_phase("pv", "pv-data", "Available")
    wait_for(lambda: "Two claims are bound to the same volume" in cluster.events())


def test_filtered_pairs_stay_bound(each_cluster, claimpin):
    """Each is filtered alone, and all wait together."""
    pairs = {
        "reserved": RESERVED,
        "nameless": NAMELESS,
        "exported-uid": EXPORTED_UID,
        "exported-unpinned": EXPORTED_UNPINNED,
        "exported-pinned": EXPORTED_PINNED,
    }
    outputs = [re.sub(r"\bdata\b", name, filtered(claimpin, pair).out) for name, pair in pairs.items()]
    assert_stays_bound(each_cluster, *outputs, bound={name: f"pv-{name}" for name in pairs})


class TestLostOnTheSecondApply:
    def test_control(self, old_cluster):
        apply_until_lost(old_cluster, *RESERVED)

    def test_control_is_spared_by_client_side_apply(self, old_cluster):
        assert_stays_bound(old_cluster, *RESERVED, server_side=False)

    def test_control_is_spared_by_a_newer_kubernetes(self, cluster):
        assert_stays_bound(cluster, *RESERVED)

    def test_filter_heals_the_lost_claim(self, old_cluster, claimpin, tmp_path):
        apply_until_lost(old_cluster, *RESERVED)
        (tmp_path / "live.yaml").write_text(old_cluster.dump())
        assert_stays_bound(old_cluster, filtered(claimpin, RESERVED, "--live", tmp_path / "live.yaml").out)

    def test_kept_reservation_is_the_announced_limit(self, old_cluster, claimpin):
        result = filtered(claimpin, RESERVED, "--set", "claimRef=reserve")
        (notice,) = [finding for finding in result.report["findings"] if finding["rule"] == "claim-ref-kept"]
        assert "IfNotPresent" in notice["message"] + notice["remedy"]
        apply_until_lost(old_cluster, result.out)


def test_control_nameless_reference_keeps_the_claim_pending(each_cluster):
    each_cluster.apply(*NAMELESS)
    wait_for(lambda: "already bound to a different claim" in each_cluster.events())
    each_cluster.wait_phase("pv", "pv-data", "Available")
    assert phase(each_cluster.get("pvc", "data")) == "Pending"


def test_control_exported_uid_releases_the_volume(each_cluster):
    each_cluster.apply(*EXPORTED_UID)
    each_cluster.wait_phase("pv", "pv-data", "Released")
    assert phase(each_cluster.get("pvc", "data")) == "Pending"


@pytest.mark.parametrize("manifests", [EXPORTED_UNPINNED, EXPORTED_PINNED], ids=["unpinned", "pinned"])
def test_control_exported_annotation_loses_the_claim(each_cluster, manifests):
    each_cluster.apply(*manifests)
    each_cluster.wait_phase("pvc", "data", "Lost")


class TestExportedUidWithPolicyDelete:
    @pytest.fixture
    def data(self):
        """The controller really deletes this file's folder, which it will do only under /tmp."""
        with tempfile.TemporaryDirectory(dir="/tmp", prefix="claimpin-test-") as folder:
            file = Path(folder, "volume", "data")
            file.parent.mkdir()
            file.touch()
            yield file

    @pytest.fixture
    def manifests(self, data):
        volume = pv(
            "pv-data",
            csi=None,
            hostPath={"path": str(data.parent)},
            claimRef=claim_ref("data", uid=FOREIGN_UID),
            persistentVolumeReclaimPolicy="Delete",
        )
        return volume, claim("data", volumeName="pv-data")

    def test_control_deletes_the_data(self, each_cluster, manifests, data):
        each_cluster.apply(*manifests)
        wait_for(data.exists, False)

    def test_filtered_data_outlives_the_claim(self, each_cluster, claimpin, manifests, data):
        assert_stays_bound(each_cluster, filtered(claimpin, manifests).out)
        each_cluster.kubectl("delete", "pvc", "data")
        each_cluster.wait_phase("pv", "pv-data", "Released")
        each_cluster.settle()
        assert data.exists()


class TestClaimDeletedAndMadeAgain:
    @staticmethod
    def assert_stays_released(cluster, *manifests):
        cluster.apply(*manifests)
        cluster.wait_bound(PAIRED)
        cluster.kubectl("delete", "pvc", "data")
        cluster.wait_phase("pv", "pv-data", "Released")
        cluster.apply(*manifests)
        wait_for(lambda: "already bound to a different claim" in cluster.events())
        assert phase(cluster.get("pv", "pv-data")) == "Released"

    def test_control(self, each_cluster):
        self.assert_stays_released(each_cluster, pv("pv-data"), claim("data", volumeName="pv-data"))

    def test_only_a_repair_mends_it_and_doctor_finds_it(self, cluster, claimpin):
        self.assert_stays_released(cluster, filtered(claimpin, RESERVED).out)
        assert "volume-released" in claimpin.reported("doctor", stdin=cluster.dump("pv,pvc"), status=1).rules


def node(name):
    metadata = {
        "name": name,
        "labels": {"kubernetes.io/hostname": name},
        "annotations": {"volumes.kubernetes.io/controller-managed-attach-detach": "true"},
    }
    return {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "status": {"allocatable": {"pods": "10"}}}


class TestRolloutToAnotherNode:
    """The test plays the CSI driver, which confirms attachments, and the kubelet, which confirms a pod's end."""

    @staticmethod
    def app(node_name):
        workload = deployment("app", "data")
        workload["spec"]["template"]["spec"]["nodeName"] = node_name
        return *RESERVED, workload

    @staticmethod
    def play_driver_and_kubelet(cluster):
        """Returns the nodes that the volume is attached to."""
        for name, pod in cluster.items("pod").items():
            if "deletionTimestamp" in pod["metadata"]:
                cluster.kubectl("delete", "pod", name, "--force", "--ignore-not-found")
            elif phase(pod) != "Running":
                ready = {"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}
                if pod["spec"]["nodeName"] == "node-a":
                    cluster.kubectl("patch", "pod", name, "--subresource=status", "-p", json.dumps(ready))
        attachments = cluster.items("volumeattachment")
        for name, attachment in attachments.items():
            if not attachment["status"]["attached"]:
                attached = json.dumps({"status": {"attached": True}})
                cluster.kubectl("patch", "volumeattachment", name, "--subresource=status", "-p", attached)
        return [attachment["spec"]["nodeName"] for attachment in attachments.values()]

    def roll(self, cluster, render):
        cluster.kubectl("create", "-f", "-", stdin=stream(node("node-a"), node("node-b")))
        cluster.apply(render(self.app("node-a")))
        wait_for(lambda: self.play_driver_and_kubelet(cluster), ["node-a"])
        wait_for(lambda: cluster.get("deploy", "app")["status"].get("availableReplicas"), 1)
        cluster.apply(render(self.app("node-b")))

    def test_control_hangs_on_multi_attach(self, cluster):
        with cluster.attach_controller():
            self.roll(cluster, lambda manifests: stream(*manifests))
            wait_for(lambda: "Multi-Attach error" in cluster.events())
            assert self.play_driver_and_kubelet(cluster) == ["node-a"]
            assert ["deletionTimestamp" in pod["metadata"] for pod in cluster.items("pod").values()] == [False, False]

    @pytest.mark.parametrize("strategy", ["Recreate", "NoSurge"])
    def test_filtered_volume_moves(self, cluster, claimpin, strategy):
        with cluster.attach_controller():
            self.roll(cluster, lambda manifests: filtered(claimpin, manifests, "--set", f"strategy={strategy}").out)
            wait_for(lambda: self.play_driver_and_kubelet(cluster), ["node-b"])


class TestLocalVolumeOnAGoneNode:
    on_gone_node = {"key": "kubernetes.io/hostname", "operator": "In", "values": ["node-gone"]}
    manifests = (
        pv(
            "pv-local",
            csi=None,
            local={"path": "/mnt/disk"},
            nodeAffinity={"required": {"nodeSelectorTerms": [{"matchExpressions": [on_gone_node]}]}},
        ),
        claim("data-db-0", volumeName="pv-local"),
        statefulset("db"),
    )

    def test_control_pod_stays_pending(self, cluster):
        cluster.kubectl("create", "-f", "-", stdin=stream(node("node-left")))
        cluster.apply(*self.manifests)
        # The scheduler may fold a later failure into the event of an earlier one, such as an unbound claim.
        cluster.wait_bound({"data-db-0": "pv-local"})
        with cluster.scheduler():
            wait_for(lambda: "didn't match PersistentVolume's node affinity" in cluster.events())
        assert "nodeName" not in cluster.get("pod", "db-0")["spec"]

    def test_check_points_to_the_repair(self, claimpin):
        findings = claimpin.reported("check", "-n", "default", stdin=stream(*self.manifests), status=None).report
        assert any("doctor" in finding["remedy"] for finding in findings["findings"])


class TestRivalOutOfSight:
    """The first announced limit, and the reason for `claimRef: reserve`."""

    @pytest.mark.parametrize(
        ("mode", "notice", "owner"), [("remove", "reservation-dropped", "rival"), ("reserve", "claim-ref-kept", "data")]
    )
    def test_only_a_reservation_stops_it(self, cluster, claimpin, mode, notice, owner):
        result = filtered(claimpin, RESERVED, "--set", f"claimRef={mode}")
        assert notice in result.rules
        volume, own_claim = result.objects
        cluster.apply(claim("rival"), volume)
        cluster.settle()
        cluster.apply(own_claim)
        wait_for(cluster.bindings, {owner: "pv-data"})
