"""What a render cannot show must not pass in silence, and what cannot matter must not stop a change."""

import pytest
from support import stream
from support.git import git
from support.manifests import claim, manifest, pv
from support.repos import (
    ENTRY,
    URL,
    application,
    chart,
    chart_spec,
    encrypted,
    kustomization,
    release,
    settings,
    source,
)

ALL = f"{ENTRY}/all.yaml"
DATA, FILLER = claim("data", namespace="apps"), settings("ConfigMap", "filler", "apps")
APP = {"app/all.yaml": [DATA, FILLER]}
ELSEWHERE = "https://git.example.org/team/other.git"
SUBSTITUTED = kustomization("app", "app", postBuild={"substituteFrom": [{"kind": "Secret", "name": "variables"}]})
EVERY_COMMIT = chart_spec(reconcileStrategy="Revision")


@pytest.fixture
def plan(claimpin, repo):
    """Returns the messages of the findings, one on a line."""

    def run(old, new, status):
        git(repo.root, "remote", "add", "origin", URL)
        repo.write(old).commit().write(new)
        words = ("plan", "--repo", ENTRY, "--from-git=HEAD", "--offline")
        findings = claimpin.reported(*words, **repo.options, status=status).report["findings"]
        return "\n".join(finding["message"] for finding in findings)

    return run


def unrendered(**spec):
    remote = chart_spec("postgres", "HelmRepository", "charts", version="1.0.0")
    return [source("HelmRepository", "charts", "https://charts.example.org"), release("db", chart=remote, **spec)]


def test_a_field_that_cannot_matter_may_change_on_a_part_that_is_not_rendered(plan):
    assert not plan({ALL: unrendered(interval="1h")}, {ALL: unrendered(interval="5m", dependsOn=[{"name": "a"}])}, 0)


@pytest.mark.parametrize(("name", "status"), [("apps", 1), ("target", 1), ("other", 0)])
def test_a_namespace_takes_a_part_that_is_not_rendered_along(plan, name, status):
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
    rest = unrendered(targetNamespace="target")
    assert ("not examined" in plan({ALL: [*rest, namespace]}, {ALL: rest}, status)) == bool(status)


def instance(**sync):
    sync = {"kind": "GitRepository", "url": URL, "ref": "refs/heads/main", "path": ENTRY} | sync
    return manifest("fluxcd.controlplane.io/v1", "FluxInstance", "flux", {"sync": sync}, namespace="flux-system")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (instance(), instance(path="other"), "its sync.path changes"),
        (instance(), instance(url=ELSEWHERE), "its sync.url changes"),
        (instance(), instance(url="ssh://git@git.example.org/team/cluster", interval="5m"), ""),
        (*(source("GitRepository", "flux-system", url) for url in (URL, ELSEWHERE)), "changes its address"),
        (*(source("GitRepository", "flux-system", url) for url in (ELSEWHERE, URL)), ""),
    ],
)
def test_the_cluster_may_come_to_follow_other_files(plan, old, new, reason):
    app = kustomization("app", "app")
    assert reason in plan(APP | {ALL: [old, app]}, {ALL: [new, app]}, int(bool(reason)))


def test_an_application_may_come_to_follow_another_repository(plan):
    moved = application("app", "app", repoURL=ELSEWHERE)
    assert "changes its address" in plan(APP | {ALL: application("app", "app")}, {ALL: moved}, 1)


@pytest.mark.parametrize(
    ("api_version", "kind", "spec", "status"),
    [
        ("fleet.cattle.io/v1alpha1", "GitRepo", {"repo": URL, "paths": ["app"]}, 1),
        ("kappctrl.k14s.io/v1alpha1", "App", {"fetch": [{"git": {"url": URL, "subPath": "app"}}]}, 1),
        ("example.org/v1", "Bundle", {"source": {"path": "./app"}}, 1),
        ("example.org/v1", "Bundle", {"source": {"path": "./other"}}, 0),
        ("example.org/v1", "Route", {"match": {"path": "/app"}, "name": "app"}, 0),
    ],
)
def test_a_kind_that_is_not_followed_may_apply_the_folder_that_it_names(plan, api_version, kind, spec, status):
    messages = plan(APP | {ALL: manifest(api_version, kind, "a", spec)}, {"app/all.yaml": FILLER}, status)
    assert ("not examined" in messages) == bool(status)


