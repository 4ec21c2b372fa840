"""A wrong file under --live must not pass for an empty cluster, nor a misspelt kind for one of no interest."""

import pytest
from input.samples import APP, CLAIM, POLICY
from support import shop, stream
from support.dumps import claim, dump, live, volume
from support.manifests import manifest

SETTINGS = live(manifest("v1", "ConfigMap", "settings", {}))
WRONG = {
    "policy": (POLICY, "StoragePolicy"),
    "kubeconfig": ("apiVersion: v1\nkind: Config\nclusters: []\n", "Config"),
    "refusal": ('{"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": 403}', "Status"),
    "kustomization": ("apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n", "Kustomization"),
    "other kinds": (dump(SETTINGS), "ConfigMap"),
    "list without items": ("apiVersion: v1\nkind: List\n", "List"),
    "manifests": (APP, "no status and no uid"),
}
RIGHT = {
    "empty cluster": dump(),
    "one claim": stream(claim()),
    "with other kinds": dump(SETTINGS, volume()),
    "typed list": stream({"apiVersion": "v1", "kind": "PersistentVolumeList", "items": [{"metadata": {"name": "a"}}]}),
    "custom resources": dump(live(manifest("postgresql.cnpg.io/v1", "Cluster", "pg", {}))),
}


@pytest.mark.parametrize("args", [["plan", "--by=helm", "-", "--live"], ["--live"], ["doctor"], ["harvest"]], ids=str)
@pytest.mark.parametrize("case", WRONG)
def test_a_file_that_is_no_dump(claimpin, tmp_path, case, args):
    text, cause = WRONG[case]
    (tmp_path / "wrong.yaml").write_text(text)
    result = claimpin(*args, "wrong.yaml", stdin=CLAIM, cwd=tmp_path, status=2)
    assert result.err.startswith("wrong.yaml:1: error: this is no dump of a cluster: ")
    assert (cause in result.err, result.out) == (True, "")


@pytest.mark.parametrize("case", RIGHT)
def test_a_dump_is_taken_and_does_not_vouch_for_the_next_file(claimpin, tmp_path, case):
    (tmp_path / "live.yaml").write_text(RIGHT[case])
    (tmp_path / "policy.yaml").write_text(POLICY)
    assert claimpin("--live=live.yaml", stdin=CLAIM, cwd=tmp_path).out == CLAIM
    claimpin("--live=live.yaml", "--live=policy.yaml", stdin=CLAIM, cwd=tmp_path, status=2)


def test_a_lock_that_is_cut_off_anywhere(claimpin, tmp_path):
    lock = claimpin("harvest", "--lock", stdin=dump(claim())).out.rstrip()
    for length in range(0, len(lock), 3):
        (tmp_path / "cut").write_text(lock[:length])
        claimpin("--live", tmp_path / "cut", stdin=stream(shop.claim("orders")), status=2)


@pytest.mark.parametrize(
    ("api_version", "kind"),
    [
        ("v1", "PersistentVolumeClaim"),
        ("v1", "Namespace"),
        ("v1", "List"),
        ("v1", "Secret"),
        ("storage.k8s.io/v1", "StorageClass"),
        ("autoscaling/v2", "HorizontalPodAutoscaler"),
        ("helm.toolkit.fluxcd.io/v2", "HelmRelease"),
        ("argoproj.io/v1alpha1", "ApplicationSet"),
    ],
)
def test_a_kind_in_the_wrong_letter_case(claimpin, api_version, kind):
    misspelt = manifest(api_version, kind.lower(), "a", {})
    result = claimpin.reported("check", stdin=stream(misspelt), status=1)
    assert (result.rules, f"knows only {kind}" in result.report["findings"][0]["message"]) == ({"field-case"}, True)
    assert claimpin.reported("check", stdin=stream(misspelt | {"apiVersion": "example.com/v1"})).rules == set()
