"""Whether the program still has the password, the key and the user that its files need."""

import base64
import json

import pytest
from support import stream
from support.manifests import storage_class
from support.programs import PG, container, db, found, from_secret, holder, messages, pod
from support.repos import Repository, application, kustomization, release

OLD, NEW = "first-made-up-value", "second-made-up-value"
CHANGED = [("warning", "data-secret-changed")]
APP = "example.org/app:1"


def encoded(value):
    return base64.b64encode(value.encode()).decode()


def by_reference(value, variable="POSTGRES_PASSWORD", image="postgres:17"):
    return [holder("Secret", password=value), db(image, env={variable: from_secret("password")})]


def by_env_from(value):
    sources = [{"secretRef": {"name": "db"}, "prefix": "APP_"}]
    return [holder("Secret", field="data", ENCRYPTION_KEY=encoded(value)), db(APP, envFrom=sources)]


def by_file(value):
    main = container("postgres:17", PG, {"POSTGRES_PASSWORD_FILE": "/secrets/own"})
    main["volumeMounts"].append({"name": "secrets", "mountPath": "/secrets/"})
    secret = {"secretName": "db", "items": [{"key": "password", "path": "own"}]}
    return [holder("Secret", password=value), pod(main, volumes=[{"name": "secrets", "secret": secret}])]


def by_value(value):
    return db("postgres:17", env={"POSTGRES_PASSWORD": value})


def assert_no_value(result):
    said = result.out + result.err + json.dumps(result.report)
    assert not [value for value in (OLD, NEW, encoded(OLD), encoded(NEW), "hidden-") if value in said]


@pytest.mark.parametrize("form", [by_reference, by_env_from, by_file, by_value])
def test_a_changed_value_is_reported_and_never_shown(plan, form):
    result = plan(form(OLD), form(NEW))
    assert found(result) == CHANGED
    assert "shop/data-db-0" in messages(result)
    assert_no_value(result)
    assert found(plan(form(OLD), form(OLD))) == []
    assert found(plan(form(OLD), form(NEW), by="helm")) == []


def maria(variable, value):
    return db("mariadb:11.4", "/var/lib/mysql", {variable: value})


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (by_value(OLD), by_file(OLD), []),
        (by_value(OLD), by_file(NEW), CHANGED),
        (by_value(OLD), [holder("Secret", field="data", password=encoded(OLD)), by_reference(OLD)[1]], []),
        (by_value(OLD), by_reference(NEW)[1], []),
        (by_reference("ENC[AES256_GCM,data:YQ==]"), by_reference("ENC[AES256_GCM,data:Yg==]"), []),
        (by_value(OLD), by_value("${PASSWORD}"), []),
        (by_reference(OLD, "PGPASSWORD"), by_reference(NEW, "PGPASSWORD"), []),
        (by_reference(OLD, image=APP), by_reference(NEW, image=APP), []),
        (maria("MYSQL_ROOT_PASSWORD", OLD), maria("MARIADB_ROOT_PASSWORD", NEW), CHANGED),
        (maria("MYSQL_ROOT_PASSWORD", OLD), maria("MARIADB_PASSWORD", NEW), []),
        (maria("MYSQL_USER", "shop"), maria("MARIADB_USER", "store"), CHANGED),
    ],
)
def test_what_counts_as_a_change(plan, old, new, expected):
    assert found(plan(old, new)) == expected


def test_a_secret_that_flux_never_updates(plan):
    secret, workload = by_reference(NEW)
    secret["metadata"]["annotations"] = {"kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent"}
    assert found(plan(by_reference(OLD), [secret, workload], by="flux")) == []
    assert found(plan(by_reference(OLD), [secret, workload], by="argocd")) == CHANGED


def test_a_password_under_repo(claimpin, tmp_path):
    repo = Repository(tmp_path)
    repo.write({"cluster/apps.yaml": kustomization("apps", "./apps"), "apps/db.yaml": by_reference(OLD)}).commit()

    def plan(items):
        repo.write({"apps/db.yaml": items})
        return claimpin.reported("plan", "--repo=cluster", "--from-git=HEAD", "--offline", status=None, **repo.options)

    result = plan(by_reference(NEW))
    assert found(result) == CHANGED
    assert_no_value(result)
    assert found(plan(by_reference(OLD, image="postgres:16"))) == [("warning", "data-unreadable")]
    assert not [path for path in repo.cache.rglob("*") if path.is_file() and b"made-up" in path.read_bytes()]


def test_a_folder_in_a_secret_under_repo(claimpin, tmp_path):
    repo = Repository(tmp_path)
    old, new = ({"apps/db.yaml": by_reference(f"{PG}/{value}", "PGDATA")} for value in (OLD, NEW))
    repo.write({"cluster/apps.yaml": kustomization("apps", "./apps"), **old}).commit()
    repo.write(new)
    result = claimpin.reported("plan", "--repo=cluster", "--from-git=HEAD", "--offline", status=None, **repo.options)
    assert found(result) == [("warning", "data-path-changed")]
    assert_no_value(result)


