"""What these commands write. tests/hosts applies the Flux patches with the real kustomize."""

import re

import pytest
import yaml
from support import ROOT, objects, stream
from support.shop import claim, deployment, pair, policy, pv, statefulset, verdicts, write

RELEASE = """\
# the shop
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop, namespace: flux-system}
spec:
  targetNamespace: shop
  postRenderers:
    # ours
    - kustomize:
        images: [{name: app, newTag: "2"}]

  values:
    motd: |
      hello
"""


@pytest.fixture
def release(tmp_path):
    (tmp_path / "release.yaml").write_text(RELEASE)
    return tmp_path / "release.yaml"


def test_release_is_updated_checked_and_restored(claimpin, release):
    render = stream(claim("orders"))
    args = "flux", "--release", release
    claimpin(*args, "--check", "--pin=orders=disk", stdin=render, status=1)
    assert release.read_text() == RELEASE
    for volume in ("disk", "other"):
        claimpin(*args, f"--pin=orders={volume}", stdin=render)
        claimpin(*args, f"--pin=orders={volume}", "--check", stdin=render)
        own, theirs = yaml.safe_load(release.read_text())["spec"]["postRenderers"]
        assert [own] == yaml.safe_load(claimpin("flux", f"--pin=orders={volume}", stdin=render).out)["postRenderers"]
        assert "images" in theirs["kustomize"]
        assert "# ours\n    - kustomize:\n        images" in release.read_text()
    assert verdicts(claimpin.reported(*args, stdin=render, status=1)) == {"pin-lost"}
    claimpin(*args, "-c", write(release.with_name("policy.yaml"), policy(discard=["orders"])), stdin=render)
    assert release.read_text() == RELEASE


def test_patch_added_to_our_entry_survives(claimpin, release):
    args = "flux", "--release", release
    claimpin(*args, "--pin=orders=disk", stdin=stream(claim("orders")))
    document = yaml.safe_load(release.read_text())
    document["spec"]["postRenderers"][0]["kustomize"]["patches"].append({"patch": "theirs"})
    write(release, document)
    claimpin(*args, "--pin=orders=other", stdin=stream(claim("orders")))
    entries = yaml.safe_load(release.read_text())["spec"]["postRenderers"]
    assert (len(entries), entries[1]) == (3, {"kustomize": {"patches": [{"patch": "theirs"}]}})


def test_created_claims_need_a_file_and_get_the_releases_namespace(claimpin, release):
    args = "flux", "--pin=data-db-0=disk", "--release", release, "--with", release.parent
    render, resources = stream(statefulset("db", namespace=None)), release.with_name("claims.yaml")
    assert verdicts(claimpin.reported(*args, stdin=render, status=1)) == {"resources-needed"}
    claimpin(*args, "--resources", resources, stdin=render)
    claimpin(*args, "--resources", resources, "--check", stdin=render)
    assert [o["metadata"]["namespace"] for o in objects(resources.read_text())] == ["shop"]


@pytest.mark.parametrize("text", [RELEASE, stream(claim("by-hand")), "replicas: 2\n", "a: ["])
def test_resources_never_overwrites_what_claimpin_did_not_write(claimpin, release, text):
    release.write_text(text)
    result = claimpin("flux", "--resources", release, stdin=stream(claim("orders")), status=2)
    assert (result.out, release.read_text()) == ("", text)


def test_failed_write_prints_no_patches(claimpin, tmp_path):
    assert claimpin("flux", "--resources", tmp_path / "no/claims.yaml", stdin=stream(*pair()), status=2).out == ""


def test_patch_that_replaces_a_template_tests_the_replicas(claimpin):
    result = claimpin("flux", "--existing-claim=StatefulSet/db/data=orders", stdin=stream(statefulset("db")))
    assert "{op: test, path: /spec/replicas, value: 1}" in result.out


def test_a_claim_with_no_spec_gets_its_markers(claimpin, tmp_path):
    bare = "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: orders\nspec:\n"
    result = claimpin("flux", "-c", write(tmp_path / "policy.yaml", policy(protectClaims="all")), stdin=bare)
    assert 'path: "/metadata/annotations/helm.sh~1resource-policy", value: keep}' in result.out


def test_several_releases_need_a_name(claimpin, release):
    release.write_text(RELEASE + "---\n" + RELEASE.replace("{name: shop", "{name: other"))
    args = "flux", "--pin=orders=disk", "--release", release
    claimpin(*args, stdin=stream(claim("orders")), status=2)
    claimpin(*args, "--release-name=other", stdin=stream(claim("orders")))
    assert [len(o["spec"]["postRenderers"]) for o in objects(release.read_text())] == [1, 2]


def test_init_lists_everything_and_its_lines_work(claimpin, tmp_path):
    cache = deployment("on", "orders")
    cache["spec"]["template"]["spec"]["volumes"].append({"name": "cache", "emptyDir": {}})
    database = statefulset("db", 2, storage_class="hdd", ordinals={"start": 3})
    render = stream(pv("disk"), pv("tiny", size="1Mi"), claim("orders"), cache, database)
    starter = claimpin("init", stdin=render).out
    assert [yaml.safe_load(line) for line in re.findall(r"# - (.*)", starter)] == [
        {"claim": "orders", "volumeName": "disk"},
        {"claim": "data-db-3", "volumeName": "PV"},
        {"claim": "data-db-4", "volumeName": "PV"},
        {"workload": "Deployment/on", "volume": "cache", "claim": "CLAIM"},
    ]
    path = tmp_path / "policy.yaml"
    path.write_text(starter)
    assert claimpin("-c", path, stdin=render).out == claimpin(stdin=render).out
    filled = (
        re.sub(r"(?m)^( +)# (?=- |\s*[a-z]\w*:)", r"\1", starter).replace("NAMESPACE", "shop").replace("CLAIM", "mine")
    )
    path.write_text(filled.replace("PV}", "a}", 1).replace("PV}", "b}"))
    assert len(claimpin("-c", path, stdin=render).objects) == 7


def test_init_suggests_nothing_where_two_volumes_fit(claimpin):
    assert "{claim: orders, volumeName: PV}" in claimpin("init", stdin=stream(pv("a"), pv("b"), pair()[1])).out


def test_init_suggests_a_volume_once(claimpin):
    starter = claimpin("init", stdin=stream(pv("disk"), statefulset("db", 2))).out
    assert re.findall(r"volumeName: (\w+)", starter) == ["disk", "PV"]
    assert "only disk fits, and a claim above wants it too" in starter


def test_every_rule_in_the_source_is_explained(claimpin):
    sources = {*ROOT.glob("krmfn/**/*.c"), *ROOT.glob("transforms/*.c")} - {*ROOT.glob("krmfn/catalog/**/*.c")}
    defined = [rule for path in sources for rule in re.findall(r'\.id = "([a-z-]+)"', path.read_text())]
    assert sorted(line.split()[0] for line in claimpin("explain").out.splitlines()) == sorted(defined)
    for rule in defined:
        assert re.fullmatch(rf"{rule}: .+\n\n(.+\n)+\nWhat to do:\n(.+\n)+", claimpin("explain", rule).out)
    assert "the closest is claim-ref-kept" in claimpin("explain", "claimref-kept", status=2).err


def test_rule_reference_is_current(claimpin, update):
    page, text = ROOT / "docs/reference/rules.md", claimpin("explain", "--markdown").out
    if update:
        page.write_text(text)
    assert page.read_text() == text, "run: tests/run --update commands"
