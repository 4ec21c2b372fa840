"""A release gets the values, the version and the APIs that helm-controller gives it."""

import json
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml
from support import run, stream
from support.chart_server import package
from support.manifests import claim, manifest, statefulset
from support.repos import ENTRY, chart, chart_spec, release, settings

ALL = f"{ENTRY}/all.yaml"
HELM = "helm.toolkit.fluxcd.io"
PLAN = ("plan", "--repo", ENTRY, "--from-git=HEAD", "--offline")
SHOWN = "{apiVersion: v1, kind: ConfigMap, metadata: {name: shown}, data: {v: {{ .Values | toJson | quote }} }}"


def discovery():
    def listing(version, kind):
        resource = {"name": f"{kind.lower()}s", "kind": kind, "namespaced": True, "verbs": ["get"]}
        return {"kind": "APIResourceList", "groupVersion": version, "resources": [resource]}

    version = {"groupVersion": f"{HELM}/v2", "version": "v2"}
    return {
        "/api": {"kind": "APIVersions", "versions": ["v1"]},
        "/apis": {
            "kind": "APIGroupList",
            "groups": [{"name": HELM, "versions": [version], "preferredVersion": version}],
        },
        "/api/v1": listing("v1", "ConfigMap"),
        f"/apis/{HELM}/v2": listing(f"{HELM}/v2", "HelmRelease"),
    }


@pytest.fixture
def flux_values(repo, tmp_path):
    """What flux makes of a release's values, or None if it refuses them. It reads them from a stand-in API."""
    pages = discovery()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = pages.get(self.path.split("?")[0])
            self.send_response(200 if page else 404)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(page).encode())

        def log_message(self, *_):
            pass

    def ask(own, maps):
        name = own["metadata"]["name"]
        pages[f"/apis/{HELM}/v2/namespaces/apps/helmreleases/{name}"] = own
        pages.update({f"/api/v1/namespaces/apps/configmaps/{m['metadata']['name']}": m for m in maps})
        command = ("debug", "hr", name, "-n", "apps", "--show-values", "--kubeconfig", config)
        result = run(repo.real["flux"], *command, env={"HOME": tmp_path, "KUBECONFIG": config}, status=None)
        assert result.status == 0 or "could not resolve ConfigMap" in result.err, result.err
        return None if result.status else yaml.safe_load(result.out) or {}

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cluster = {"name": "own", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}
        context = {"name": "own", "context": {"cluster": "own"}}
        config = tmp_path / "kubeconfig"
        config.write_text(json.dumps({"clusters": [cluster], "contexts": [context], "current-context": "own"}))
        yield ask
        server.shutdown()


def random_release(name, draw):
    def tree(source):
        inner = {"x": source, "deep": {"x": source}, "list": [{"x": source}]}
        full = {"top": source, "map": dict(draw.sample(sorted(inner.items()), draw.randint(1, 3)))}
        return {key: value for key, value in full.items() if draw.random() < 0.8}

    paths = ["top", "map.x", "map.x", "map.deep.x", "map.list[0].x", "map.list[1].x", r"map.a\.b", "map"]
    texts = ["plain", "7", "007", "TRUE", "'7'", "{a,2}", r"a\,b", "a,map.x=b", "", "no,key"]
    maps, references = [], []
    for n in range(draw.randint(1, 4)):
        has_path = draw.random() < 0.65
        text = draw.choice(texts) if has_path else json.dumps(tree(f"entry{n}"))
        maps.append(settings("ConfigMap", f"{name}-{n}", "apps", **{"values.yaml": text}))
        references.append({"kind": "ConfigMap", "name": f"{name}-{n}"})
        references[-1] |= {"targetPath": draw.choice(paths)} if has_path else {}
    return release(name, valuesFrom=references, values=tree("own")), maps


