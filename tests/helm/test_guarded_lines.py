"""Helm's ways of writing a command line, each with a change that must be stopped."""

from support import stream
from support.guarded import NAME, app
from support.manifests import statefulset

CHOSEN = stream(*app("CHOSEN")).replace("CHOSEN", '{{ .Values.claim | default "uploads" }}')
CRD = """apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: notes.example.org}
spec:
  group: example.org
  names: {kind: Note, plural: notes}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
"""


def test_values_are_judged_however_they_are_given(helm):
    helm.install(CHOSEN, flags=["--set", "claim=first"], plain=True)
    chart = helm.chart(CHOSEN)
    for words in (
        ["-ndefault", "upgrade", "-if-", NAME, chart],
        ["upgrade", NAME, "--set=other=1", chart],
        ["upgrade", "--reset-values", "--", NAME, chart],
    ):
        assert "default/first: is deleted" in helm(*words, stdin="claim: second\n", status=1).err
    assert (
        "[field-immutable]"
        in helm.upgrade(CHOSEN, flags=["--force", "--server-side=false"][: helm.major - 2], status=1).err
    )
    assert "No change to storage" in helm("upgrade", NAME, chart, "--set=other=1", "--reuse-values").err
    assert (helm.mounted()[0], helm.revisions()) == ("first", ["superseded", "deployed"])


def test_one_release_in_danger_stops_the_uninstall_of_all(helm4):
    helm4("install", "--generate-name", helm4.chart("# nothing\n"), "-n", "other", "--create-namespace")
    helm4.install(*app(), flags=["-n", "other"], plain=True)
    names = helm4.plain("list", "-q", "-n", "other").out.split()
    assert len(names) == 2
    assert "other/uploads   deleted" in helm4("del", *names, env={"HELM_NAMESPACE": "other"}, status=1).err
    assert helm4.plain("list", "-q", "-n", "other").out.split() == names


def test_a_claim_that_goes_with_a_new_set_stops_an_install_that_helm_would_undo(helm4):
    helm4.cluster.apply(app("data-db-0")[0])
    helm4.wait_bound()
    database = statefulset("db", storage_class="disk", persistentVolumeClaimRetentionPolicy={"whenDeleted": "Delete"})
    stopped = helm4.install(database, flags=["--rollback-on-failure"], status=1).err
    assert "Helm deletes its StatefulSet, and so the claim, if this install fails" in stopped


def test_templates_may_need_the_crds_that_helm_3_creates_first(helm3):
    chart = helm3.chart('{{ if not (.Capabilities.APIVersions.Has "example.org/v1") }}{{ fail "no CRD" }}{{ end }}\n')
    (chart / "crds").mkdir()
    (chart / "crds/note.yaml").write_text(CRD)
    try:
        helm3("upgrade", "--install", NAME, chart)
    finally:
        helm3.cluster.kubectl("delete", "--ignore-not-found", "-f", "-", stdin=CRD)
    assert helm3.revisions() == ["deployed"]
