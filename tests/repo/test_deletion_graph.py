"""How deletion spreads between the appliers of a repository, and which hazards fail a change."""

import json
import random

import pytest
from support.audit import ARGOCD_KEEP, FLUX_KEEP, HELM_KEEP, SYNC_OPTIONS, namespace, retention
from support.manifests import claim, deployment, manifest, statefulset
from support.repos import ENTRY, application, chart_spec, kustomization, release, settings
from support.shop import policy, verdicts

CASCADES = ["resources-finalizer.argocd.argoproj.io"]
AUTOMATIC = {"automated": {"prune": True}}
OTHER = settings("ConfigMap", "other", "apps")
DATA = claim("data", namespace="apps")
APPS = f"{ENTRY}/apps.yaml"


@pytest.fixture
def command(claimpin, repo):
    def command(name, *args):
        result = claimpin.reported(name, "--repo", ENTRY, "--offline", *args, **repo.options, status=None)
        assert result.status in (0, 1), result.err
        result.said = " ".join(finding["message"] for finding in result.report["findings"])
        return result

    return command


@pytest.fixture
def plan(command, repo):
    def plan(old, new):
        repo.write(copied(old)).commit().write(copied(new))
        result = command("plan", "--from-git=HEAD")
        changes = [c for c in result.report["changes"] if c["object"]["kind"] == "PersistentVolumeClaim"]
        result.data = {f"{c['object']['namespace']}/{c['object']['name']}": c["data"] for c in changes}
        return result

    return plan


def copied(files):
    return json.loads(json.dumps(files))


def store(*items, version="1.0.0"):
    about = {"apiVersion": "v2", "name": "store", "version": version}
    return {"charts/store/Chart.yaml": about, "charts/store/templates/all.yaml": list(items)}


def edited(item, **metadata):
    return item | {"metadata": item["metadata"] | metadata}


@pytest.mark.parametrize(("by", "count"), [("flux", 8), ("argocd", 60)])
def test_audit_and_plan_agree_on_an_uninstall(command, plan, repo, by, count):
    rng = random.Random(by)
    files, owners = {}, []
    for name in (f"app{n}" for n in range(count)):
        markers = [None, None, FLUX_KEEP, ARGOCD_KEEP, HELM_KEEP]
        policy_of_set = retention(whenDeleted=rng.choice(["Retain", "Delete"]))
        items = [
            claim("data", namespace=name, annotations=rng.choice(markers)),
            statefulset("db", namespace=name, **policy_of_set),
        ]
        files[f"apps/{name}/all.yaml"] = items + [namespace(name, rng.choice(markers))] * (rng.random() < 0.4)
        if by == "flux":
            ways = rng.choice([{}, {}, {"prune": False}, {"deletionPolicy": "Orphan"}, {"suspend": True}])
            owners.append(kustomization(name, f"apps/{name}", **ways))
        else:
            sync = rng.choice([None, AUTOMATIC, AUTOMATIC | {"syncOptions": ["Delete=false"]}])
            owners.append(application(name, f"apps/{name}", rng.choice([None, CASCADES]), sync))
    stays = [kustomization("stays", "stays") if by == "flux" else application("stays", "stays")]
    files |= {APPS: owners + stays, "stays/other.yaml": OTHER}
    repo.write(copied(files))
    audited = {f"{row['namespace']}/{row['name']}": row["uninstall"] for row in command("audit").report["claims"]}
    planned = plan(files, {APPS: stays}).data
    assert (len(audited), set(audited.values())) == (2 * count, {"kept", "lost"})
    assert {name: planned.get(name, "kept") for name in audited} == audited


def test_a_namespace_takes_the_release_in_it(plan):
    kept = edited(release("web", "releases", targetNamespace="apps", storageNamespace="apps"), annotations=FLUX_KEEP)
    result = plan({APPS: [namespace("releases"), kept, OTHER], **store(DATA)}, {APPS: [kept, OTHER]})
    assert (result.data, "Namespace releases" in result.said) == ({"apps/data": "lost"}, True)


def test_a_kustomization_that_prunes_its_own_namespace(plan):
    own = kustomization("apps", "apps", namespace="tenant")
    own["spec"]["sourceRef"]["namespace"] = "flux-system"
    result = plan({APPS: own, "apps/all.yaml": [namespace("tenant"), DATA]}, {"apps/all.yaml": [DATA]})
    assert result.data == {"apps/data": "lost"}