def test_values_come_out_as_flux_merges_them(repo, render, flux_values):
    draw = random.Random(3)
    cases = [random_release(f"r{n}", draw) for n in range(20)]
    files = chart("charts/store", files={"values.yaml": "", "templates/claim.yaml": SHOWN})
    repo.write(files | {ALL: [item for own, maps in cases for item in (own, *maps)]})
    units = render()
    for own, maps in cases:
        objects = units[own["metadata"]["name"]]["objects"]
        ours = json.loads(objects[0]["object"]["data"]["v"]) if objects else None
        assert ours == flux_values(own, maps), stream(own, *maps)
    assert 0 < len(units.unexamined) < len(cases) / 2


def test_a_number_at_a_target_path_stays_an_integer(repo, render):
    reference = {"kind": "ConfigMap", "name": "size", "valuesKey": "bytes", "targetPath": "size"}
    objects = [release("db", valuesFrom=[reference]), settings("ConfigMap", "size", "apps", bytes="10737418240")]
    repo.write(chart("charts/store") | {ALL: objects})
    assert render().size("apps/db") == 10737418240


@pytest.mark.parametrize(("strategy", "status"), [("Revision", 1), ("ChartVersion", 0)])
def test_a_revision_in_the_charts_version_changes_a_claim_template(repo, claimpin, strategy, status):
    own = statefulset("db")
    own["spec"]["volumeClaimTemplates"][0]["metadata"]["labels"] = {"chart": 'v{{ .Chart.Version | replace "+" "_" }}'}
    repo.write(chart("charts/store", files={"templates/claim.yaml": own}))
    repo.write({ALL: release("db", chart=chart_spec(reconcileStrategy=strategy))}).commit()
    repo.write({ALL: release("db", chart=chart_spec(reconcileStrategy=strategy), values={"image": "new"})})
    assert ("template-changed" in claimpin.reported(*PLAN, status=status, **repo.options).rules) == bool(status)


def test_a_chart_sees_the_apis_that_the_repository_uses_or_defines(repo, render):
    apis = {"group": "used.example.org/v1", "kind": "used.example.org/v1/Used", "defined": "made.example.org/v2/Made"}
    apis |= {"unserved": "made.example.org/v1", "charts": "own.example.org/v1", "absent": "used.example.org/v1/Other"}
    behind = '{{ if .Capabilities.APIVersions.Has "%s" }}\n%s{{ end }}'
    files = {f"templates/{name}.yaml": behind % (api, stream(claim(name))) for name, api in apis.items()}
    files["example.yaml"] = manifest("own.example.org/v1", "Own", "own", {})
    versions = [{"name": "v1", "served": False}, {"name": "v2", "served": True}]
    spec = {"group": "made.example.org", "names": {"kind": "Made"}, "versions": versions}
    objects = [release("db"), manifest("used.example.org/v1", "Used", "used", {})]
    objects += [manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "mades.made.example.org", spec)]
    repo.write(chart("charts/store", files=files) | {ALL: objects})
    assert set(render().claims) == {"apps/db", "apps/group", "apps/kind", "apps/defined"}


def test_an_ignored_subchart_of_an_earlier_version_does_not_count(repo, claimpin):
    def needs(version):
        dependencies = [{"name": "db", "version": version, "repository": "https://charts.example.org"}]
        return chart("charts/store", version=version, dependencies=dependencies)

    shelf = {
        f"../shelf/db-{version}.tgz": package(
            chart("db", "db", version, {"values.yaml": f"{{size: 1Gi, name: {name}}}"})
        )
        for version, name in (("1.0.0", "data"), ("2.0.0", "renamed"))
    }
    repo.write(shelf | needs("1.0.0") | {ALL: release("app"), ".gitignore": "*.tgz\n"}).commit()
    repo.write(needs("2.0.0") | {"charts/store/charts/db-1.0.0.tgz": shelf["../shelf/db-1.0.0.tgz"]})
    assert "claim-deleted" in claimpin.reported(*PLAN, "--charts=../shelf", status=1, **repo.options).rules
