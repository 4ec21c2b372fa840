"""A waiver that took effect is shown, and a change cannot bring the annotation that hides it."""

import json

import pytest
from support.manifests import claim
from support.repos import ENTRY, kustomization, settings

PLAN = ("plan", "--repo", ENTRY, "--from-git=HEAD", "--offline")
POLICY = {"apiVersion": "claimpin.dev/v1", "kind": "StoragePolicy", "spec": {"ignore": ["not-examined"]}}


def cluster(is_waived, name="app"):
    own = kustomization(name, "app", targetNamespace="${TENANT}")
    own["metadata"]["annotations"] = {"claimpin.dev/ignore": "not-examined" if is_waived else ""}
    return {f"{ENTRY}/all.yaml": own}


@pytest.mark.parametrize("name", ["app", "renamed"])
def test_an_annotation_that_arrives_waives_nothing(claimpin, repo, name):
    repo.write({"app/all.yaml": claim("data")} | cluster(False)).commit()
    repo.write({"app/all.yaml": settings("ConfigMap", "a")} | cluster(True, name))
    result = claimpin.reported(*PLAN, status=1, **repo.options)
    assert (result.rules, "waived" in result.report) == ({"not-examined"}, False)


@pytest.mark.parametrize(
    ("files", "by", "kind"),
    [(cluster(True), "annotation", "inSource"), (cluster(False) | {".claimpin.yaml": POLICY}, "policy", "external")],
)
def test_every_format_shows_the_waiver(claimpin, repo, files, by, kind):
    repo.write({"app/all.yaml": claim("data")} | files).commit().write({"app/all.yaml": settings("ConfigMap", "a")})
    text, markdown, report, sarif = (
        claimpin(*PLAN, f"--format={form}", **repo.options).out for form in ("text", "markdown", "json", "sarif")
    )
    assert f"waived by {by}: Kustomization flux-system/app: not examined" in text
    assert "No change to the storage that was examined" in text
    assert f"- **waived by {by}** `Kustomization flux-system/app`: not examined" in markdown
    assert [(own["rule"], own["waivedBy"]) for own in json.loads(report)["waived"]] == [("not-examined", by)]
    results = json.loads(sarif)["runs"][0]["results"]
    assert [(own["ruleId"], own["suppressions"]) for own in results] == [("not-examined", [{"kind": kind}])]
