"""kubectl and Helm apply the items of a list inside a list, so plan must see them."""

import pytest
from support import stream
from support.shop import claim, write


def nested(*items, kind="List"):
    return {"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "v1", "kind": kind, "items": list(items)}]}


def untyped(item):
    return {key: item[key] for key in ("metadata", "spec")}


@pytest.mark.parametrize(
    "old",
    [
        nested(claim("orders")),
        nested(nested(claim("orders"))),
        nested(untyped(claim("orders")), None, kind="PersistentVolumeClaimList"),
    ],
    ids=["plain", "deep", "typed"],
)
def test_plan_sees_a_claim_in_a_list_inside_a_list(claimpin, tmp_path, old):
    plan = "plan", "--by=helm", "--set=protectClaims=all", "--from", write(tmp_path / "old.yaml", old)
    assert "claim-deleted" in claimpin.reported(*plan, stdin=stream(claim("other")), status=1).rules
    assert (
        "field-immutable"
        in claimpin.reported(*plan, stdin=stream(nested(claim("orders", storageClassName="hdd"))), status=1).rules
    )
    assert "claim-deleted" not in claimpin.reported(*plan, stdin=stream(old)).rules
