"""Following the Flux Operator's ResourceSets."""

import zlib

import pytest
from support.manifests import claim, manifest
from support.repos import ENTRY, kustomization, settings

OPERATOR = "fluxcd.controlplane.io"


def resource_set(**spec):
    return manifest(f"{OPERATOR}/v1", "ResourceSet", "my-set", spec, namespace="apps")


def provider(name, kind="Static", labels=None, **values):
    spec = {"type": kind, "defaultValues": values}
    return manifest(f"{OPERATOR}/v1", "ResourceSetInputProvider", name, spec, namespace="apps", labels=labels)


@pytest.fixture
def units(repo, render):
    def of(*items):
        repo.write({f"{ENTRY}/all.yaml": list(items)})
        return render()

    return of


def test_resources_are_filled_in_for_each_input(units):
    notes = {
        "braces": "{{ .Values }}",
        "quoted": "<< inputs.size | quote >>",
        "colon": "a: << inputs.provider.name >>",
        "word": '<< "inputs >>" >>',
        "lines": "one\n<< inputs.name >>\n",
        f"{OPERATOR}/reconcile": '<< if eq inputs.name "off" >>disabled<< else >>enabled<< end >>',
    }
    inputs = [{"name": "R&D Team", "size": 2}, {"name": "off", "size": 3}, {"name": "randd-team", "size": 4}]
    template = claim("<< inputs.name | slugify >>", "<< inputs.size >>Gi", annotations=notes)
    found = units(resource_set(inputs=inputs, resources=[template], commonMetadata={"annotations": {"all": "yes"}}))
    assert (list(found.claims), found.size("apps/randd-team"), found.unexamined) == (["apps/randd-team"], "2Gi", {})
    assert found.claims["apps/randd-team"]["object"]["metadata"]["annotations"] == {
        "braces": "{{ .Values }}",
        "quoted": "2",
        "colon": "a: my-set",
        "word": "inputs >>",
        "lines": "one\nR&D Team\n",
        f"{OPERATOR}/reconcile": "enabled",
        "all": "yes",
    }


def test_selected_providers_are_permuted_with_its_own_inputs(units):
    template = claim("<< inputs.my_set.app >>-<< inputs.zone_a.zone >>", annotations={"id": "<< inputs.id | quote >>"})
    spec = {"inputs": [{"app": "a"}, {"app": "b"}], "inputsFrom": [{"selector": {"matchLabels": {"use": "it"}}}]}
    found = units(
        resource_set(**spec, inputStrategy={"name": "Permute"}, steps=[{"name": "one", "resources": [template]}]),
        provider("zone-a", labels={"use": "it"}, zone="east"),
        provider("zone-b", zone="west"),
    )
    assert (list(found.claims), found.unexamined) == (["apps/a-east", "apps/b-east"], {})
    assert found.annotation("apps/b-east", "id") == str(zlib.adler32(b"my_set=1/zone_a=0"))


def test_its_kustomizations_are_followed_with_the_settings_that_it_copies(repo, units):
    copy = settings("ConfigMap", "copy")
    copy["metadata"]["annotations"] = {f"{OPERATOR}/copyFrom": "flux-system/original"}
    child = kustomization(
        "web", "./<< inputs.app >>", postBuild={"substituteFrom": [{"kind": "ConfigMap", "name": "copy"}]}
    )
    repo.write({"web/claim.yaml": claim("data", "${SIZE}", namespace="web")})
    found = units(
        resource_set(inputs=[{"app": "web"}], resources=[copy, child]), settings("ConfigMap", "original", SIZE="7Gi")
    )
    assert (found.size("web/data"), found["web"]["parent"]) == ("7Gi", "ResourceSet apps/my-set")


@pytest.mark.parametrize(
    ("spec", "claims", "says"),
    [
        ({"inputsFrom": [{"name": "pulls"}]}, ["apps/own"], "is of type GitHubPullRequest"),
        ({"inputsFrom": [{"name": "absent"}]}, [], "absent is not in the repository"),
        ({"resourcesTemplate": "<< nonsense >>"}, [], "in its Go templates"),
        (
            {"inputs": [{"name": "${NAME}"}], "resourcesTemplate": "<< if inputs.name >><< end >>"},
            [],
            "have conditions",
        ),
    ],
)
def test_what_it_cannot_know_is_not_examined(units, spec, claims, says):
    own = {"inputs": [{"name": "own"}], "resources": [claim("<< inputs.name >>")]}
    found = units(resource_set(**own | spec), provider("pulls", "GitHubPullRequest"))
    assert list(found.claims) == claims
    assert says in found.unexamined["my-set"]
