"""plan renders only what a change can reach, and answers as it would after rendering everything."""

import os
from random import Random

import pytest
from support import stream
from support.git import git
from support.manifests import claim, deployment, manifest
from support.repos import ENTRY, application, chart, chart_spec, kustomization, release, settings, source

SEEDS = range(*map(int, os.environ.get("CLAIMPIN_SEEDS", "0:4").split(":")))
PLAN = ("plan", "--repo", ENTRY, "--from-git=HEAD")
WORKLOAD = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  labels: {helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: {{ .Release.Name }}}}
  template:
    metadata: {labels: {app: {{ .Release.Name }}}}
    spec:
      containers:
      - name: main
        image: {{ .Values.image }}
        envFrom: [{configMapRef: {name: {{ .Release.Name }}-env}}]
        volumeMounts: [{name: data, mountPath: /data}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: {{ .Release.Name }}}}]
"""
CLAIM = """\
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: {{ .Values.name | default .Release.Name }}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: {{ .Values.size }}}}}
"""
TEMPLATES = {
    "templates/claim.yaml": CLAIM,
    "templates/workload.yaml": WORKLOAD,
    "values.yaml": "size: 5Gi\nimage: example.org/notes:1.2.0\n",
}


def files_of(state):
    """Each key of `state` is one thing that a change can set. Most act on another unit than the one they stand in."""
    get = state.get
    variables = {"substituteFrom": [{"kind": "ConfigMap", "name": "variables"}], "substitute": {"APP": "wiki"}}
    files = {
        "shared/variables.yaml": settings("ConfigMap", "variables", SIZE=get("variable", "5Gi"), IDLE=get("idle", "a")),
        "shared/values.yaml": settings("ConfigMap", "wiki-values", "apps", **{"values.yaml": get("values", "{}")}),
        "shared/env.yaml": settings("ConfigMap", "notes-env", "apps", APP_DATA_DIR=get("folder", "/data/a")),
        "shared/service.yaml": manifest("v1", "Service", "web", {"ports": [{"port": get("port", 80)}]}),
        "notes/release.yaml": release(
            "notes", values={"image": get("image", "example.org/notes:1.2.0")}, **get("release", {})
        ),
        "db/release.yaml": release("db", values={"image": get("database", "postgres:16.1")}),
        "wiki/release.yaml": release("wiki", valuesFrom=[{"kind": "ConfigMap", "name": "${APP}-values"}]),
        "mail/release.yaml": release("mail", chart=chart_spec("./charts/mail"), values={"size": "${SIZE}"}),
        "maker/release.yaml": release("maker", chart=chart_spec("./charts/maker")),
        "base/claim.yaml": claim("files", get("base", "5Gi")),
        "base/user.yaml": deployment("files", get("mount", "files"), strategy={"type": "Recreate"}),
        "argo/claim.yaml": claim("argo", get("argo", "5Gi")),
        "argo/kustomization.yaml": {"resources": ["claim.yaml"]},
        "README.md": get("readme", "Old\n"),
    }
    needs = [{"name": "library", "version": "1.0.0", "repository": "file://../library"}]
    made = {"templates/claim.yaml": kustomization("made", "base", targetNamespace="made")}
    library = {"templates/claim.yaml": claim("library", get("library", "5Gi"))}
    files |= chart("charts/store", version=get("version", "1.0.0"), files=TEMPLATES | get("chart", {}))
    files |= chart("charts/mail", "mail", files=TEMPLATES, dependencies=needs)
    files |= chart("charts/library", "library", files=library) | chart("charts/maker", "maker", files=made)
    appliers = [kustomization(name, name) for name in ("shared", "db", "maker")]
    appliers += [kustomization(name, name, postBuild=variables) for name in ("wiki", "mail")]
    appliers += [application("argo", "argo"), *get("appliers", [kustomization("notes", "notes")])]
    return files | {f"{ENTRY}/all.yaml": appliers}


HARMLESS = [
    {"image": "example.org/notes:1.3.0"},
    {"database": "postgres:16.2"},
    {"port": 8080},
    {"idle": "b"},
    {"readme": "New\n"},
    {"version": "1.1.0"},
    {"release": {"timeout": "5m"}},
]
TELLING = [
    {"variable": "1Gi"},
    {"values": "name: other"},
    {"folder": "/data/b"},
    {"image": "example.org/notes:2.0.0"},
    {"database": "postgres:17.0"},
    {"release": {"releaseName": "other"}},
    {"base": "1Gi"},
    {"mount": "absent"},
    {"argo": "1Gi"},
    {"library": "1Gi"},
    {"chart": {"values.yaml": "size: 1Gi\nimage: example.org/notes:1.2.0\n"}},
    {"appliers": []},
]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_short_way_answers_as_the_full_one(claimpin, repo, seed):
    """A request by name needs every claim in sight, so --discard forces the full way."""

    def answer(*more):
        result = claimpin.reported(*PLAN, "--offline", *more, status=None, **repo.options)
        findings = [own for own in result.report["findings"] if own["rule"] != "unmatched"]
        return result.status, result.report["changes"], findings

    random = Random(seed)
    start = random.choice([{}, *HARMLESS])
    repo.write(files_of(start)).commit()
    for telling in [{}, *TELLING[seed % 4 :: 4]]:
        change = start | random.choice(HARMLESS) | telling
        repo.write(files_of(change))
        assert answer() == answer("--discard=none/none"), change
        git(repo.root, "reset", "-q", "--hard")


@pytest.fixture
def releases(repo, server):
    """Three applications, each with a chart of its own, and a function that changes the first."""

    def files(name, version="1.0.0", **values):
        own = release(name, chart=chart_spec(name, "HelmRepository", "public", version=version), values=values)
        return {f"apps/{name}/release.yaml": own, f"{ENTRY}/{name}.yaml": kustomization(name, f"apps/{name}")}

    for name in ("notes", "wiki", "mail"):
        server.publish(chart(name, name, files=TEMPLATES))
        repo.write(files(name))
    server.publish(chart("notes", "notes", "1.1.0", TEMPLATES))
    repo.write({"sources/all.yaml": source("HelmRepository", "public", server.url)})
    repo.write({f"{ENTRY}/sources.yaml": kustomization("sources", "sources")}).commit()
    return lambda **change: repo.write(files("notes", **change))


def downloads(server):
    return sorted(path.strip("/").removesuffix(".tgz") for path in server.requests if path.endswith(".tgz"))


def test_only_the_changed_application_is_downloaded_and_rendered(claimpin, repo, server, releases):
    releases(version="1.1.0", image="example.org/notes:1.3.0")
    calls = repo.log_calls()
    assert "No change to storage" in claimpin(*PLAN, **repo.options).out
    assert downloads(server) == ["notes-1.0.0", "notes-1.1.0"]
    built = {call.split()[-1] for call in calls() if call.startswith("flux")}
    assert built == {"flux-system", "sources", "notes"}


def test_everything_is_rendered_once_storage_is_touched(claimpin, repo, server, releases):
    releases(size="6Gi")
    assert "1 grows, 2 unchanged" in claimpin(*PLAN, **repo.options).out
    assert downloads(server) == ["mail-1.0.0", "notes-1.0.0", "wiki-1.0.0"]


def test_a_file_that_only_a_packaged_chart_leads_to_is_not_overlooked(claimpin, repo, server):
    server.publish(chart("maker", "maker", files={"templates/claim.yaml": stream(kustomization("made", "data"))}))
    own = release("maker", chart=chart_spec("maker", "HelmRepository", "public", version="1.0.0"))
    repo.write({f"{ENTRY}/all.yaml": [source("HelmRepository", "public", server.url), own]})
    repo.write({"data/all.yaml": claim("data")}).commit().write({"data/all.yaml": settings("ConfigMap", "a")})
    assert "claim-deleted" in claimpin.reported(*PLAN, status=1, **repo.options).rules