@pytest.mark.parametrize(("force", "data"), [(True, {"apps/data": "lost"}), (False, {})])
def test_force_answers_a_mistyped_interval_by_deleting_the_release(plan, command, force, data):
    old = {APPS: kustomization("apps", "apps", force=force), "apps/web.yaml": release("web", interval="10m")}
    assert plan(old | store(DATA), {"apps/web.yaml": release("web", interval="10 min")}).data == data
    assert ("force-enabled" in command("check").rules) == force


@pytest.mark.parametrize(
    ("upgrade", "data"),
    [
        ({"remediation": {"retries": 1, "strategy": "uninstall"}}, "lost"),
        ({"remediation": {"retries": 1}}, None),
        ({"remediation": {"strategy": "uninstall"}}, None),
    ],
)
def test_a_remediation_that_uninstalls(plan, upgrade, data):
    old = {APPS: release("web", upgrade=upgrade), **store(DATA, statefulset("db"))}
    result = plan(old, store(DATA, statefulset("db", serviceName="other"), version="1.0.1"))
    assert (result.status, result.data.get("apps/data")) == (1, data)


def test_a_rollback_deletes_the_claim_that_the_upgrade_adopted(plan):
    old = {APPS: [release("web", upgrade={"remediation": {"retries": 1}}), edited(DATA, annotations=FLUX_KEEP)]}
    new = {APPS: old[APPS][:1], **store(DATA, statefulset("db", serviceName="other"), version="1.0.1")}
    result = plan(old | store(statefulset("db")), new)
    assert (result.data["apps/data"], "rollback" in result.said) == ("lost", True)


@pytest.mark.parametrize(("propagation", "data"), [("background", "lost"), ("orphan", "kept")])
def test_an_uninstall_that_orphans_leaves_a_sets_claims(plan, propagation, data):
    old = {APPS: [release("web", uninstall={"deletionPropagation": propagation}), OTHER]}
    result = plan(old | store(statefulset("db", **retention(whenDeleted="Delete"))), {APPS: OTHER})
    assert result.data == {"apps/data-db-0": data}


def test_an_uninstall_that_orphans_does_not_stop_an_operator_that_deletes_claims_itself(plan):
    old = {APPS: [release("web", uninstall={"deletionPropagation": "orphan"}), OTHER]}
    owning = manifest("postgresql.cnpg.io/v1", "Cluster", "a", {"instances": 1, "storage": {"size": "1Gi"}})
    deleting = manifest("acid.zalan.do/v1", "postgresql", "b", {"numberOfInstances": 1, "volume": {"size": "1Gi"}})
    assert plan(old | store(owning, deleting), {APPS: OTHER}).data == {"apps/a-1": "kept", "apps/pgdata-b-0": "lost"}


def test_a_reinstall_runs_an_install_hook_again(plan):
    old = {APPS: release("web"), **store(edited(DATA, annotations={"helm.sh/hook": "pre-install"}), OTHER)}
    assert plan(old, {APPS: release("web", releaseName="other")}).data == {"apps/data": "lost"}


def test_a_hook_claim_does_not_fail_a_change_to_another_application(plan):
    old = {APPS: [release("web")], **store(edited(DATA, annotations={"helm.sh/hook": "pre-upgrade"}), OTHER)}
    result = plan(old, {APPS: [release("web"), claim("fresh", namespace="apps")]})
    assert (result.status, result.data) == (0, {"apps/fresh": "kept"})


def test_pruning_that_stops_in_the_same_change_is_too_late(plan):
    old = {APPS: kustomization("apps", "apps"), "apps/all.yaml": [DATA, OTHER]}
    result = plan(old, {APPS: kustomization("apps", "apps", prune=False), "apps/all.yaml": OTHER})
    assert result.data == {"apps/data": "lost"}


@pytest.mark.parametrize(
    ("strategy", "version", "rules"),
    [("ChartVersion", "1.0.0", {"never-updated"}), ("ChartVersion", "1.0.1", set()), ("Revision", "1.0.0", set())],
)
def test_a_marker_in_a_chart_that_is_not_released(plan, strategy, version, rules):
    old = {APPS: release("web", chart=chart_spec(reconcileStrategy=strategy)), **store(DATA)}
    assert verdicts(plan(old, store(edited(DATA, annotations=HELM_KEEP), version=version))) == rules


