"""One release through its life, and what people do to it with plain Helm in between."""

from support.guarded import NAME, REFUSED, app


def test_a_release_stays_on_its_first_claim_from_install_to_uninstall(helm):
    installed = helm("upgrade", "--install", NAME, helm.chart(*app()))
    assert "+ default/uploads   new" in installed.err
    assert "STATUS: deployed" in installed.out
    helm.wait_bound()
    first = helm.mounted()

    stopped = helm.upgrade(*app("files"), status=1)
    assert "default/uploads   deleted" in stopped.err
    assert "nothing was applied" in stopped.err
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
    assert "default/cache   deleted" in helm("rollback", NAME, status=1).err
    assert helm.revisions() == ["superseded", "deployed"]
    assert "Rollback was a success" in helm("rollback", NAME, "--discard=cache").out
    assert list(helm.claims()) == ["uploads"]
