"""One release through its life, and what people do to it with plain Helm in between."""

import subprocess

import pytest
from support.cluster import wait_for
from support.guarded import NAME, REFUSED, app
from support.manifests import claim, manifest, statefulset


def test_a_release_stays_on_its_first_claim_from_install_to_uninstall(helm):
    installed = helm("upgrade", "--install", NAME, helm.chart(*app()))
    assert "+ default/uploads   new" in installed.err
    assert "STATUS: deployed" in installed.out
    helm.wait_bound()
    first = helm.mounted()

    stopped = helm.upgrade(*app("files"), status=1)
    assert "default/uploads   deleted" in stopped.err
    assert stopped.err.endswith("stopped, and nothing was applied\n")
    assert "post render" not in stopped.err
    assert (helm.mounted(), list(helm.claims()), helm.revisions()) == (first, ["uploads"], ["deployed"])

    failed = helm.upgrade(*app("files"), REFUSED, flags=["--carry-over"], status=1)
    assert "70000" in failed.err
    assert (helm.mounted(), helm.revisions()) == (first, ["deployed", "failed"])

    retried = helm.upgrade(*app("files"))
    assert "from revision 1 (revision 2 is failed)" in retried.err
    assert helm.mounted() == first

    helm.upgrade(*app("storage"))
    assert (helm.mounted(), list(helm.claims())) == (first, ["uploads"])

    helm("rollback", NAME, "1")
    assert (helm.mounted(), helm.revisions()[-1]) == (first, "deployed")
    assert "[claim-deleted]" in helm("uninstall", NAME, status=1).err

    helm.upgrade(*app("files"))
    assert helm.mounted() == first

    assert "uninstalled" in helm("uninstall", NAME).out
    assert (helm.claims(), helm.revisions()) == (dict([first]), [])

    helm.install(*app("files"))
    assert (helm.mounted(), list(helm.claims())) == (first, ["uploads"])


def test_after_plain_helm_failed_halfway_the_workload_returns_to_its_data(helm):
    helm.install(*app(), plain=True)
    first = helm.mounted()
    helm.upgrade(*app("files"), REFUSED, plain=True, status=1)
    helm.wait_bound()
    assert helm.mounted()[0] == "files"

    assert "default/uploads   deleted" in helm.upgrade(*app("files"), status=1).err
    assert "default/files: counts as empty" in helm.upgrade(*app("files"), flags=["--carry-over"]).err
    assert (helm.mounted(), sorted(helm.claims())) == (first, ["files", "uploads"])
    helm.upgrade(*app("files"))
    assert helm.mounted() == first


def moved_by_plain_helm(helm):
    helm.install(*app(), plain=True)
    helm.upgrade(*app("files"), flags=["--carry-over"])
    first = helm.mounted()
    helm.upgrade(*app("files"), plain=True)
    helm.wait_bound()
    return first, helm.mounted()


def test_a_release_that_plain_helm_has_moved_goes_back_once_the_user_has_chosen(helm3):
    first, second = moved_by_plain_helm(helm3)
    asked = helm3.upgrade(*app("files"), status=1).err
    assert "Which claim do you want to keep?" in asked
    assert "--discard default/files" in asked
    assert "--discard default/uploads" in asked
    assert helm3.mounted() == second
    helm3.upgrade(*app("files"), flags=["--discard", "default/files"])
    assert (helm3.mounted(), list(helm3.claims())) == (first, ["uploads"])


def test_a_user_who_stays_on_the_new_claim_is_not_asked_again(helm4):
    first, second = moved_by_plain_helm(helm4)
    helm4.upgrade(*app("files"), flags=["--discard", "uploads"])
    helm4.upgrade(*app("files"))
    assert (helm4.mounted(), helm4.claims()) == (second, dict([first, second]))


def test_a_rollback_that_would_delete_a_claim_is_stopped_until_that_is_discarded(helm):
    helm.install(*app(), plain=True)
    helm.upgrade(*app(), *app("cache", "worker"), plain=True)
    helm.wait_bound()
    stopped = helm("rollback", NAME, "--quiet", status=1).err
    assert "default/cache   deleted" in stopped
    assert "[claim-deleted]" in stopped
    assert "a rollback cannot be carried over" in stopped
    assert helm.revisions() == ["superseded", "deployed"]
    assert "Rollback was a success" in helm("rollback", NAME, "--discard=cache").out
    assert list(helm.claims()) == ["uploads"]