@pytest.mark.parametrize(("folder", "status"), [(".deploy", 1), (".github", 0)])
def test_an_unknown_path_may_lead_into_a_hidden_folder(plan, folder, status):
    path = f"{folder}/all.yaml"
    plan({ALL: kustomization("app", "./${FOLDER}"), path: [DATA, FILLER]}, {path: FILLER}, status)


@pytest.mark.parametrize("arguments", ["-f ../values/prod.yaml", "--values=values/prod.yaml"])
def test_a_plugin_may_read_the_files_that_its_arguments_name(plan, arguments):
    app = application("app", "app", plugin={"name": "custom", "env": [{"name": "ARGS", "value": arguments}]})
    assert "plugin" in plan(APP | {ALL: app, "values/prod.yaml": "keep: true"}, {"values/prod.yaml": ""}, 1)


def test_the_fields_of_an_override_file_are_accounted_for(plan):
    old = chart("app") | {ALL: application("app", "app")}
    assert "helm.dropKinds of app/.argocd" in plan(old, {"app/.argocd-source.yaml": "helm: {dropKinds: [a]}"}, 1)


def variables(value, **others):
    if not value.startswith("ENC"):
        return settings("Secret", "variables", NAME=value, **others)
    secret = encrypted("variables", "flux-system", "NAME")
    return secret | {"stringData": {"NAME": secret["stringData"]["NAME"].replace("Zm9v", value)}}


@pytest.mark.parametrize(
    ("old", "new", "status", "reason"),
    [
        (variables("nas1"), variables("nas2"), 1, "not examined: it depends on ${NAME}, which changes in Secret"),
        (variables("ENC1"), variables("ENC2"), 0, "not examined: it depends on ${NAME}, which may change in Secret"),
        (variables("nas1"), variables("nas1", OTHER="a"), 0, ""),
    ],
)
def test_a_volume_follows_its_variable_from_a_secret(plan, old, new, status, reason):
    share = {"app/all.yaml": pv("share", csi=None, nfs={"server": "${NAME}", "path": "/"})}
    messages = plan(share | {ALL: [SUBSTITUTED, old]}, {ALL: [SUBSTITUTED, new]}, status)
    assert messages.removesuffix(" variables") == reason


@pytest.mark.parametrize(
    "item",
    [
        manifest("postgresql.cnpg.io/v1", "Cluster", "${NAME}", {"instances": 1, "storage": {"size": "1Gi"}}),
        manifest("example.org/v1", "Store", "${NAME}", {"storage": {"size": "${SIZE}"}}),
        DATA | {"kind": "${NAME}"},
    ],
)
def test_any_object_with_claims_must_be_known_by_kind_and_name(plan, item):
    old = {ALL: [SUBSTITUTED, variables("first")], "app/all.yaml": item}
    assert "depends on ${NAME}" in plan(old, {ALL: [SUBSTITUTED, variables("second")]}, 1)


def store(template):
    return chart("charts/store", files={"templates/claim.yaml": template, "templates/filler.yaml": FILLER})


@pytest.mark.parametrize(("shown", "status"), [("", 1), ("{{ .Values.type }}", 0)])
def test_an_unknown_value_may_choose_the_charts_objects(plan, shown, status):
    template = '{{ if eq .Values.type "pvc" }}\n' + stream(DATA) + "{{ end }}\n---\n"
    files = store(template + stream(settings("ConfigMap", "shown", type=f"is {shown}")))
    old = files | {ALL: SUBSTITUTED, "app/all.yaml": release("db", values={"type": "${TYPE}"})}
    plan(old, {"app/all.yaml": release("db", values={"type": "none"})}, status)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('{{ if lookup "v1" "Namespace" "" "apps" }}\n' + stream(DATA) + "{{ end }}", ""),
        (stream(DATA), "{{ if .Release.IsInstall }}\n" + stream(DATA) + "{{ end }}"),
    ],
    ids=["lookup", "install"],
)
def test_a_template_may_render_otherwise_in_the_upgrade(plan, old, new):
    messages = plan(store(old) | {ALL: release("db", chart=EVERY_COMMIT)}, store(new), 1)
    assert "charts/store/templates/claim.yaml changes" in messages


def test_a_kind_in_the_wrong_case_is_named_though_nothing_changes(plan):
    new = {"app/more.yaml": claim("more") | {"kind": "PersistentVolumeclaim"}}
    assert "wrong letter case" in plan(APP | {ALL: kustomization("app", "app")}, new, 0)