@pytest.mark.parametrize(
    ("options", "entry", "rules"),
    [
        (["RespectIgnoreDifferences=true"], {"jsonPointers": ["/spec/dataSourceRef"]}, set()),
        (["RespectIgnoreDifferences=true"], {"jqPathExpressions": [".spec.dataSourceRef"]}, set()),
        (["RespectIgnoreDifferences=true"], {"jqPathExpressions": [".spec.dataSource, .spec.dataSourceRef"]}, set()),
        (["RespectIgnoreDifferences=true"], {"jsonPointers": ["/spec/data"]}, {"field-immutable"}),
        (["RespectIgnoreDifferences=true"], {"jsonPointers": ["/spec"], "name": "other"}, {"field-immutable"}),
        ([], {"jsonPointers": ["/spec/dataSourceRef"]}, {"field-immutable"}),
    ],
)
def test_argo_cd_keeps_the_live_value_of_an_ignored_field(plan, options, entry, rules):
    app = application("apps", "apps", CASCADES, AUTOMATIC | {"syncOptions": options})
    app["spec"]["ignoreDifferences"] = [{"kind": "PersistentVolumeClaim"} | entry]
    filled = claim("data", namespace="apps", dataSourceRef={"apiGroup": "example.org", "kind": "Seed", "name": "data"})
    assert verdicts(plan({APPS: app, "apps/all.yaml": DATA}, {"apps/all.yaml": filled})) == rules


def test_force_replaces_a_child_application(plan):
    child = application("apps", "apps", CASCADES, AUTOMATIC)
    old = {APPS: application("root", "children", CASCADES, AUTOMATIC), "children/a.yaml": child, "apps/a.yaml": DATA}
    forced = edited(child, annotations={SYNC_OPTIONS: "Force=true,Replace=true"})
    assert plan(old, {"children/a.yaml": forced}).data == {"apps/data": "lost"}


def app(name, claim_name="data", **spec):
    return deployment(name, claim_name, "apps", strategy={"type": "Recreate"}, **spec)


def on_empty_dir(volume):
    workload = app("web")
    workload["spec"]["template"]["spec"]["volumes"] = [{"name": volume, "emptyDir": {}}]
    workload["spec"]["template"]["spec"]["containers"][0]["volumeMounts"][0]["name"] = volume
    return workload


GATE = {
    "a second user": ([DATA, app("web")], [DATA, app("web"), app("second")], {"shared-rwo-claim"}),
    "an old hazard": ([DATA, app("a"), app("b")], [DATA, app("a"), app("b"), claim("new", namespace="apps")], set()),
    "a mistyped claim": ([DATA], [DATA, app("web", "dta")], {"claim-missing"}),
    "an old mount of a claim made by hand": ([app("web", "dta")], [DATA, app("web", "dta")], set()),
    "a claim beside an emptyDir": ([OTHER], [DATA, on_empty_dir("data")], {"claim-unmounted"}),
    "a claim beside a scratch folder": ([OTHER], [DATA, on_empty_dir("tmp")], set()),
}


@pytest.mark.parametrize("case", GATE)
def test_a_change_fails_on_the_hazards_that_it_adds(plan, case):
    old, new, rules = GATE[case]
    files = {APPS: application("apps", "apps", CASCADES, AUTOMATIC), "apps/all.yaml": old}
    result = plan(files, {"apps/all.yaml": new})
    assert (result.status, verdicts(result)) == (int(bool(rules)), rules)


def test_under_protect_claims_only_the_new_claim_fails(plan):
    old = {
        APPS: application("apps", "apps"),
        "apps/all.yaml": DATA,
        ".claimpin.yaml": policy(protectClaims="all", expendable=["apps/*-cache"]),
    }
    result = plan(
        old, {"apps/all.yaml": [DATA, claim("fresh", namespace="apps"), claim("web-cache", namespace="apps")]}
    )
    assert [(f["rule"], f["object"]["name"]) for f in result.report["findings"]] == [("unprotected", "fresh")]
