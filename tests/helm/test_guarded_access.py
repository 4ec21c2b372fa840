"""claimpin sees the cluster that Helm sees, with the same rights, and keeps its Secrets to itself."""

import base64
import signal
import subprocess

import yaml
from support import stream
from support.cluster import wait_for
from support.guarded import NAME, app

PASSWORD = "correct-horse-battery"
SECRET = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login"}, "stringData": {"password": PASSWORD}}
NAMESPACE = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "apps"}}


def grant(cluster, user, *resources):
    rbac = "rbac.authorization.k8s.io"
    head = {"apiVersion": f"{rbac}/v1", "metadata": {"name": user}}
    rules = [{"apiGroups": ["", "apps"], "resources": ["secrets", *resources], "verbs": ["*"]}]
    binding = {
        "subjects": [{"kind": "User", "name": user}],
        "roleRef": {"apiGroup": rbac, "kind": "Role", "name": user},
    }
    cluster.apply(head | {"kind": "Role", "rules": rules}, head | {"kind": "RoleBinding"} | binding)
    return f"--kube-as-user={user}"


def test_an_account_that_may_not_list_volumes_is_guarded_all_the_same(helm):
    account = grant(helm.cluster, "deployer", "persistentvolumeclaims", "deployments", "statefulsets")
    said = helm.install(*app(), flags=[account]).err
    assert "may not list persistentvolumes" in said
    assert "may not list storageclasses" in said
    assert "default/uploads   deleted with its data" in helm.upgrade(*app("files"), flags=[account], status=1).err


def test_an_account_that_may_not_list_claims_never_hears_that_they_are_safe(helm4):
    helm4.install(*app(), plain=True)
    said = helm4.upgrade(*app(), flags=[grant(helm4.cluster, "blind", "deployments")], status=1).err
    assert "may not list persistentvolumeclaims" in said
    assert "No change to storage" not in said


def test_the_namespace_context_and_token_are_helms(helm):
    helm.cluster.apply(NAMESPACE)
    helm.install(*app(), flags=["-n", "apps"], plain=True)
    config = yaml.safe_load(helm.cluster.kubeconfig.read_text())
    token = config["users"][0]["user"].pop("token")
    config["contexts"].append({"name": "work", "context": config["contexts"][0]["context"] | {"namespace": "apps"}})
    (helm.folder / "other").write_text(stream(config))
    env = {"KUBECONFIG": "/dev/null", "HELM_KUBETOKEN": token}
    flags = ["--kubeconfig", helm.folder / "other", "--kube-context", "work"]
    assert "apps/uploads   deleted" in helm(*flags, "uninstall", NAME, env=env, status=1).err


def test_a_claim_in_another_namespace_is_seen(helm4):
    helm4.cluster.apply(NAMESPACE)
    kept, workload = app(namespace="apps")
    helm4.install(kept, workload, plain=True)
    assert "apps/uploads   deleted" in helm4.upgrade(workload, status=1).err
    helm4.cluster.kubectl("annotate", "-n", "apps", "pvc/uploads", "helm.sh/resource-policy=keep")
    helm4.upgrade(workload)
    assert list(helm4.claims()) == ["uploads"]


def test_a_secret_reaches_no_message_and_no_file(helm):
    report = ["--report", helm.folder / "report.json", "--verbose"]
    results = [
        helm.install(*app(), SECRET, flags=report),
        helm.upgrade(*app(), SECRET, flags=["--dry-run", *report]),
        helm.upgrade(*app("files"), SECRET, flags=report, status=1),
    ]
    written = [path for path in helm.folder.rglob("*") if path.is_file() and path.name != "all.yaml"]
    assert helm.folder / "report.json" in written
    for text in [*(result.out + result.err for result in results), *(path.read_text() for path in written)]:
        assert PASSWORD not in text
        assert base64.b64encode(PASSWORD.encode()).decode() not in text
    assert list(helm.env["TMPDIR"].iterdir()) == []


def test_an_interrupt_reaches_helm_which_marks_the_revision_as_failed(helm):
    command = [helm.claimpin.path, "helm", "install", NAME, helm.chart(*app()), "--wait"]
    env = {name: str(value) for name, value in helm.env.items()}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as running:
        try:
            wait_for(lambda: bool(helm.cluster.get("deploy", "web")))
        finally:
            running.send_signal(signal.SIGINT)
        assert "has been cancelled" in running.communicate(timeout=60)[0]
    assert (running.returncode, helm.revisions()) == (1, ["failed"])
    assert list(helm.env["TMPDIR"].iterdir()) == []
