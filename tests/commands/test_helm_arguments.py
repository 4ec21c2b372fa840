"""What `claimpin helm` hands to a stand-in for Helm, and that it hands nothing on when it cannot judge."""

import os

import pytest

# It has no release. Whatever else it is asked to do, it writes down, and exits with 7.
HELM = """#!/bin/sh
case $1 in
env) echo 'HELM_NAMESPACE="apps"' ;;
get) echo "${GET_ERROR:-Error: release: not found}" >&2; exit 1 ;;
*) printf '%s\\n' "$@" >"$0.ran"; echo from helm; exit 7 ;;
esac
"""
KUBECTL = """#!/bin/sh
echo '{"apiVersion": "v1", "kind": "List", "items": [], "major": "1", "minor": "34+"}'
[ -z "$LIST_ERROR" ] || [ "$2" = --raw=/version ] || { echo "$LIST_ERROR" >&2; exit 1; }
"""


@pytest.fixture
def helm(claimpin, tmp_path):
    for name, script in (("helm", HELM), ("kubectl", KUBECTL)):
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)

    def call(*args, status, **env):
        result = claimpin("helm", *args, env={"PATH": tmp_path, "HELM_BIN": ""} | env, status=status)
        ran = tmp_path / "helm.ran"
        result.given = ran.read_text().splitlines() if ran.exists() else None
        return result

    return call


@pytest.mark.parametrize(
    "words",
    [
        ["list", "--unheard-of", "-A"],
        ["--kube-context", "upgrade", "status", "install"],
        ["diff", "upgrade", "notes", "chart", "--carry-over"],
        ["upgrade", "--help"],
        ["--unheard-of"],
    ],
)
def test_other_subcommands_pass_through_word_for_word(helm, words):
    result = helm(*words, status=7)
    assert (result.given, result.out, result.err) == (words, "from helm\n", "")


@pytest.mark.parametrize(
    ("words", "given"),
    [
        (["un", "-napps", "notes"], ["--namespace=apps", "--", "notes"]),
        (["-n=apps", "del", "--wait", "notes"], ["--namespace=apps", "--wait", "--", "notes"]),
        (["uninstall", "--description", "-n", "notes"], ["--description=-n", "--", "notes"]),
        (["uninstall", "--newer=1", "--discard", "data", "--", "-n"], ["--newer=1", "--", "-n"]),
        (["uninstall", "--dry-run=none", "notes"], ["--", "notes"]),
    ],
)
def test_helm_gets_a_guarded_line_as_claimpin_has_read_it(helm, words, given):
    assert helm(*words, status=7).given == ["uninstall", *given]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["uninstall", "--newer", "notes", "other"], "does not know the flag --newer"),
        (["uninstall", "notes", "--namspace", "apps"], "the closest is --namespace"),
        (["uninstall", "notes", "--kube-cluster=prod"], "may choose another cluster"),
        (["--newer", "list", "uninstall", "notes"], "does not know the flag --newer"),
        (["--wait", "list", "uninstall", "notes"], "Write the subcommand first"),
        (["-", "uninstall", "notes"], "Write the subcommand first"),
        (["uninstall"], "takes the name of a release"),
        (["rollback", "notes"], "there is no release notes in the namespace apps"),
        (["upgrade", "notes", "chart", "-c", "missing.yaml"], "cannot read missing.yaml"),
        (["uninstall", "notes", "-n"], "--namespace needs a value"),
        (["uninstall", "notes", "--format=yaml"], "unknown --format"),
        (["rollback", "notes", "latest"], "the number of a revision"),
    ],
)
def test_a_line_that_could_be_read_in_two_ways_is_refused(helm, words, said):
    result = helm(*words, status=2)
    assert said in result.err
    assert result.given is None


def test_a_dry_run_of_an_uninstall_prints_the_plan_alone(helm):
    result = helm("uninstall", "notes", "--dry-run", status=0)
    assert (result.given, result.out) == (None, "No change to storage (0 claims unchanged).\n")


@pytest.mark.parametrize("failure", ["GET_ERROR", "LIST_ERROR"])
def test_nothing_is_applied_if_the_release_or_the_cluster_cannot_be_read(helm, failure):
    result = helm("uninstall", "notes", status=2, **{failure: "Error: the server timed out"})
    assert "the server timed out [program-failed]" in result.err
    assert result.given is None


def test_a_line_of_kubectls_log_does_not_hide_a_missing_right(helm):
    errors = (
        "E0102 15:04:05.000001      12 memcache.go:287] couldn't get resource list for metrics.k8s.io/v1beta1\n"
        "Error from server (Forbidden): persistentvolumes is forbidden"
    )
    assert "may not list persistentvolumes" in helm("uninstall", "notes", status=7, LIST_ERROR=errors).err


def test_claimpin_does_not_take_itself_for_helm(helm, claimpin):
    assert helm("list", status=7, HELM_BIN=claimpin.path.with_name("claimpin-helm")).given == ["list"]


def test_nothing_is_applied_without_kubectl(helm, tmp_path):
    os.remove(tmp_path / "kubectl")
    result = helm("uninstall", "notes", status=2)
    assert "cannot start kubectl: it is not on PATH" in result.err
    assert result.given is None


def test_claimpins_options_may_not_stand_before_the_word_helm(claimpin):
    assert "must be the first word" in claimpin("--strict", "helm", "uninstall", "notes", status=2).err