DRAWING_CHART = {
    "charts/store/Chart.yaml": "{apiVersion: v2, name: store, version: 1.0.0}",
    "charts/store/templates/all.yaml": stream(*by_reference("VALUE")).replace(
        "VALUE", "{{ .Values.password | default (randAlphaNum 20) | quote }}"
    ),
}


def ignoring(*options):
    item = application("shop", "charts/store", syncPolicy={"syncOptions": list(options)})
    item["spec"]["ignoreDifferences"] = [{"kind": "Secret", "name": "db", "jsonPointers": ["/stringData/password"]}]
    return item


@pytest.mark.parametrize(
    ("owner", "expected"),
    [
        (application("shop", "charts/store"), CHANGED),
        (application("shop", "charts/store", helm={"valuesObject": {"password": OLD}}), []),
        (ignoring("RespectIgnoreDifferences=true"), []),
        (ignoring(), CHANGED),
        (release("db", "shop"), []),
    ],
    ids=["drawn", "given", "ignored", "ignored-in-the-diff-alone", "looked-up"],
)
def test_a_chart_that_draws_its_password(claimpin, tmp_path, owner, expected):
    repo = Repository(tmp_path).write({"cluster/app.yaml": owner, **DRAWING_CHART}).commit()
    for _ in ("rendered", "cached"):
        result = claimpin.reported("check", "--repo=cluster", "--offline", status=None, **repo.options)
        assert [each for each in found(result) if each[0] != "notice"] == expected
        assert_no_value(result)


def by_config_map(value):
    sources = [{"configMapRef": {"name": "db"}}]
    return [holder("ConfigMap", APP_ENCRYPTION_KEY=value), db(APP, envFrom=sources)]


@pytest.mark.parametrize("items", [[by_value("VALUE")], by_config_map("VALUE")], ids=["variable", "config-map"])
@pytest.mark.parametrize(("value", "expected"), [("x{{ randAlphaNum 20 }}", CHANGED), (OLD, [])])
def test_a_chart_that_draws_outside_a_secret(claimpin, tmp_path, items, value, expected):
    chart = DRAWING_CHART | {"charts/store/templates/all.yaml": stream(*items).replace("VALUE", value)}
    repo = Repository(tmp_path).write({"cluster/app.yaml": application("shop", "charts/store"), **chart}).commit()
    result = claimpin.reported("check", "--repo=cluster", "--offline", status=None, **repo.options)
    assert [each for each in found(result) if each[0] != "notice"] == expected


def provisioner(name, **annotations):
    item = storage_class("ssd", provisioner=name)
    item["metadata"]["annotations"] = annotations
    return item


def as_user(user, group=True, **fields):
    return pod(
        container(APP, "/a"), securityContext={"runAsUser": user} | ({"fsGroup": user} if group else {}), **fields
    )


LOCAL_PATH = provisioner("rancher.io/local-path")
DRIVER = {"apiVersion": "storage.k8s.io/v1", "kind": "CSIDriver", "metadata": {"name": "csi.example.org"}}
CHOWN = container("busybox", "/a", name="own", command=["sh", "-ec", "chown -R 2001 /a"])


@pytest.mark.parametrize(
    ("around", "new", "expected"),
    [
        ([LOCAL_PATH], as_user(2001), "warning"),
        ([LOCAL_PATH], as_user(2000), None),
        ([LOCAL_PATH], as_user(0), None),
        ([LOCAL_PATH], as_user(2001, initContainers=[CHOWN]), None),
        ([LOCAL_PATH], as_user(2001, initContainers=[CHOWN | {"volumeMounts": []}]), "warning"),
        ([LOCAL_PATH], as_user(2001, containers=[container(APP, "/a", securityContext={"runAsUser": 2000})]), None),
        ([provisioner("rancher.io/local-path", defaultVolumeType="local")], as_user(2001), None),
        ([provisioner("k8s-sigs.io/nfs-subdir-external-provisioner")], as_user(2001), "warning"),
        ([provisioner("nfs.csi.k8s.io")], as_user(2001), None),
        ([provisioner("csi.example.org"), DRIVER | {"spec": {"fsGroupPolicy": "None"}}], as_user(2001), "warning"),
        ([], as_user(2001), None),
        ([], as_user(2001, group=False), "notice"),
    ],
)
def test_another_user(plan, around, new, expected):
    result = plan([*around, as_user(2000)], [*around, new])
    assert found(result) == ([(expected, "data-owner-changed")] if expected else [])


@pytest.mark.parametrize(
    ("image", "old", "new", "expected"),
    [
        ("postgres:17", {}, 2001, "warning"),
        ("postgres:17", {"runAsUser": 0}, 2001, "warning"),
        ("postgres:17", {"runAsUser": 0}, 999, None),
        ("postgres:17-alpine", {}, 70, None),
        (APP, {}, 2001, "notice"),
    ],
)
def test_the_image_chose_the_old_user(plan, image, old, new, expected):
    before, after = ([LOCAL_PATH, db(image, securityContext=each)] for each in (old, {"runAsUser": new}))
    assert found(plan(before, after)) == ([(expected, "data-owner-changed")] if expected else [])
