"""No value of a Secret or of --var reaches the cache or a report."""

import base64
import json

import pytest
from support import stream
from support.manifests import claim, deployment, pv
from support.repos import ENTRY, application, chart, encrypted, kustomization, kustomize_file, release, settings

ALL = f"{ENTRY}/all.yaml"
PASSWORD = "Zq7_pass-word91"
SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {p: %s}}"
FROM_SECRET = [{"kind": "Secret", "name": "values"}]


def assert_hidden(text, value=PASSWORD):
    plain = text.replace("\\", "").lower()
    assert value.lower() not in plain
    assert base64.b64encode(value.encode()).decode().rstrip("=").lower() not in plain


def cache_of(repo):
    return {path.name: path.read_text("latin-1") for path in repo.cache.rglob("*") if path.is_file()}


def values(**data):
    return settings("Secret", "values", "apps", **{"values.yaml": json.dumps(data)})


def fingerprints(units):
    found = (own["object"] for unit in units.values() for own in unit["objects"])
    return {o["metadata"]["name"]: o.get("data") or o["stringData"] for o in found if o["kind"] == "Secret"}


def test_nothing_in_the_cache_can_be_read(repo, render):
    template = SECRET % ("s", '"postgres://app:{{ .Values.password }}@db"')
    objects = [release("inline", values={"password": PASSWORD}), settings("Secret", "plain", p=PASSWORD)]
    repo.write(chart("charts/store", files={"templates/secret.yaml": template}) | {ALL: objects})
    earlier = repo.cache / "claimpin/renders" / ("0" * 64)
    earlier.parent.mkdir(parents=True)
    earlier.write_text(f"an entry of an earlier release, with {PASSWORD}")
    assert list(render().claims) == ["apps/inline"]
    cached = cache_of(repo)
    assert len(cached) == 2
    assert not [text for text in cached.values() if PASSWORD in text or "apiVersion" in text]


def test_fingerprints_are_equal_exactly_when_the_values_are(repo, render):
    encoded = settings("Secret", "encoded") | {"data": {"p": base64.b64encode(PASSWORD.encode()).decode()}}
    del encoded["stringData"]
    objects = [encoded, settings("Secret", "clear", p=PASSWORD), settings("Secret", "other", p=PASSWORD + "\n")]
    objects += [encrypted("sops", "apps", "p"), release("db", commonMetadata={"labels": {"a": "b"}})]
    repo.write(chart("charts/store", files={"templates/secret.yaml": SECRET % ("chart", PASSWORD)}) | {ALL: objects})
    cold, warm = fingerprints(render()), fingerprints(render())
    for found in (cold, warm):
        assert found["clear"] == found["encoded"] == found["chart"] != found["other"]
        assert found["sops"] == {"p": "encrypted"}
    assert cold["clear"] != warm["clear"], "a fingerprint that lasted could be tested against guesses"


def test_under_argo_cd_a_value_that_the_chart_draws_is_marked(repo, render):
    files = {"templates/a.yaml": SECRET % ("random", "{{ randAlpha 20 }}"), "templates/b.yaml": SECRET % ("fixed", "x")}
    repo.write(chart("charts/store", files=files) | {ALL: application("db", "charts/store")})
    found = fingerprints(render())
    assert found["random"] == {"p": "drawn"}
    assert found["fixed"]["p"].startswith("hidden-")


def test_nothing_that_a_chart_makes_of_a_secrets_value_leaves_the_chart(repo, render):
    forms = {"encoded": "{{ .Values.p | b64enc }}", "short": "{{ .Values.pin }}", "open": "{{ .Release.Name }}"}
    child = release("child", chart={"spec": release("x")["spec"]["chart"]["spec"] | {"chart": "./charts/child"}})
    child["spec"]["values"] = {"p": "{{ .Values.p }}"}
    files = {"templates/forms.yaml": settings("ConfigMap", "forms", **forms), "templates/child.yaml": child}
    repo.write(chart("charts/child", files={"templates/fail.yaml": "{{ fail .Values.p }}"}))
    objects = [values(p=PASSWORD, pin="q7x", size="3Gi"), release("db", valuesFrom=FROM_SECRET)]
    repo.write(chart("charts/store", files=files) | {ALL: objects})
    for _ in ("cold", "warm"):
        units = render()
        assert_hidden(units.text)
        assert "q7x" not in units.text
        assert "open: db" in units.text
        assert (list(units.unexamined), units.size("apps/db")) == (["child"], "3Gi")


