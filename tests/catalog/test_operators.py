"""Each operator's descriptor against its folder of fixtures, and the page that is made from the descriptors.

A fixture is a stream of custom resources. Each has a key `expect` that gives every claim it makes, by name and in
order, with the answers to check; see `answers`. A name with a * is listed once, with its `count`. A fixture's
PersistentVolumeClaims stand for a dump. The answers follow from the operator's source.
"""

import subprocess
from pathlib import Path

import pytest
import yaml
from support import ROOT, objects

FOLDER = Path(__file__).parent / "operators"
FIXTURES = sorted(FOLDER.glob("*/*.yaml"))


@pytest.fixture(scope="module")
def ask(build):
    def run(*paths):
        program = build / "tests/catalog/operators/operator_claims"
        return objects(subprocess.run([program, *paths], check=True, capture_output=True, text=True).stdout)

    return run


def answers(made, count):
    metadata, spec = made["claim"]["metadata"], made["claim"]["spec"]
    ends = {event: made[event]["fate"] for event in ("deleted", "scaled", "removed")}
    if "removalRefused" in made:
        ends["removed"] = "refused"
    return {
        **ends,
        **{key: made.get(key) for key in ("key", "smaller", "otherClass", "flaw", "live")},
        "count": count,
        "size": spec.get("resources", {}).get("requests", {}).get("storage"),
        "class": spec.get("storageClassName"),
        "modes": spec["accessModes"],
        "spec": spec,
        "labels": metadata.get("labels"),
        "annotations": metadata.get("annotations"),
        "keepBy": made["deleted"].get("keepBy"),
        "by": made["deleted"]["by"],
        "assumes": made["deleted"].get("assumes"),
    }


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_fixture(ask, fixture):
    resources = [item for item in objects(fixture.read_text()) if item["kind"] != "PersistentVolumeClaim"]
    for resource, made in zip(resources, ask(fixture), strict=True):
        assert (made["kind"], made.get("doubt")) == (resource["kind"], resource.get("doubt")), made["name"]
        names = [claim["claim"]["metadata"]["name"] for claim in made["claims"]]
        assert list(dict.fromkeys(names)) == list(resource["expect"]), made["name"]
        assert len({claim["key"] for claim in made["claims"]}) == len(names), made["name"]
        for name, wanted in resource["expect"].items():
            got = answers(made["claims"][names.index(name)], names.count(name))
            wanted = {"count": 1, "flaw": None, **wanted}
            assert {key: got[key] for key in wanted} == wanted, name


def test_every_part_of_every_descriptor_has_a_fixture(ask):
    (catalog,) = ask()
    assert set(catalog) == {fixture.parent.name for fixture in FIXTURES}
    for name, kinds in catalog.items():
        assert (ROOT / f"krmfn/catalog/operators/{name}.c").exists()
        seen = {
            (made["kind"], claim["part"])
            for fixture in (FOLDER / name).glob("*.yaml")
            for made in ask(fixture)
            for claim in made["claims"]
        }
        assert seen == {(kind, part) for kind, parts in kinds for part in range(parts)}, name


def test_a_resource_with_too_many_claims_is_cut_off_with_a_doubt(ask, tmp_path):
    spec = {"replicas": 2**31 - 1, "shards": 2**31 - 1, "storage": {"volumeClaimTemplate": {}}}
    resource = {"apiVersion": "monitoring.coreos.com/v1", "kind": "Prometheus", "metadata": {"name": "p"}, "spec": spec}
    (tmp_path / "many.yaml").write_text(yaml.safe_dump(resource))
    (made,) = ask(tmp_path / "many.yaml")
    assert (len(made["claims"]), made["doubt"]) == (1000, "it asks for more than 1000 claims")


def test_operator_reference_is_current(claimpin, update):
    page, text = ROOT / "docs/reference/operators.md", claimpin("explain", "--markdown", "operators").out
    if update:
        page.write_text(text)
    assert page.read_text() == text, "run: tests/run --update catalog"