@pytest.mark.parametrize(("helm", "kept"), [(3, "uploads"), (4, "data-web-0")], indirect=["helm"])
def test_a_move_by_plain_helm_is_seen_although_helm_never_owned_the_first_claim(helm, kept):
    helm.cluster.apply(claim(kept, storageClassName="disk"))
    helm.install(app()[1] if kept == "uploads" else statefulset("web", storage_class="disk"), plain=True)
    helm.upgrade(*app("files"), flags=["--carry-over"])
    first = helm.mounted()
    assert first[0] == kept
    for _ in range(2):
        helm.upgrade(*app("files"), plain=True)
    assert helm.mounted()[0] == "files"

    assert "Which claim do you want to keep?" in helm.upgrade(*app("files"), status=1).err
    helm.upgrade(*app("files"), flags=["--discard=files"])
    assert helm.mounted() == first
    helm.upgrade(*app("files"))
    assert helm.mounted() == first


def test_a_rollback_returns_to_the_claim_that_plain_helm_left_or_says_why_helm_3_cannot(helm):
    first, second = moved_by_plain_helm(helm)
    result = helm("rollback", NAME, "--discard=files", status=int(helm.major == 3))
    if helm.major == 4:
        assert helm.mounted() == first
        return
    assert "Helm 3 would fail halfway" in result.err
    assert helm.revisions()[-1] == "deployed"

    # That failure leaves no deployed revision, and the workload on the empty claim.
    assert 'no PersistentVolumeClaim with the name "uploads"' in helm.plain("rollback", NAME, status=1).err
    assert ("deployed" in helm.revisions(), helm.mounted()) == (False, second)
    helm.upgrade(*app("files"))
    assert helm.mounted() == first


def test_a_carry_over_that_helm_undoes_is_remembered(helm):
    helm.install(app()[0], plain=True)
    first = helm.claims()
    flags = ["--carry-over", "--atomic" if helm.major == 3 else "--rollback-on-failure"]
    helm.upgrade(app("cache")[0], REFUSED, flags=flags, status=1)
    assert helm.revisions()[1:] == ["failed", "deployed"]
    assert "stays in the stream" in helm.upgrade(app("cache")[0]).err
    assert first.items() <= helm.claims().items()


def test_an_install_that_replaces_a_failed_release_is_judged_against_it(helm4):
    helm4.install(*app(), REFUSED, status=1)
    first = helm4.mounted()
    assert "[claim-abandoned]" in helm4.install(*app("files"), flags=["--replace"], status=1).err
    helm4.install(*app("files"), flags=["--replace", "--carry-over"])
    assert (helm4.mounted(), list(helm4.claims())) == (first, ["uploads"])


def test_a_new_install_does_not_pass_by_the_claim_that_the_last_one_kept(helm4):
    helm4.install(*app(annotations={"helm.sh/resource-policy": "keep"}), plain=True)
    helm4.plain("uninstall", NAME)
    stopped = helm4.install(*app("files"), status=1).err
    assert "default/uploads: has the data of an earlier install" in stopped
    assert stopped.endswith("nothing was applied but the chart's crds folder, if it has one\n")
    assert "[unmatched]" not in helm4.install(*app("files"), flags=["--discard=uploads"]).err
    assert sorted(helm4.claims()) == ["files", "uploads"]


def test_a_claim_that_only_a_pod_still_holds_stops_the_change_that_would_end_the_pod(helm4):
    helm4.install(*app(), plain=True)
    helm4.cluster.apply(manifest("v1", "Pod", "user", app()[1]["spec"]["template"]["spec"] | {"nodeName": "node"}))
    helm4.cluster.kubectl("delete", "pvc/uploads", "--wait=false")
    assert "default/uploads: is being deleted" in helm4.upgrade(*app(), status=1).err


def test_a_revision_that_a_killed_helm_left_pending_can_be_rolled_back(helm4):
    helm4.install(*app(), plain=True)
    first = helm4.mounted()
    env = {name: str(value) for name, value in helm4.env.items()}
    with subprocess.Popen(["helm", "upgrade", NAME, helm4.chart(*app()), "--wait"], env=env) as waiting:
        try:
            wait_for(helm4.revisions, ["deployed", "pending-upgrade"])
        finally:
            waiting.kill()
    assert "another operation" in helm4.upgrade(*app("files"), status=1).err
    helm4("rollback", NAME)
    assert (helm4.mounted(), helm4.revisions()[-1]) == (first, "deployed")