@pytest.mark.parametrize(
    ("template", "reason"),
    [
        ("{{ fail (b64enc .Values.p) }}", "with stand-ins for the values from its Secrets, helm failed: execution"),
        ('{{ if hasPrefix "Zq7" .Values.p }}{{ fail .Values.p }}{{ end }}', "its message is left out"),
        (stream(claim("{{ .Values.p | lower }}")), "depends on a value from a Secret"),
        # The claim exists only with the real value, and the stand-in is refused.
        (
            '{{ if eq .Values.p "stand-in" }}{{ fail "" }}{{ else if ne .Values.p "" }}\n'
            + stream(claim("only"))
            + "{{ end }}",
            "depends on a value from a Secret",
        ),
    ],
)
def test_what_cannot_be_shown_is_not_examined(repo, render, template, reason):
    files = {"templates/own.yaml": template, "values.yaml": '{size: 1Gi, p: ""}'}
    repo.write(chart("charts/store", files=files) | {ALL: [values(p=PASSWORD), release("db", valuesFrom=FROM_SECRET)]})
    units = render()
    assert reason in units.unexamined["db"]
    assert_hidden(units.text)


def test_a_value_from_a_secret_that_is_the_charts_default_hides_nothing(repo, render):
    template = '{{ if and .Values.enabled (eq .Values.type "pvc") }}\n' + stream(claim("data")) + "{{ end }}"
    files = chart("charts/store", files={"templates/claim.yaml": template, "values.yaml": "type: pvc"})
    units = render(
        of=repo.write(files | {ALL: [values(enabled=True, type="pvc"), release("db", valuesFrom=FROM_SECRET)]})
    )
    assert (list(units.claims), units.unexamined) == (["apps/data"], {})


def test_what_kustomize_copies_from_a_secret_is_hidden(repo, render):
    def copy(kind, field, name):
        source = {"kind": kind, "fieldPath": field, "options": {"delimiter": ":", "index": 1}}
        return {"source": source, "targets": [{"select": {"name": name}, "fieldPaths": ["spec.storageClassName"]}]}

    objects = [claim(name, storageClassName="x") for name in ("secret", "open")]
    objects += [settings("Secret", "s", p="user:q7x"), settings("ConfigMap", "c", p="class:fast")]
    replacements = [{"path": "copy.yaml"}, copy("ConfigMap", "data.p", "open")]
    repo.write({f"{ENTRY}/kustomization.yaml": kustomize_file("all.yaml", replacements=replacements), ALL: objects})
    repo.write({f"{ENTRY}/copy.yaml": copy("Secret", "stringData.p", "secret")})
    units = render()
    assert "q7x" not in units.text
    assert "secret depends on a value from a Secret" in units.unexamined["flux-system"]
    assert units.claims["default/open"]["object"]["spec"]["storageClassName"] == "fast"


def test_a_variable_from_a_secret_is_unknown_and_a_broken_secret_is_not_quoted(repo, render):
    variables = {"substituteFrom": [{"kind": "Secret", "name": "variables"}]}
    objects = [settings("Secret", "variables", P=PASSWORD), kustomization("broken", "broken")]
    repo.write({ALL: [*objects, kustomization("substituted", "substituted", postBuild=variables)]})
    repo.write({"substituted/all.yaml": [claim("${P}"), deployment("a", "a", note="${P}")]})
    repo.write({"broken/secret.yaml": {"apiVersion": "v1", "kind": "Secret", "stringData": {"p": PASSWORD}}})
    units = render()
    assert set(units.unexamined) == {"substituted", "broken"}
    assert_hidden(units.text)


