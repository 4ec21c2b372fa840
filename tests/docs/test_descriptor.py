"""The descriptor that docs/catalog.md shows, built into claimpin."""

import json

import pytest
from support import ROOT, objects, run, stream

(NOTEBOOK,) = objects((ROOT / "examples/operator/kinds.yaml").read_text())


@pytest.mark.parametrize(("settings", "fate"), [({}, "lost"), ({"keepData": True}, "kept")])
def test_audit_has_the_claims_that_the_fixture_expects(build, settings, fate):
    resource = NOTEBOOK | {"spec": NOTEBOOK["spec"] | settings}
    program = build / "tests/docs/claimpin_with_notebook"
    result = run(program, "audit", "--by=flux", "--format=json", stdin=stream(resource), status=int(fate == "lost"))
    rows = [(row["name"], row["size"], row["prune"]) for row in json.loads(result.out)["claims"]]
    assert rows == [(name, "5Gi", fate) for name in NOTEBOOK["expect"]]