def test_what_a_var_went_into_is_neither_cached_nor_quoted(repo, render):
    files = chart("charts/store", files={"templates/fail.yaml": "{{ with .Values.p }}{{ fail (b64enc .) }}{{ end }}"})
    app = [release("fails", values={"p": "${P}"}), release("works", values={"shown": {"p": "${P}"}})]
    repo.write(files | {ALL: kustomization("app", "app", postBuild={"substitute": {"A": "b"}}), "app/all.yaml": app})
    units = render("--var", f"P={PASSWORD}")
    assert units.unexamined == {"fails": "helm failed; its message is left out, since it may quote a value of --var"}
    assert len(cache_of(repo)) == 1


@pytest.mark.parametrize("form", ["text", "markdown", "json", "sarif"])
def test_a_compared_field_shows_no_var_but_names_sizes_and_classes_stay(repo, claimpin, form):
    encoded = base64.b64encode(PASSWORD.encode()).decode()

    def volume(folder):
        share = {"server": "nas", "path": f"/${{P^^}}/${{P}}/{encoded}/${{LEVEL}}/{folder}"}
        own = pv("${APP}-disk", "${SIZE}", storageClassName="${CLASS}", nfs=share)
        own["spec"] = {key: value for key, value in own["spec"].items() if key not in ("hostPath", "csi")}
        return {ALL: own}

    repo.write(volume("old")).commit().write(volume("new"))
    given = {"P": PASSWORD, "APP": "journal", "SIZE": "1000Gi", "CLASS": "speedy", "LEVEL": "error"}
    options = [f"--var={name}={value}" for name, value in given.items()]
    out = claimpin("plan", "--repo", ENTRY, "--from-git=HEAD", "--format", form, *options, status=1, **repo.options).out
    assert_hidden(out)
    assert "/${P}/${P}/${P}/error/new" in out
    assert "journal-disk" in out
    assert form in ("text", "markdown") or json.loads(out)


@pytest.mark.parametrize("is_rendered", [True, False])
def test_a_compared_field_shows_no_password_that_a_secret_holds_too(repo, claimpin, is_rendered):
    def side(password):
        volume = pv("disk", nfs={"server": "nas", "path": f"/{password}"})
        volume["spec"] = {key: value for key, value in volume["spec"].items() if key not in ("hostPath", "csi")}
        return [volume, settings("Secret", "s", p=password)]

    repo.write({ALL: side(PASSWORD), "old.yaml": side(PASSWORD)}).commit().write({ALL: side("an0ther-one")})
    sides = ("--repo", ENTRY, "--from-git=HEAD") if is_rendered else ("--by=flux", "--from=old.yaml", ALL)
    out = claimpin("plan", *sides, status=1, **repo.options).out
    assert "/(from a Secret)" in out
    assert_hidden(out)
    assert_hidden(out, "an0ther-one")


def share(path):
    return pv("disk", csi=None, nfs={"server": "nas", "path": path})


def test_a_field_that_is_made_of_a_secret_is_still_compared(repo, claimpin):
    files = chart("charts/store", files={"templates/disk.yaml": share("/{{ .Values.p }}")})
    repo.write(files | {ALL: [values(p=PASSWORD), release("db", valuesFrom=FROM_SECRET)]}).commit()
    repo.write({ALL: [values(p="an0ther-one"), release("db", valuesFrom=FROM_SECRET)]})
    out = claimpin("plan", "--repo", ENTRY, "--from-git=HEAD", status=1, **repo.options).out
    assert "[field-immutable]" in out
    assert_hidden(out)


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_var_stays_hidden_if_it_is_cut_short_or_encoded_behind_other_text(repo, claimpin, form):
    encoded = base64.b64encode(f"u:{PASSWORD}@".encode()).decode()
    repo.write({ALL: share(f"/{encoded}/${{TOKEN}}/old")}).commit().write({ALL: share(f"/{encoded}/${{TOKEN}}/new")})
    given = f"--var=P={PASSWORD}", f"--var=TOKEN={'T0ken' * 60}"
    out = claimpin("plan", "--repo", ENTRY, "--from-git=HEAD", "--format", form, *given, status=1, **repo.options).out
    assert "${TOKEN}" in out
    assert "T0ken" not in out
    assert encoded[8:16] not in out
